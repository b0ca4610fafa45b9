package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.EntityId;
import dev.gatun.error.ScheduleError;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Bins;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.Histogram;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Phase;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CombinedReductionsTest {
  public record Amount(double value) {}

  record Heads(long count) {}

  record Lowest(long entity, double value) {}

  record Highest(long entity, double value) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Bars(long[] counts) {}

  static final class Surveys {
    private Surveys() {}

    @Each
    static void ofSpots(
        SpotRef spot,
        Sum<Amount> sum,
        Count<Heads> count,
        Min<Lowest> min,
        Max<Highest> max,
        @Bins(2) Histogram<Bars> bars) {
      sum.add(spot.x());
      count.increment();
      min.offer(spot.x());
      max.offer(spot.x());
      bars.add(0);
    }

    @Each
    static void ofLevels(
        @EntityId long self,
        LevelRef level,
        Sum<Amount> sum,
        Count<Heads> count,
        Min<Lowest> min,
        Max<Highest> max,
        @Bins(2) Histogram<Bars> bars) {
      sum.add((double) level.value());
      count.increment();
      min.offer(self, (double) level.value());
      max.offer((double) level.value());
      bars.add(1);
    }
  }

  @AutoClose private final World world = World.create();

  private static SystemSpec adding(String name, double amount) {
    return SystemSpec.builder(name)
        .sum(Amount.class)
        .once(context -> context.sum(Amount.class).add(amount));
  }

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @ParameterizedTest
  @EnumSource(
      value = SimdMode.class,
      names = {"OFF", "FORCE"})
  void everyKindCombinesAndStartsAfreshInEachTick(SimdMode mode) {
    long first = world.spawn(new Spot(1, 0));
    world.spawn(new Spot(2, 0));
    world.spawn(new Level(1));
    long greatest = world.spawn(new Level(100));
    try (Schedule schedule = Fixtures.eager(world, 2).simd(mode).add(SurveysSystems.ALL).build()) {
      for (int tick = 0; tick < 3; tick++) {
        schedule.tick(1);
        assertThat(world.resource(Amount.class).value()).isEqualTo(104);
        assertThat(world.resource(Heads.class).count()).isEqualTo(4);
        assertThat(world.resource(Lowest.class)).isEqualTo(new Lowest(first, 1));
        assertThat(world.resource(Highest.class)).isEqualTo(new Highest(greatest, 100));
        assertThat(world.resource(Bars.class).counts()).containsExactly(2, 2);
      }
    }
  }

  @Test
  void eachSubstepStartsAfresh() {
    try (Schedule schedule =
        Schedule.builder(world)
            .substeps(3)
            .add(adding("a", 1).inPhase(Phase.FIXED), adding("b", 2).inPhase(Phase.FIXED))
            .build()) {
      schedule.tick(0.05);
      assertThat(world.resource(Amount.class).value()).isEqualTo(3);
    }
  }

  @Test
  void anotherKindMayNotReplaceAnUnreadResult() {
    SystemSpec greatest =
        SystemSpec.builder("greatest")
            .max(Amount.class)
            .once(context -> context.max(Amount.class).offer(7));
    try (Schedule schedule = Schedule.builder(world).add(adding("total", 1), greatest).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .hasMessageContainingAll("E405", "maximum of greatest", "sum of total");
      assertThat(world.resource(Amount.class).value()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void readersSeeAllThatWasAddedSinceTheLastReader(int seed) {
    var random = new SplittableRandom(seed);
    List<Double> seen = new ArrayList<>();
    List<Double> expected = new ArrayList<>();
    try (Schedule schedule = Fixtures.eager(world, 1 + seed % 2).build()) {
      schedule.add(adding("first", 1).inPhase(Phase.FIRST));
      double total = 1;
      boolean wasRead = false;
      for (int i = 1; i < 12; i++) {
        String name = "system" + i;
        SystemSpec reader =
            SystemSpec.builder(name)
                .readsResource(Amount.class)
                .writesResource(List.class)
                .once(context -> seen.add(context.resource(Amount.class).value()));
        int kind = random.nextInt(9);
        schedule.add(
            switch (kind) {
              case 0 -> reader;
              case 1 -> SystemSpec.exclusive(name, w -> seen.add(w.resource(Amount.class).value()));
              case 2 -> reader.disabled();
              case 3 -> SystemSpec.exclusive(name, World::stateHash);
              case 4 -> SystemSpec.sync();
              case 5 -> adding(name, 0.5).runIf(() -> false);
              default -> adding(name, 1 << i);
            });
        if (kind < 2) {
          expected.add(total);
        } else if (kind > 5) {
          total = (wasRead ? 0 : total) + (1 << i);
        }
        wasRead = kind < 3 || (wasRead && kind < 6);
      }
      for (int tick = 0; tick < 2; tick++) {
        seen.clear();
        schedule.tick(1);
        assertThat(seen).isEqualTo(expected);
      }
      assertThat(world.resource(Amount.class).value()).isEqualTo(total);
    }
  }
}
