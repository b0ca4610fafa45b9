package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class RandomStreamsTest {
  private static final QuerySpec LEVELS = QuerySpec.builder().read(Level.class).build();
  private static final double STEP = 1 / 60.0;

  private static World world(long seed) {
    World world = World.builder().seed(seed).build();
    world.spawnMany(6, List.of(new Level(0)));
    return world;
  }

  private static SystemSpec drawing(String name, String phase, List<Long> draws) {
    return SystemSpec.builder(name)
        .each(
            LEVELS,
            (_, context) -> {
              draws.add(context.random().nextLong());
              draws.add(context.random().nextLong());
            })
        .inPhase(phase);
  }

  private static Schedule schedule(World world, SystemSpec... systems) {
    return Schedule.builder(world).threads(1).substeps(2).add(systems).build();
  }

  @Test
  void noDrawRepeatsAcrossSeedsStepsSystemsEntitiesAndSchedules() {
    List<Long> draws = new ArrayList<>();
    for (long seed = -8; seed < 24; seed++) {
      try (World world = world(seed)) {
        // One name moves between the two kinds of step.
        for (String phase : List.of(Phase.FIXED, Phase.UPDATE, Phase.FIXED)) {
          try (Schedule schedule =
              schedule(
                  world,
                  drawing("a", phase, draws),
                  drawing("b", Phase.FIXED, draws),
                  drawing("b", Phase.UPDATE, draws))) {
            Fixtures.tick(schedule, 48);
          }
        }
      }
    }
    assertThat(draws).hasSize(32 * 48 * 14 * 12);
    assertThat(new HashSet<>(draws).size()).isEqualTo(draws.size());
  }

  @Test
  void fixedDrawsDoNotDependOnTheFrameRate() {
    List<Long> fast = new ArrayList<>();
    List<Long> slow = new ArrayList<>();
    try (World one = world(1);
        World other = world(1);
        Schedule often = schedule(one, drawing("a", Phase.FIXED, fast));
        Schedule seldom = schedule(other, drawing("a", Phase.FIXED, slow))) {
      for (int i = 0; i < 12; i++) {
        often.tick(STEP / 2);
      }
      seldom.tick(STEP * 6);
    }
    assertThat(fast).isNotEmpty().isEqualTo(slow);
  }

  @Test
  void aRestoredWorldRepeatsItsDrawsUnderAnySchedule() {
    List<Long> original = new ArrayList<>();
    List<Long> replayed = new ArrayList<>();
    try (World world = world(1);
        World other = world(2);
        Schedule schedule = schedule(world, drawing("a", Phase.FIXED, original));
        Schedule fresh = schedule(other, drawing("a", Phase.FIXED, replayed))) {
      Fixtures.tick(schedule, 5);
      try (Snapshot snapshot = Snapshot.of(world)) {
        snapshot.restore(other);
      }
      original.clear();
      Fixtures.tick(schedule, 3);
      Fixtures.tick(fresh, 3);
    }
    assertThat(replayed).isNotEmpty().isEqualTo(original);
  }
}
