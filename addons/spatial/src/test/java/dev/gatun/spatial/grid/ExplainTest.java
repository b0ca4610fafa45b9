package dev.gatun.spatial.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.spatial.grid.Searches.Loaded;
import dev.gatun.system.Each;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A search that lanes cannot run is explained by the user's call, and not by the grid's code. */
class ExplainTest {
  @Each
  static void asksForTheNearest(SpotMut at, @ReadOnly Grid grid) {
    at.x(grid.around(at.x(), at.y()).nearestEntity(1) == 0 ? 0 : 1);
  }

  @Each
  static void choosesAGrid(SpotMut at, @ReadOnly Grid grid, @ReadOnly Loaded other) {
    at.x((at.x() > 0 ? grid : other).around(at.x(), at.y()).countWithin(1));
  }

  @Each
  static void choosesAField(SpotMut at, @ReadOnly Loaded grid) {
    try (Neighbors near = grid.around(at.x(), at.y()).within(1)) {
      var _ = near.next();
      at.x(near.getDouble(at.x() > 0 ? grid.real : grid.single));
    }
  }

  @Each
  static void looksUpAField(SpotMut at, @ReadOnly Grid grid) {
    GridField x = grid.spec().field(Spot.class, "x");
    try (Neighbors near = grid.around(at.x(), at.y()).within(1)) {
      while (near.next()) {
        at.x(near.getDouble(x));
      }
    }
  }

  record Crowding(double sum) {}

  @Each
  static void sumsInTheLoop(SpotRef at, @ReadOnly Grid grid, Sum<Crowding> sum) {
    try (Neighbors near = grid.around(at.x(), at.y()).within(1)) {
      while (near.next()) {
        sum.add(near.distance());
      }
    }
  }

  @Test
  void rowsThatNeedNotLeaveTheLanesGetARemedyToo() {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world)
                .simd(SimdMode.FORCE)
                .add(ExplainTestSystems.SUMS_IN_THE_LOOP)
                .build()) {
      assertThat(schedule.explain())
          .containsPattern(
              "Sum.add inside a loop \\(ExplainTest.java:\\d+\\); to use lanes, add up");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          asksForTheNearest | Search.nearestEntity and not countWithin or within
          choosesAGrid      | Grid.around of an object that a branch or a loop chooses
          choosesAField     | Neighbors.getDouble with an object that a branch or a loop chooses
          looksUpAField     | GridSpec.field
          """)
  void namesTheCallTheLineAndARemedy(String system, String call) {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).simd(SimdMode.FORCE).add(ExplainTestSystems.ALL).build()) {
      assertThat(schedule.explain())
          .containsPattern(
              "%s: .*scalar, because it calls %s \\(ExplainTest.java:\\d+\\); to use lanes, \\w"
                  .formatted(system, call));
    }
  }
}
