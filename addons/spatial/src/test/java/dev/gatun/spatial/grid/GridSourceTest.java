package dev.gatun.spatial.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spatial.error.GridError;
import dev.gatun.spatial.grid.Kinds.Marked;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.spatial.grid.Kinds.Tile;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/**
 * How a grid stands to its world: through restores, beside other worlds, and once it is dropped.
 */
class GridSourceTest {
  private static final GridSpec PLANE = GridSpec.builder(Spot.class, "x", "y").cellSize(1).build();

  @Property(tries = 30)
  void afterARestoreAGridIsRightOrThrows(@ForAll long seed) {
    Random random = new Random(seed);
    try (World world = World.create()) {
      Query<SpotRef> spots = world.query(SpotRef.class);
      Grid grid = new Grid(world, PLANE);
      List<Long> entities = new ArrayList<>(List.of(world.spawn(new Spot(0, 0))));
      try (Snapshot snapshot = Snapshot.of(world)) {
        for (int round = 0; round < 30; round++) {
          entities.removeIf(entity -> !world.isAlive(entity));
          change(world, entities, random);
          if (random.nextBoolean()) {
            snapshot.capture(world);
            change(world, entities, random);
          }
          grid.rebuild(spots);
          snapshot.restore(world);
          int[] inside = {0};
          spots.forEach(spot -> inside[0] += Math.hypot(spot.x(), spot.y()) <= 2 ? 1 : 0);
          try {
            assertThat(grid.around(0, 0).countWithin(2)).isEqualTo(inside[0]);
          } catch (GatunException e) {
            assertThat(e.code()).isEqualTo(GridError.GRID_NOT_READY);
          }
        }
      }
    }
  }

  @Test
  void aRestoreEmptiesOnlyTheGridsWhoseSourceItReplaces() {
    try (World world = World.create()) {
      Query<SpotRef> spots = world.query(SpotRef.class);
      long walker = world.spawn(new Spot(0, 0));
      world.spawn(new Tile((byte) 1, 1, 0));
      Grid walkers = new Grid(world, PLANE);
      Grid walls = new Grid(world, GridSpec.builder(Tile.class, "x", "y").cellSize(1).build());
      walls.rebuild(world.query(TileRef.class));
      try (Snapshot snapshot = Snapshot.of(world)) {
        world.set(walker, new Spot(9, 9));
        walkers.rebuild(spots);
        Neighbors open = walkers.around(9, 9).within(1);
        Search unasked = walkers.around(9, 9);
        snapshot.restore(world);

        assertRefused(GridError.STALE_SEARCH, open::next);
        assertRefused(GridError.STALE_SEARCH, () -> unasked.countWithin(1));
      }
      assertRefused(GridError.GRID_NOT_READY, () -> walkers.around(9, 9));
      assertRefused(GridError.GRID_NOT_READY, () -> walkers.refresh(spots));
      assertThat(walkers.size()).isZero();
      assertThat(walls.around(1, 1).countWithin(1)).isEqualTo(1);

      walkers.rebuild(spots);
      assertThat(walkers.around(0, 0).nearestEntity(1)).isEqualTo(walker);
    }
  }

  @Test
  void anotherWorldsQueryIsRefused() {
    try (World world = World.create();
        World other = World.create()) {
      world.spawn(new Spot(0, 0));
      other.spawn(new Spot(5, 5));
      Grid grid = new Grid(world, PLANE);
      grid.rebuild(world.query(SpotRef.class));

      assertRefused(WorldError.OTHER_WORLD, () -> grid.rebuild(other.query(SpotRef.class)));
      assertRefused(WorldError.OTHER_WORLD, () -> grid.refresh(other.query(SpotRef.class)));
      assertThat(grid.around(0, 0).countWithin(1)).isEqualTo(1);
    }
  }

  @Test
  void manyThreadsSearchAtOnce() {
    try (World world = World.create()) {
      IntStream.range(0, 10_000)
          .forEach(i -> world.spawn(new Spot(i % 100, Math.floorDiv(i, 100))));
      Grid grid = new Grid(world, PLANE);
      grid.rebuild(world.query(SpotRef.class));

      IntStream counts =
          IntStream.range(0, 20_000)
              .parallel()
              .map(i -> grid.around(1 + i % 98, 1 + i % 97).countWithin(1));
      assertThat(counts.distinct()).containsExactly(5);
    }
  }

  @Test
  void aDroppedGridIsFreedWhileItsWorldLives() throws InterruptedException {
    try (World world = World.create()) {
      world.spawn(new Spot(0, 0));
      long before = world.memory().bytesHeld();
      assertThat(countInAGridOfItsOwn(world)).isEqualTo(1);

      // Only the suite's timeout ends the wait for a grid that is never freed.
      while (world.memory().bytesHeld() > before) {
        System.gc();
        Thread.sleep(10);
      }
      assertThat(world.memory().bytesHeld()).isEqualTo(before);
    }
  }

  private static int countInAGridOfItsOwn(World world) {
    Grid grid = new Grid(world, PLANE);
    grid.rebuild(world.query(SpotRef.class));
    return grid.around(0, 0).countWithin(1);
  }

  private static void change(World world, List<Long> entities, Random random) {
    long entity = entities.get(random.nextInt(entities.size()));
    Spot spot = new Spot(random.nextInt(3), random.nextInt(3));
    switch (random.nextInt(5)) {
      case 0 -> entities.add(world.spawn(spot));
      case 1 -> world.set(entity, spot);
      case 2 -> world.add(entity, new Marked());
      case 3 -> world.disable(entity);
      default -> world.enable(entity);
    }
  }

  private static void assertRefused(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(GatunException.class, e -> assertThat(e.code()).isEqualTo(code));
  }
}
