package dev.gatun.experiment;

import dev.gatun.component.Component;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.List;

/** A random walk with a parameter of each type, which fails in any way that is asked of it. */
final class Walk implements Model<Walk.Rules> {
  static final Rules DEFAULTS = new Rules(3, 7L, 0.1f, 0.5, false, "plain", Fault.NONE);

  enum Fault {
    NONE,
    SET_UP,
    EXCEPTION,
    STACK_OVERFLOW,
    BUDGET,
    INTERRUPT
  }

  record Rules(
      int walkers,
      long salt,
      float drift,
      double stepSize,
      boolean lazy,
      String note,
      Fault fault) {
    Rules {
      if (walkers < 0) {
        throw new IllegalArgumentException("walkers must not be negative");
      }
    }
  }

  @Component
  record Walker(double x, int moves) {}

  record Spread(double squares) {}

  @Each
  static void move(WalkerMut walker, Rules rules, EntityRandom random, Sum<Spread> spread) {
    walker.x(walker.x() + rules.drift() + rules.stepSize() * random.nextGaussian());
    walker.moves(walker.moves() + 1);
    spread.add(walker.x() * walker.x());
  }

  @Once
  static void misbehave(World world) {
    if (world.resource(Time.class).tick() == 3) {
      switch (world.resource(Rules.class).fault()) {
        case EXCEPTION -> throw new IllegalStateException("lost, \"quite\"\nlost");
        case STACK_OVERFLOW -> world.setResource(new Spread(depth(0)));
        case BUDGET -> world.spawnMany(5_000_000, List.of(Walker.class));
        case INTERRUPT -> Thread.currentThread().interrupt();
        case NONE, SET_UP -> {}
      }
    }
  }

  private static long depth(long reached) {
    return reached < 0 ? 0 : depth(reached + 1) + 1;
  }

  @Override
  public void populate(Rules rules, World world) {
    if (rules.fault() == Fault.SET_UP) {
      throw new AssertionError("no start");
    }
    world.spawnMany(rules.walkers(), List.of(Walker.class));
  }

  @Override
  public void addSystems(Rules rules, World world, ScheduleBuilder schedule) {
    schedule.add(WalkSystems.ALL);
  }

  @Override
  public void measure(Measures measures) {
    measures
        .count("count", Walker.class)
        .mean("centre", Walker.class, "x")
        .resource(Spread.class)
        .query("walkers", Walker.class);
  }

  static Sweep.Builder<Rules> sweep() {
    return Sweep.builder(new Walk(), DEFAULTS).steps(5);
  }
}
