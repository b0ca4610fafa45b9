package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.internal.schedule.kernel.Sparks.Colours;
import dev.gatun.internal.schedule.kernel.Sparks.Energy;
import dev.gatun.internal.schedule.kernel.Sparks.Flares;
import dev.gatun.internal.schedule.kernel.Sparks.Glow;
import dev.gatun.internal.schedule.kernel.Sparks.Highest;
import dev.gatun.internal.schedule.kernel.Sparks.Lowest;
import dev.gatun.internal.schedule.kernel.Sparks.Moments;
import dev.gatun.internal.schedule.kernel.Sparks.Spark;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduledLanesTest {
  private static final int SPARKS = 3001;

  @Test
  void commandsRandomNumbersReductionsAndChangesAreTheSameOnLanes() {
    List<Object> expected = history(SimdMode.OFF, 1);
    assertThat(history(SimdMode.FORCE, 1)).isEqualTo(expected);
    assertThat(history(SimdMode.FORCE, 3)).isEqualTo(expected);
  }

  @Test
  void aSecondWorldFindsItsKernelWarm() throws InterruptedException {
    try (World world = sparks();
        Schedule first = Schedule.builder(world).add(SparksSystems.FLY).build()) {
      assertThat(first.awaitWarmUp(Duration.ofMinutes(2))).isTrue();
    }
    try (World world = sparks();
        Schedule second = Schedule.builder(world).add(SparksSystems.FLY).build()) {
      assertThat(second.awaitWarmUp(Duration.ZERO)).isTrue();
    }
  }

  @Test
  void explainNamesTheSideEffectButNotTheChecksThatThrow() {
    try (World world = sparks();
        Schedule schedule =
            Schedule.builder(world).simd(SimdMode.FORCE).add(SparksSystems.ALL).build()) {
      assertThat(schedule.explain())
          .containsOnlyOnce("a row is scalar if")
          .contains("a row is scalar if it calls Commands.despawn (Sparks.java:");
    }
  }

  @Test
  void aReductionThatThrowsShowsTheUsersLine() {
    assertThat(lineOfBadBin(SimdMode.FORCE)).isEqualTo(lineOfBadBin(SimdMode.OFF));
  }

  @Test
  void anOverridingMethodRunsInPlaceOfTheAnnotatedOne() {
    Sparks.Wind gale =
        new Sparks.Wind() {
          @Override
          void blow(SparkMut spark) {
            spark.speed(2);
          }
        };
    try (World world = sparks();
        Schedule schedule =
            Schedule.builder(world).simd(SimdMode.FORCE).add(WindSystems.blow(gale)).build()) {
      schedule.tick(1);
      world.query(SparkRef.class).forEach(spark -> assertThat(spark.speed()).isEqualTo(2));
      assertThat(schedule.explain()).contains("scalar, because a subclass overrides it");
    }
  }

  private static int lineOfBadBin(SimdMode mode) {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).simd(mode).add(SparksSystems.MEASURE).build()) {
      world.spawnMany(64, List.of(new Spark(0, 0, 1, 99)));
      Throwable cause = catchThrowable(() -> schedule.tick(1)).getCause();
      assertThat(cause.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("measure"));
      return Arrays.stream(cause.getStackTrace())
          .dropWhile(frame -> !frame.getClassName().endsWith("Tally"))
          .skip(1)
          .findFirst()
          .orElseThrow()
          .getLineNumber();
    }
  }

  private static List<Object> history(SimdMode mode, int threads) {
    List<Object> history = new ArrayList<>();
    try (World world = sparks();
        Schedule schedule =
            Schedule.builder(world)
                .simd(mode)
                .threads(threads)
                .inlineBelow(Duration.ZERO)
                .add(SparksSystems.ALL)
                .build()) {
      for (int tick = 0; tick < 4; tick++) {
        schedule.tick(0.125);
        history.add(world.stateHash());
        for (Class<?> result : List.of(Energy.class, Lowest.class, Highest.class, Flares.class)) {
          history.add(world.resource(result));
        }
        history.add(world.resource(Moments.class));
        history.add(Arrays.toString(world.resource(Colours.class).counts()));
      }
      assertThat(world.resource(Flares.class).count()).isBetween(SPARKS / 20L, SPARKS / 5L);
      assertThat(schedule.systems())
          .extracting(SystemInfo::vectorized)
          .containsOnly(mode == SimdMode.FORCE);
    }
    return history;
  }

  private static World sparks() {
    World world = World.create();
    for (int i = 0; i < SPARKS; i++) {
      world.spawn(new Spark(i % 11 - 5, i * 0.01f, 0.1f + (i % 89) * 0.1f, 0), new Glow(0));
    }
    return world;
  }
}
