package dev.gatun.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.lattice.Lattice;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The components and helpers that the tests of lattices, places, claims and turns share. */
final class Fixtures {
  /** Results must not depend on which of these a schedule has. */
  static final List<Setup> SETUPS =
      List.of(
          new Setup(1, SimdMode.OFF),
          new Setup(3, SimdMode.OFF),
          new Setup(1, SimdMode.FORCE),
          new Setup(4, SimdMode.FORCE));

  static final List<Team> TEAMS = List.of(Team.values());
  static final Setup SERIAL = SETUPS.getFirst();

  record Setup(int threads, SimdMode mode) {
    /** Returns a builder that shares all the work that it may, however small. */
    ScheduleBuilder builder(World world) {
      return Schedule.builder(world).threads(threads).inlineBelow(Duration.ZERO).simd(mode);
    }

    void run(World world, int ticks, SystemDescriptor... systems) {
      try (Schedule schedule = builder(world).add(systems).build()) {
        tick(schedule, ticks);
      }
    }

    /** Runs systems that must all be splittable, and be on lanes if the mode forces that. */
    void runWide(World world, int ticks, SystemDescriptor... systems) {
      try (Schedule schedule = builder(world).add(systems).build()) {
        tick(schedule, ticks);
        assertThat(schedule.systems())
            .as(schedule::explain)
            .allMatch(
                system -> system.splittable() && system.vectorized() == (mode == SimdMode.FORCE));
      }
    }
  }

  enum Team {
    RED,
    GREEN,
    BLUE
  }

  @Component(lattice = true)
  record Heat(float value) {}

  @Component(lattice = true)
  record Ore(int amount) {
    @Default
    static Ore rich() {
      return new Ore(7);
    }
  }

  record Slope(float dx, short steps) {}

  /** Has one field of each kind, in an order that needs padding. */
  @Component(lattice = true)
  record Soil(
      boolean wet,
      double depth,
      byte grain,
      char sign,
      int seeds,
      long age,
      Team owner,
      Slope slope) {
    @Default
    static Soil fallow() {
      return new Soil(
          true, -2.5, (byte) -3, '\uff01', 4, 1L << 40, Team.BLUE, new Slope(6, (short) -7));
    }

    static Soil any(RandomGenerator random) {
      return new Soil(
          random.nextBoolean(),
          random.nextDouble(-1, 1),
          (byte) random.nextInt(),
          (char) random.nextInt(),
          random.nextInt(),
          random.nextLong(),
          TEAMS.get(random.nextInt(3)),
          new Slope(random.nextFloat(), (short) random.nextInt()));
    }
  }

  @Component
  record Pawn(int cell, Team group) {}

  @Component
  record Fuel(int amount) {}

  @Component
  record Resting() {}

  private Fixtures() {}

  static void tick(Schedule schedule, int ticks) {
    for (int i = 0; i < ticks; i++) {
      schedule.tick(1 / 60.0);
    }
  }

  static <T> List<T> cellsOf(World world, Class<T> record) {
    Lattice<T> lattice = world.lattice(record);
    return IntStream.range(0, lattice.space().cells()).mapToObj(lattice::get).toList();
  }

  /** Returns the entities with a component, in the order of their rows. */
  static List<Long> entitiesWith(World world, Class<?> component) {
    List<Long> entities = new ArrayList<>();
    world
        .query(QuerySpec.builder().with(component).build())
        .forEach(row -> entities.add(row.entity()));
    return entities;
  }

  /** Asserts that each outcome comes as often as the others, within five deviations. */
  static <T> void assertUniform(List<T> outcomes, int each, Supplier<T> draw) {
    Map<T, Integer> counts = new HashMap<>();
    for (int i = 0; i < each * outcomes.size(); i++) {
      counts.merge(draw.get(), 1, Integer::sum);
    }
    assertThat(counts.keySet()).isEqualTo(new HashSet<>(outcomes));
    assertThat(counts.values()).allMatch(count -> Math.abs(count - each) < 5 * Math.sqrt(each));
  }

  static AbstractThrowableAssert<?, ?> assertRefused(ErrorCode code, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOf(GatunException.class)
        .hasMessageStartingWith(code.label() + ":");
  }

  /** Asserts that a system fails the next tick, for this reason. */
  static AbstractThrowableAssert<?, ?> assertTickFails(ErrorCode cause, Schedule schedule) {
    return assertRefused(ScheduleError.SYSTEM_FAILED, () -> tick(schedule, 1))
        .cause()
        .hasMessageStartingWith(cause.label() + ":");
  }
}
