package dev.gatun.spatial.grid;

import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import dev.gatun.simd.source.StandIn;
import dev.gatun.spatial.error.GridError;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * A question about the surroundings of one point, from {@link Grid#around}. Ask one, at once and on
 * the same thread; the object is then reused. Distances include their limit. A point with a NaN or
 * infinite coordinate has no neighbours. A negative or NaN limit throws {@link GatunException}.
 */
public final class Search {
  private static final ThreadLocal<ArrayDeque<Search>> IDLE =
      ThreadLocal.withInitial(ArrayDeque::new);

  private final Thread owner = Thread.currentThread();
  private final CellWalk walk = new CellWalk();
  private final Neighbors neighbours;

  /** Null for the one that a grid keeps. */
  private final @Nullable ArrayDeque<Search> pool;

  private @Nullable CellIndex index;
  private boolean inUse;
  private boolean asked;
  private long except;

  private Search(@Nullable ArrayDeque<Search> pool) {
    this.pool = pool;
    this.neighbours = new Neighbors(walk, this::recycle);
  }

  @StandIn(LaneSearch.class)
  static Search around(GridState grid, double x, double y) {
    return around(grid, x, y, 0);
  }

  @StandIn(LaneSearch.class)
  static Search around(GridState grid, double x, double y, double z) {
    CellIndex index = grid.ready();
    Search search = index.keptSearch;
    if (search == null || !search.isMine() || search.inUse) {
      search = another(index);
    }
    search.inUse = true;
    search.asked = false;
    search.except = Entities.NONE;
    search.walk.centre(index.spec, x, y, z);
    return search;
  }

  /**
   * The first thread to search a grid leaves its search there. Storing a reference can cost a
   * memory fence, and a pooled one must drop its grid each time, or that could never be freed.
   */
  private static Search another(CellIndex index) {
    Search search;
    if (index.keptSearch == null) {
      search = new Search(null);
      index.keptSearch = search;
    } else {
      ArrayDeque<Search> pool = IDLE.get();
      search = pool.isEmpty() ? new Search(pool) : pool.pop();
    }
    search.index = index;
    search.neighbours.belongTo(index);
    return search;
  }

  /** Leaves one entity out, usually the one that asks. */
  public Search except(long entity) {
    var _ = index();
    except = entity;
    return this;
  }

  /** Returns the entities within a radius, cell by cell in a fixed order. Close the result. */
  public Neighbors within(double radius) {
    checkDistance(radius);
    neighbours.openWithin(ask(), radius, except);
    return neighbours;
  }

  /** Returns the number of entities within a radius. */
  public int countWithin(double radius) {
    int count = 0;
    try (Neighbors near = within(radius)) {
      while (near.next()) {
        count++;
      }
    }
    return count;
  }

  /** As {@link #nearest(int, double)}, at any distance. */
  public Neighbors nearest(int count) {
    return nearest(count, Double.POSITIVE_INFINITY);
  }

  /**
   * Returns up to {@code count} entities, nearest first, and at equal distances by rising id. Close
   * the result. A tight {@code maxDistance} keeps a search in empty space short.
   */
  public Neighbors nearest(int count, double maxDistance) {
    checkDistance(maxDistance);
    if (count < 0) {
      throw GridError.BAD_GRID_ARGUMENT.exception(
          "The search asks for %s neighbours. Ask for zero or more.".formatted(count));
    }
    neighbours.openNearest(ask(), count, maxDistance, except);
    return neighbours;
  }

  /** Returns the nearest entity within a distance, or {@link Entities#NONE}. */
  public long nearestEntity(double maxDistance) {
    try (Neighbors near = nearest(1, maxDistance)) {
      return near.next() ? near.entity() : Entities.NONE;
    }
  }

  private static void checkDistance(double distance) {
    if (!(distance >= 0)) {
      throw GridError.BAD_GRID_ARGUMENT.exception(
          "The search distance is %s. Give zero or more.".formatted(distance));
    }
  }

  private CellIndex ask() {
    CellIndex index = index();
    asked = true;
    if (!index.isBuilt()) {
      throw GridError.STALE_SEARCH.exception(
          "The grid was closed or its world restored since grid.around(). Ask at once.");
    }
    return index;
  }

  private CellIndex index() {
    if (asked || index == null) {
      throw GridError.STALE_SEARCH.exception(
          "This search has been run already. Call grid.around() for each question.");
    }
    return index;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isMine() {
    return owner == Thread.currentThread();
  }

  private void recycle() {
    inUse = !isMine();
    if (pool != null && isMine()) {
      index = null;
      neighbours.belongTo(null);
      pool.push(this);
    }
  }
}
