package dev.gatun.bench.compare.heap;

import static dev.gatun.bench.compare.heap.HeapComponents.launch;
import static dev.gatun.bench.compare.heap.HeapComponents.place;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.gatun.bench.compare.heap.HeapComponents.A;
import dev.gatun.bench.compare.heap.HeapComponents.Health;
import dev.gatun.bench.compare.job.FloatList;
import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.HeapMotion.Position;
import dev.gatun.bench.motion.HeapMotion.Velocity;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Artemis-odb on single entities, through archetypes, mappers and an expected entity count. It
 * completes structural changes in {@code process}, so that is timed.
 */
public final class ArtemisEntities {
  private ArtemisEntities() {}

  public static Trial spawn(int entities) {
    int[] ids = new int[entities];
    return new Trial.Spawn<>(
        () -> filled(ids),
        world ->
            FloatList.ofParticles(
                entities,
                i ->
                    HeapComponents.particle(
                        world.getMapper(Position.class).get(ids[i]),
                        world.getMapper(Velocity.class).get(ids[i]))),
        World::dispose);
  }

  public static Trial despawn(int entities) {
    int[] ids = new int[entities];
    return new Trial.Despawn<>(
        () -> filled(ids),
        world -> {
          for (int entity : ids) {
            world.delete(entity);
          }
          world.process();
        },
        world -> (int) Arrays.stream(ids).filter(world.getEntityManager()::isActive).count(),
        World::dispose);
  }

  public static Trial addRemove(int entities) {
    int[] ids = new int[entities];
    return new HealthChanges(filled(ids), ids);
  }

  public static Trial addRemoveOnSmallEntities(int entities) {
    World world = newWorld(entities);
    Archetype small = new ArchetypeBuilder().add(A.class).build(world);
    return new HealthChanges(
        world, IntStream.range(0, entities).map(_ -> world.create(small)).toArray());
  }

  public static Trial randomRead(int entities) {
    int[] ids = new int[entities];
    World world = filled(ids);
    int[] shuffled = Arrays.stream(Inputs.shuffled(entities)).map(i -> ids[i]).toArray();
    double[] sum = new double[1];
    return new Trial.Repeated(
        () -> {
          ComponentMapper<Position> positions = world.getMapper(Position.class);
          double total = 0;
          for (int entity : shuffled) {
            Position p = positions.get(entity);
            total += p.x + p.y + p.z;
          }
          sum[0] = total;
        },
        () -> FloatList.ofSum((long) sum[0]),
        world::dispose);
  }

  static World newWorld(int entities) {
    return new World(new WorldConfiguration().expectedEntityCount(entities));
  }

  static IntBag having(World world, List<Class<? extends Component>> types) {
    world.process();
    return world.getAspectSubscriptionManager().get(Aspect.all().all(types)).getEntities();
  }

  static IntStream ids(IntBag bag) {
    return Arrays.stream(bag.getData(), 0, bag.size());
  }

  private static World filled(int[] ids) {
    World world = newWorld(ids.length);
    Archetype body = new ArchetypeBuilder().add(Position.class).add(Velocity.class).build(world);
    ComponentMapper<Position> positions = world.getMapper(Position.class);
    ComponentMapper<Velocity> velocities = world.getMapper(Velocity.class);
    for (int i = 0; i < ids.length; i++) {
      int entity = world.create(body);
      place(positions.get(entity), i, 1, 2);
      launch(velocities.get(entity), 3, 4, 5);
      ids[i] = entity;
    }
    world.process();
    return world;
  }

  private static final class HealthChanges extends Trial.AddRemove {
    private final World world;
    private final int[] ids;
    private final ComponentMapper<Health> health;

    HealthChanges(World world, int[] ids) {
      this.world = world;
      this.ids = ids;
      this.health = world.getMapper(Health.class);
    }

    @Override
    protected void addToAll() {
      for (int entity : ids) {
        health.create(entity).points = 1;
      }
      world.process();
    }

    @Override
    protected void removeFromAll() {
      for (int entity : ids) {
        health.remove(entity);
      }
      world.process();
    }

    @Override
    protected float total() {
      return Arrays.stream(ids).filter(health::has).map(id -> health.get(id).points).sum();
    }

    @Override
    public void close() {
      world.dispose();
    }
  }
}
