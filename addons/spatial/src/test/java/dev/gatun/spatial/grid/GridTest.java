package dev.gatun.spatial.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.Transient;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.spatial.error.GridError;
import dev.gatun.spatial.grid.Kinds.Cargo;
import dev.gatun.spatial.grid.Kinds.Loose;
import dev.gatun.spatial.grid.Kinds.Marked;
import dev.gatun.spatial.grid.Kinds.Side;
import dev.gatun.spatial.grid.Kinds.Spot;
import dev.gatun.spatial.grid.Kinds.Tile;
import dev.gatun.system.Parallel;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GridTest {
  private static final GridSpec PLANE = plane().build();

  private final World world = World.create();
  private final Query<SpotRef> spots = world.query(SpotRef.class);
  private final Grid grid = new Grid(world, PLANE);

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void copiesFieldsOfEveryType() {
    GridSpec spec = GridSpec.builder(Cargo.class, "at").cellSize(1).copy(Cargo.class).build();
    long owner = world.spawn(new Marked());
    float[] at = {1, 2, 3};
    world.spawn(
        new Cargo(
            true,
            (byte) -2,
            (short) -3,
            '\uffee',
            -5,
            1L << 40,
            7.5f,
            0.1,
            Side.RIGHT,
            owner,
            "ab",
            at));
    Grid cargo = new Grid(world, spec);
    cargo.rebuild(world.query(CargoRef.class));

    try (Neighbors near = cargo.around(1, 2, 0).within(3)) {
      assertThat(near.next()).isTrue();
      assertThat(near.distance()).isEqualTo(3);
      assertThat(near.getBoolean(spec.field(Cargo.class, "flag"))).isTrue();
      assertThat(near.getInt(spec.field(Cargo.class, "tiny"))).isEqualTo(-2);
      assertThat(near.getLong(spec.field(Cargo.class, "small"))).isEqualTo(-3);
      assertThat(near.getInt(spec.field(Cargo.class, "letter"))).isEqualTo(0xffee);
      assertThat(near.getInt(spec.field(Cargo.class, "whole"))).isEqualTo(-5);
      assertThat(near.getLong(spec.field(Cargo.class, "large"))).isEqualTo(1L << 40);
      assertThat(near.getDouble(spec.field(Cargo.class, "single"))).isEqualTo(7.5);
      assertThat(near.getDouble(spec.field(Cargo.class, "real"))).isEqualTo(0.1);
      assertThat(near.getInt(spec.field(Cargo.class, "side"))).isEqualTo(1);
      assertThat(near.getLong(spec.field(Cargo.class, "owner"))).isEqualTo(owner);
      assertThat(near.getFloat(spec.field(Cargo.class, "at[1]"))).isEqualTo(2);
      refuses(
          () -> near.getFloat(spec.field(Cargo.class, "real")),
          GridError.BAD_GRID_FIELD,
          "Cargo.real is DOUBLE");
      GridField foreign = plane().copy(Spot.class).build().field(Spot.class, "x");
      refuses(() -> near.getDouble(foreign), GridError.BAD_GRID_FIELD, "another GridSpec");
    }
  }

  @Test
  void eachGridHoldsItsOwnQueryAsItWasAtTheRebuild() {
    long marked = world.spawn(new Spot(0, 0), new Marked());
    long plain = world.spawn(new Spot(1, 0));
    Grid others = new Grid(world, PLANE);
    grid.rebuild(world.query(PLANE.query().with(Marked.class).build()));
    others.rebuild(world.query(PLANE.query().without(Marked.class).build()));
    world.despawn(marked);

    assertThat(entities(grid.around(0, 0).within(5))).containsExactly(marked);
    assertThat(entities(others.around(0, 0).within(5))).containsExactly(plain);
  }

  @Test
  void takesIntegerCoordinatesOfAnyWidth() {
    long near = world.spawn(new Tile((byte) -3, -70_000, 1L << 40));
    world.spawn(new Tile((byte) -3, -70_002, 1L << 40));
    Grid tiles = new Grid(world, GridSpec.builder(Tile.class, "x", "y", "z").cellSize(1).build());
    tiles.rebuild(world.query(TileRef.class));

    try (Neighbors found = tiles.around(-2, -70_000, 0x1p40).within(1)) {
      assertThat(found.next()).isTrue();
      assertThat(List.of(found.entity(), found.dx(), found.dz())).containsExactly(near, -1.0, 0.0);
      assertThat(found.next()).isFalse();
    }
  }

  @Test
  void aRefreshCopiesTheFieldsAndKeepsThePositions() {
    GridSpec spec = plane().copy(Spot.class, "y").build();
    GridField y = spec.field(Spot.class, "y");
    Grid copying = new Grid(world, spec);
    refuses(() -> copying.refresh(spots), GridError.GRID_NOT_READY, "rebuild()");
    world.spawn(new Spot(Double.NaN, 0));
    scatter(world, 30_000, 100);
    copying.rebuild(spots);
    List<Long> before = entities(copying.around(50, 50).within(100));

    world.query(SpotMut.class).forEach(spot -> spot.y(spot.y() + 1000));
    copying.refresh(spots, new ShuffledParallel(new Random(1)));

    assertThat(entities(copying.around(50, 50).within(100))).hasSize(30_000).isEqualTo(before);
    try (Neighbors near = copying.around(50, 50).within(100)) {
      while (near.next()) {
        assertThat(near.getDouble(y)).isEqualTo(world.get(near.entity(), Spot.class).y());
      }
    }
  }

  @Test
  void aRefreshWithOtherEntitiesIsRefusedAndChangesNothing() {
    GridSpec spec = plane().copy(Spot.class, "y").build();
    Grid copying = new Grid(world, spec);
    long kept = world.spawn(new Spot(0, 1));
    long replaced = world.spawn(new Spot(9, 9));
    copying.rebuild(spots);
    world.set(kept, new Spot(0, 2));

    world.despawn(replaced);
    refuses(() -> copying.refresh(spots), GridError.BAD_GRID_QUERY, "rebuild() instead");
    world.spawn(new Spot(9, 9));
    refuses(() -> copying.refresh(spots), GridError.BAD_GRID_QUERY, "rebuild() instead");

    try (Neighbors near = copying.around(0, 0).within(1)) {
      assertThat(near.next()).isTrue();
      assertThat(near.getDouble(spec.field(Spot.class, "y"))).isEqualTo(1);
    }
  }

  @Test
  void aPeriodicSearchFindsEachEntityOnceAtItsNearestImage() {
    long entity = world.spawn(new Spot(29.5, -0.25));
    Grid torus = new Grid(world, plane().periodic(0, 10).build());
    torus.rebuild(spots);

    try (Neighbors near = torus.around(0.5, 0).within(100)) {
      assertThat(near.next()).isTrue();
      assertThat(List.of(near.entity(), near.dx(), near.dy())).containsExactly(entity, -1.0, -0.25);
      assertThat(near.next()).isFalse();
    }
  }

  @Test
  void theEndsOfTheNumberLineAreHarmless() {
    double most = Double.MAX_VALUE;
    scatter(world, 2000, 40);
    long high = world.spawn(new Spot(most, most));
    long low = world.spawn(new Spot(-most, -most));
    world.spawn(new Spot(Double.NaN, 0));
    Grid torus = new Grid(world, plane().periodic(-0.1, 40.3).build());
    grid.rebuild(spots);
    torus.rebuild(spots);

    assertThat(grid.skipped()).isEqualTo(1);
    assertThat(entities(grid.around(most, most).within(1))).containsExactly(high);
    assertThat(entities(grid.around(-most, -most).nearest(3))).hasSize(3).startsWith(low);
    assertThat(grid.around(most, 0).countWithin(Double.POSITIVE_INFINITY)).isEqualTo(2002);
    assertThat(grid.around(Double.NaN, 0).nearestEntity(most)).isZero();
    assertThat(torus.around(-most, most).countWithin(29)).isEqualTo(2002);
  }

  @Test
  void memoryFollowsTheEntitiesAndNotTheExtent() {
    scatter(world, 20_000, 1e15);
    long before = world.memory().bytesHeld();
    grid.rebuild(spots);
    assertThat(world.memory().bytesHeld() - before).isBetween(20_000 * 24L, 20_000 * 100L);

    grid.close();
    assertThat(world.memory().bytesHeld()).isEqualTo(before);
  }

  @Test
  void aRebuildPastTheBudgetKeepsTheContents() {
    try (World small = World.builder().memoryBudget(2300 << 10).build()) {
      Grid tight = new Grid(small, PLANE);
      long first = small.spawn(new Spot(-5, -5));
      tight.rebuild(small.query(SpotRef.class));
      scatter(small, 40_000, 100);

      refuses(
          () -> tight.rebuild(small.query(SpotRef.class)), MemoryError.BUDGET_EXCEEDED, "the grid");
      assertThat(entities(tight.around(0, 0).within(1000))).containsExactly(first);
    }
  }

  @Test
  void isNoPartOfTheStateAndClosesWithTheWorld() {
    class Subclass extends Grid {
      Subclass() {
        super(world, PLANE);
      }
    }
    scatter(world, 100, 10);
    long hash = world.stateHash();
    world.setResource(new Subclass());
    grid.rebuild(spots);
    assertThat(world.stateHash()).isEqualTo(hash);
    assertThat(Subclass.class).hasAnnotation(Transient.class);

    Neighbors open = grid.around(0, 0).within(20);
    world.close();
    assertThat(world.memory().bytesHeld()).isZero();
    refuses(open::next, GridError.STALE_SEARCH, "closed");
    refuses(() -> grid.around(0, 0), GridError.GRID_NOT_READY, "closed");
    refuses(() -> grid.rebuild(spots), GridError.GRID_NOT_READY, "closed");
  }

  @Test
  void nestedSearchesOnManyThreadsAgreeWithOne() {
    scatter(world, 5000, 50);
    grid.rebuild(spots);
    int[] serial = IntStream.range(0, 2500).map(this::neighboursOfNeighbours).toArray();

    assertThat(IntStream.of(serial).sum()).isPositive();
    assertThat(IntStream.range(0, 2500).parallel().map(this::neighboursOfNeighbours).toArray())
        .isEqualTo(serial);
  }

  @Test
  void steadyRebuildsAndSearchesAllocateNothing() {
    scatter(world, 10_000, 50);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 5; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      grid.rebuild(spots);
      for (int i = 0; i < 500; i++) {
        var _ = neighboursOfNeighbours(i);
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }

  @Test
  void refusesBadSpecs() {
    ErrorCode field = GridError.BAD_GRID_FIELD;
    ErrorCode argument = GridError.BAD_GRID_ARGUMENT;
    refuses(() -> GridSpec.builder(Spot.class, "x", "z"), field, "[x, y]");
    refuses(() -> GridSpec.builder(Spot.class, "x"), field, "two or three");
    refuses(() -> GridSpec.builder(Spot.class, "x", "x"), field, "different");
    refuses(() -> GridSpec.builder(Cargo.class, "real", "owner"), field, "Cargo.owner is ENTITY");
    refuses(() -> GridSpec.builder(Loose.class, "x", "y"), field, "SPARSE");
    refuses(() -> plane().copy(Cargo.class, "text"), field, "text");
    refuses(() -> PLANE.field(Spot.class, "x"), field, "copy()");
    refuses(() -> PLANE.field(Cargo.class, "at"), field, "at[0]");
    refuses(() -> GridSpec.builder(Spot.class, "x", "y").build(), argument, "no cell size");
    refuses(() -> plane().cellSize(Double.NaN), argument, "NaN");
    refuses(() -> plane().periodic(3, 3), argument, "from 3.0 to 3.0");
    refuses(() -> plane().bounded(Axis.Z, 0, 1), argument, "no axis Z");
  }

  @Test
  void refusesBadQueries() {
    Query<?> unread = world.query(QuerySpec.builder().with(Spot.class).build());
    Query<?> changes = world.query(PLANE.query().changed(Spot.class).build());
    refuses(() -> grid.rebuild(unread), GridError.BAD_GRID_QUERY, "Spot");
    refuses(() -> grid.rebuild(changes), GridError.BAD_GRID_QUERY, "by change");
    refuses(() -> grid.around(0, 0), GridError.GRID_NOT_READY, "rebuild()");
  }

  @Test
  void refusesBadSearches() {
    scatter(world, 10_000, 50);
    grid.rebuild(spots);
    Parallel searchesMeanwhile =
        new ShuffledParallel(new Random(1)) {
          @Override
          public void forEach(int count, int blockSize, Block task) {
            var _ = grid.around(0, 0);
          }
        };
    refuses(() -> grid.around(0, 0, 0), GridError.BAD_GRID_ARGUMENT, "2D");
    refuses(() -> grid.around(0, 0).within(-1), GridError.BAD_GRID_ARGUMENT, "-1");
    refuses(() -> grid.around(0, 0).nearest(1, Double.NaN), GridError.BAD_GRID_ARGUMENT, "NaN");
    refuses(() -> grid.around(0, 0).nearest(-1), GridError.BAD_GRID_ARGUMENT, "-1");
    refuses(
        () -> grid.rebuild(spots, searchesMeanwhile), GridError.GRID_NOT_READY, "being rebuilt");

    Search search = grid.around(0, 0);
    try (Neighbors near = search.within(5)) {
      refuses(near::entity, GridError.STALE_SEARCH, "next()");
      refuses(() -> search.within(1), GridError.STALE_SEARCH, "already");
      grid.rebuild(spots);
      refuses(near::next, GridError.STALE_SEARCH, "rebuilt");
    }
  }

  private int neighboursOfNeighbours(int point) {
    int x = point % 50;
    int y = point / 50;
    int total = 0;
    try (Neighbors near = grid.around(x, y).nearest(20)) {
      while (near.next()) {
        total += grid.around(x + near.dx(), y + near.dy()).countWithin(1);
      }
    }
    return total;
  }

  private static GridSpec.Builder plane() {
    return GridSpec.builder(Spot.class, "x", "y").cellSize(1);
  }

  private static void scatter(World world, int count, double extent) {
    Random random = new Random(1);
    for (int i = 0; i < count; i++) {
      world.spawn(new Spot(random.nextDouble(extent), random.nextDouble(extent)));
    }
  }

  private static List<Long> entities(Neighbors neighbours) {
    List<Long> entities = new ArrayList<>();
    try (Neighbors near = neighbours) {
      while (near.next()) {
        entities.add(near.entity());
      }
    }
    return entities;
  }

  private static void refuses(ThrowingCallable call, ErrorCode code, String culprit) {
    assertThatThrownBy(call)
        .isInstanceOf(GatunException.class)
        .hasMessageStartingWith(code.label())
        .hasMessageContaining(culprit);
  }
}
