package dev.gatun.bench.compare.heap;

import static dev.gatun.bench.compare.heap.HeapComponents.launch;
import static dev.gatun.bench.compare.heap.HeapComponents.place;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Scheduler;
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
import java.util.ArrayList;
import java.util.List;

/** Dominion in the suite. */
public final class DominionSuite {
  private DominionSuite() {}

  public static Trial insert(int entities) {
    return new Trial.Spawn<>(() -> filled(entities), DominionSuite::report, Dominion::close);
  }

  public static Trial iterate(int entities) {
    Dominion world = filled(entities);
    return new Trial.Repeated(
        () -> {
          for (var body : world.findCompositionsWith(Position.class, Velocity.class)) {
            HeapComponents.advance(body.comp1(), body.comp2());
          }
        },
        () -> report(world),
        world::close);
  }

  public static Trial fragmented(int entities) {
    Dominion world = DominionEntities.newWorld();
    for (int i = 0; i < entities; i++) {
      world.createEntity(new Data().set(i), newLetter(i % Inputs.TABLES));
    }
    return new Trial.Repeated(
        () -> {
          for (Data data : world.findCompositionsWith(Data.class)) {
            data.value *= 2;
          }
        },
        () -> values(world, List.of(Data.class)),
        world::close);
  }

  /** The second and third system share no entity, so all three may run at once. */
  public static Trial schedule(int entities) {
    Dominion world = DominionEntities.newWorld();
    for (int i = 0; i < entities; i++) {
      int table = i / (entities / 4);
      List<Value> values = new ArrayList<>(List.of(new A().set(Inputs.A), new B().set(Inputs.B)));
      if (table > 0) {
        values.add(new C().set(Inputs.C));
      }
      if (table > 1) {
        values.add(table == 2 ? new D().set(Inputs.D) : new E().set(Inputs.E));
      }
      world.createEntity(values.toArray());
    }
    Scheduler scheduler = world.createScheduler();
    scheduler.parallelSchedule(
        swap(world, A.class, B.class),
        swap(world, C.class, D.class),
        swap(world, C.class, E.class));
    return new Trial.Repeated(
        scheduler::tick,
        () -> values(world, List.of(A.class, B.class, C.class, D.class, E.class)),
        () -> {
          scheduler.shutDown();
          world.close();
        });
  }

  /** A list splits among threads, where the library's own parallel stream takes 1,024 at a time. */
  public static Trial heavy(int entities) {
    Dominion world = filled(entities);
    var all = world.findEntitiesWith(Transform.class, Position.class).stream().toList();
    all.forEach(thing -> {
      thing.comp1().matrix.set(Inputs.rotation());
      thing.comp2().x = 1;
    });
    return new Trial.Repeated(
        () ->
            all.parallelStream()
                .forEach(thing -> HeapComponents.invert(thing.comp1(), thing.comp2())),
        () -> {
          FloatList numbers = new FloatList();
          world.findCompositionsWith(Position.class).forEach(p -> numbers.add(p.x, p.y, p.z));
          return numbers.sorted();
        },
        world::close);
  }

  private static Value newLetter(int index) {
    try {
      return HeapComponents.LETTERS.get(index).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A letter has no constructor", e);
    }
  }

  private static Runnable swap(
      Dominion world, Class<? extends Value> one, Class<? extends Value> other) {
    return () -> {
      for (var both : world.findCompositionsWith(one, other)) {
        HeapComponents.swap(both.comp1(), both.comp2());
      }
    };
  }

  private static Dominion filled(int entities) {
    Dominion world = DominionEntities.newWorld();
    var thing =
        world.composition().of(Transform.class, Position.class, Rotation.class, Velocity.class);
    for (int i = 0; i < entities; i++) {
      Rotation rotation = new Rotation();
      rotation.x = 2;
      world.createPreparedEntity(
          thing.withValue(
              new Transform(),
              place(new Position(), i, 0, 0),
              rotation,
              launch(new Velocity(), 3, 4, 5)));
    }
    return world;
  }

  private static float[] values(Dominion world, List<Class<? extends Value>> types) {
    FloatList numbers = new FloatList();
    for (Class<? extends Value> type : types) {
      FloatList ofType = new FloatList();
      world.findCompositionsWith(type).forEach(held -> ofType.add(held.value));
      numbers.add(ofType.sorted());
    }
    return numbers.toArray();
  }

  private static float[] report(Dominion world) {
    FloatList numbers = new FloatList();
    world
        .findCompositionsWith(Transform.class, Position.class, Rotation.class, Velocity.class)
        .forEach(thing ->
            numbers.add(
                HeapComponents.summary(
                    thing.comp1(), thing.comp2(), thing.comp3(), thing.comp4())));
    return numbers.sorted();
  }
}
