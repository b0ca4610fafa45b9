package dev.gatun.bench.compare.heap;

import static dev.gatun.bench.compare.heap.ArtemisEntities.having;
import static dev.gatun.bench.compare.heap.ArtemisEntities.ids;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.gatun.bench.compare.heap.HeapComponents.A;
import dev.gatun.bench.compare.heap.HeapComponents.B;
import dev.gatun.bench.compare.heap.HeapComponents.C;
import dev.gatun.bench.compare.heap.HeapComponents.D;
import dev.gatun.bench.compare.heap.HeapComponents.Data;
import dev.gatun.bench.compare.heap.HeapComponents.E;
import dev.gatun.bench.compare.heap.HeapComponents.Rotation;
import dev.gatun.bench.compare.heap.HeapComponents.Transform;
import dev.gatun.bench.compare.heap.HeapComponents.Value;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;
import java.util.List;

/** Artemis-odb in the suite. Loops run over the bare ids of a subscription. */
public final class ArtemisSuite {
  private ArtemisSuite() {}

  public static Trial insert(int entities) {
    return new Trial.Spawn<>(() -> filled(entities), ArtemisSuite::report, World::dispose);
  }

  public static Trial iterate(int entities) {
    World world = filled(entities);
    IntBag moving = having(world, List.of(Position.class, Velocity.class));
    ComponentMapper<Position> positions = world.getMapper(Position.class);
    ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    return new Trial.Repeated(
        () -> {
          int[] ids = moving.getData();
          for (int i = 0, count = moving.size(); i < count; i++) {
            HeapComponents.advance(positions.get(ids[i]), velocities.get(ids[i]));
          }
        },
        () -> report(world),
        world::dispose);
  }

  public static Trial fragmented(int entities) {
    World world = ArtemisEntities.newWorld(entities);
    ComponentMapper<Data> data = world.getMapper(Data.class);
    for (int i = 0; i < entities; i++) {
      int entity = world.create();
      data.create(entity).value = i;
      world.getMapper(HeapComponents.LETTERS.get(i % Inputs.TABLES)).create(entity);
    }
    IntBag all = having(world, List.of(Data.class));
    return new Trial.Repeated(
        () -> {
          int[] ids = all.getData();
          for (int i = 0, count = all.size(); i < count; i++) {
            data.get(ids[i]).value *= 2;
          }
        },
        () -> values(world, List.of(Data.class)),
        world::dispose);
  }

  /** Artemis has no parallel scheduler. */
  public static Trial schedule(int entities) {
    World world = ArtemisEntities.newWorld(entities);
    for (int i = 0; i < entities; i++) {
      int entity = world.create();
      int table = i / (entities / 4);
      world.getMapper(A.class).create(entity).value = Inputs.A;
      world.getMapper(B.class).create(entity).value = Inputs.B;
      if (table > 0) {
        world.getMapper(C.class).create(entity).value = Inputs.C;
      }
      if (table == 2) {
        world.getMapper(D.class).create(entity).value = Inputs.D;
      } else if (table == 3) {
        world.getMapper(E.class).create(entity).value = Inputs.E;
      }
    }
    List<Runnable> systems =
        List.of(
            swap(world, A.class, B.class),
            swap(world, C.class, D.class),
            swap(world, C.class, E.class));
    return new Trial.Repeated(
        () -> systems.forEach(Runnable::run),
        () -> values(world, List.of(A.class, B.class, C.class, D.class, E.class)),
        world::dispose);
  }

  /** Mappers may be read by several threads, so a parallel stream does the splitting. */
  public static Trial heavy(int entities) {
    World world = filled(entities);
    IntBag all = having(world, List.of(Transform.class, Position.class));
    ComponentMapper<Transform> transforms = world.getMapper(Transform.class);
    ComponentMapper<Position> positions = world.getMapper(Position.class);
    ids(all)
        .forEach(id -> {
          transforms.get(id).matrix.set(Inputs.rotation());
          positions.get(id).x = 1;
        });
    return new Trial.Repeated(
        () ->
            ids(all)
                .parallel()
                .forEach(id -> HeapComponents.invert(transforms.get(id), positions.get(id))),
        () -> {
          FloatList numbers = new FloatList();
          ids(all).mapToObj(positions::get).forEach(p -> numbers.add(p.x, p.y, p.z));
          return numbers.sorted();
        },
        world::dispose);
  }

  private static Runnable swap(
      World world, Class<? extends Value> one, Class<? extends Value> other) {
    IntBag both = having(world, List.of(one, other));
    ComponentMapper<? extends Value> ones = world.getMapper(one);
    ComponentMapper<? extends Value> others = world.getMapper(other);
    return () -> {
      int[] ids = both.getData();
      for (int i = 0, count = both.size(); i < count; i++) {
        HeapComponents.swap(ones.get(ids[i]), others.get(ids[i]));
      }
    };
  }

  private static World filled(int entities) {
    World world = ArtemisEntities.newWorld(entities);
    Archetype thing =
        new ArchetypeBuilder()
            .add(Transform.class)
            .add(Position.class)
            .add(Rotation.class)
            .add(Velocity.class)
            .build(world);
    ComponentMapper<Position> positions = world.getMapper(Position.class);
    ComponentMapper<Rotation> rotations = world.getMapper(Rotation.class);
    ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    for (int i = 0; i < entities; i++) {
      int entity = world.create(thing);
      positions.get(entity).x = i;
      rotations.get(entity).x = 2;
      HeapComponents.launch(velocities.get(entity), 3, 4, 5);
    }
    world.process();
    return world;
  }

  private static float[] values(World world, List<Class<? extends Value>> types) {
    FloatList numbers = new FloatList();
    for (Class<? extends Value> type : types) {
      FloatList ofType = new FloatList();
      ids(having(world, List.of(type)))
          .forEach(id -> ofType.add(world.getMapper(type).get(id).value));
      numbers.add(ofType.sorted());
    }
    return numbers.toArray();
  }

  private static float[] report(World world) {
    FloatList numbers = new FloatList();
    ids(having(world, List.of(Transform.class)))
        .mapToObj(world::getEntity)
        .forEach(e ->
            numbers.add(
                HeapComponents.summary(
                    e.getComponent(Transform.class),
                    e.getComponent(Position.class),
                    e.getComponent(Rotation.class),
                    e.getComponent(Velocity.class))));
    return numbers.sorted();
  }
}
