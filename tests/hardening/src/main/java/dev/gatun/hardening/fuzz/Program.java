package dev.gatun.hardening.fuzz;

import static dev.gatun.hardening.fuzz.Targets.check;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.component.Prefab;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.hardening.HealthMut;
import dev.gatun.hardening.Kinds.Health;
import dev.gatun.hardening.Kinds.Hit;
import dev.gatun.hardening.Kinds.Mood;
import dev.gatun.hardening.Kinds.Rules;
import dev.gatun.query.Changed;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;

/** A small program, into which saves and scenes are loaded. */
record Program(World world, Schedule schedule) implements AutoCloseable {
  private static final QuerySpec ALL =
      QuerySpec.builder().including(Disabled.class, Prefab.class).build();

  static final class Care {
    private Care() {}

    @Each
    @Changed(Health.class)
    static void heal(HealthMut health) {
      health.points(health.points() + 1);
    }

    @Once
    static void listen(Events.Reader<Hit> hits, Removals<Health> losses) {
      while (hits.next()) {
        var _ = hits.get();
      }
      while (losses.next()) {
        var _ = losses.entity();
      }
    }
  }

  static Program start() {
    World world = World.builder().memoryBudget(64 << 20).build();
    world.setResource(Mood.CALM);
    return new Program(
        world,
        Schedule.builder(world)
            .threads(1)
            .simd(SimdMode.OFF)
            .fixedStep(0.1)
            .add(CareSystems.ALL)
            .add(SystemSpec.exclusive("wake", World::spawn).onEnter(Mood.ANGRY))
            .build());
  }

  /** Reads all that the world holds, and checks that its parts agree. */
  void readAll() {
    List<Long> entities = entities();
    check(entities.size() == world.entityCount(), "A query and the count disagree");
    for (long entity : entities) {
      check(world.isAlive(entity), "A query finds a dead entity");
      var _ = world.describe(entity);
      for (ComponentType<?> type : world.componentsOf(entity)) {
        if (type.descriptor() != null) {
          var _ = world.get(entity, type);
        }
      }
    }
    var _ = world.findResource(Rules.class);
  }

  /** Copies the last tree and ticks. */
  void goOn() {
    world.setResource(world.findResource(Mood.class).orElse(Mood.CALM));
    List<Long> entities = entities();
    if (!entities.isEmpty()) {
      world.copy(entities.getLast());
    }
    schedule.tick(0.1);
  }

  private List<Long> entities() {
    List<Long> entities = new ArrayList<>();
    world.query(ALL).forEach(row -> entities.add(row.entity()));
    return entities;
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
