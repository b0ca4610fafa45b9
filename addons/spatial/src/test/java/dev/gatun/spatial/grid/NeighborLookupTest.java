package dev.gatun.spatial.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.grid.Kinds.Loose;
import dev.gatun.spatial.grid.Kinds.Marked;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.system.Each;
import dev.gatun.system.Previous;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Lookups of the entities that a search on lanes has found. */
class NeighborLookupTest {
  private static final int TICKS = 4;

  @Component(storage = Storage.PACKED)
  record Opinion(float stance, float weight, int heard) {}

  @Each(simd = Each.Simd.REQUIRED)
  static void agree(
      @EntityId long self,
      SpotRef at,
      OpinionMut own,
      @ReadOnly Grid grid,
      @Previous OpinionLookup others,
      LooseLookup loose,
      MarkedLookup marked) {
    try (Neighbors near = grid.around(at.x(), at.y()).except(self).within(1)) {
      while (near.next()) {
        if (marked.has(near.entity())) {
          continue;
        }
        others.moveTo(near.entity());
        float bias = loose.tryMoveTo(near.entity()) ? loose.x() : 0;
        own.stance(own.stance() + 0.1f * others.weight() * (others.stance() + bias - own.stance()));
        own.heard(own.heard() + 1);
      }
    }
  }

  @Test
  void lanesGiveTheBitsOfScalarCodeAndThrowForTheSameRow() {
    List<Object> expected = history(SimdMode.OFF, 1);
    assertThat(expected).doesNotHaveDuplicates();
    assertThat(expected.getLast()).asString().contains("not alive");
    assertThat(history(SimdMode.FORCE, 1)).isEqualTo(expected);
    assertThat(history(SimdMode.FORCE, 3).subList(0, TICKS)).isEqualTo(expected.subList(0, TICKS));
  }

  /**
   * Returns the hashes of some ticks, and then what one leaves and throws that has a stale grid.
   */
  private static List<Object> history(SimdMode mode, int threads) {
    Random random = new Random(1);
    List<Object> history = new ArrayList<>();
    try (World world = World.create()) {
      long[] all = new long[900];
      Arrays.setAll(all, i -> spawn(world, i, random));
      Grid grid = new Grid(world, GridSpec.builder(Spot.class, "x", "y").cellSize(1).build());
      world.setResource(grid);
      grid.rebuild(world.query(SpotRef.class));
      try (Schedule schedule =
          Schedule.builder(world)
              .simd(mode)
              .threads(threads)
              .inlineBelow(Duration.ZERO)
              .add(NeighborLookupTestSystems.ALL)
              .build()) {
        for (int tick = 0; tick < TICKS; tick++) {
          schedule.tick(1);
          history.add(opinions(world));
        }
        world.despawn(all[601]);
        Throwable thrown = catchThrowable(() -> schedule.tick(1));
        history.add(opinions(world));
        history.add(String.valueOf(thrown));
      }
    }
    return history;
  }

  private static int opinions(World world) {
    List<Opinion> opinions = new ArrayList<>();
    world.query(OpinionRef.class).forEach(opinion -> opinions.add(opinion.get()));
    return opinions.hashCode();
  }

  private static long spawn(World world, int number, Random random) {
    long entity =
        world.spawn(
            new Spot(random.nextDouble(16), random.nextDouble(16)),
            new Opinion(random.nextFloat(), random.nextFloat(), 0));
    if (number % 3 == 0) {
      world.add(entity, new Marked());
    }
    if (number % 5 == 0) {
      world.add(entity, new Loose(random.nextFloat(), 0));
    }
    return entity;
  }
}
