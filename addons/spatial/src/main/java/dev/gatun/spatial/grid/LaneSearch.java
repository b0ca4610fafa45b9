package dev.gatun.spatial.grid;

import dev.gatun.memory.Entities;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for {@link Search} on lanes. The SIMD compiler reads this code, and nothing runs it.
 * Wherever it throws, scalar code runs the row and gives the user's error.
 */
@SuppressWarnings("unused") // Methods are found by the names of those that they stand in for.
final class LaneSearch {
  private final GridState grid;
  private final boolean solid;
  private final double x;
  private final double y;
  private final double z;
  private long except = Entities.NONE;
  private boolean asked;

  private LaneSearch(GridState grid, boolean solid, double x, double y, double z) {
    this.grid = grid;
    this.solid = solid;
    this.x = x;
    this.y = y;
    this.z = z;
    check(grid.index().isBuilt());
  }

  static LaneSearch around(GridState grid, double x, double y) {
    return new LaneSearch(grid, false, x, y, 0);
  }

  static LaneSearch around(GridState grid, double x, double y, double z) {
    return new LaneSearch(grid, true, x, y, z);
  }

  static void check(boolean holds) {
    if (!holds) {
      throw new IllegalStateException();
    }
  }

  LaneSearch except(long entity) {
    check(!asked);
    except = entity;
    return this;
  }

  LaneNeighbors within(double radius) {
    return search(radius, true);
  }

  int countWithin(double radius) {
    return search(radius, false).count;
  }

  private LaneNeighbors search(double radius, boolean lists) {
    check(!asked);
    asked = true;
    @Nullable Object[] matches = new Object[1];
    int[] first = {0};
    int[] count = {0};
    double[] wrappedX = {0};
    double[] wrappedY = {0};
    double[] wrappedZ = {0};
    Matches.find(
        1,
        grid,
        grid.index().version(),
        lists,
        new int[] {1},
        new double[] {x},
        new double[] {y},
        new double[] {z},
        new double[] {radius},
        new long[] {except},
        matches,
        first,
        count,
        wrappedX,
        wrappedY,
        wrappedZ);
    check(count[0] != Matches.REFUSED);
    return new LaneNeighbors(
        grid.index(), solid, matches[0], first[0], count[0], wrappedX[0], wrappedY[0], wrappedZ[0]);
  }
}
