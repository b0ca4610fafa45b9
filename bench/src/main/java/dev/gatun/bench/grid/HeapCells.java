package dev.gatun.bench.grid;

import java.util.Arrays;

/** What one would write by hand for a known cube: a counting sort into {@code float} arrays. */
final class HeapCells {
  private final Points points;
  private final int side;
  private final int[] starts;
  private final int[] cells;
  private final int[] ids;
  private final float[] sorted;

  HeapCells(Points points) {
    this.points = points;
    side = points.side;
    starts = new int[side * side * side + 1];
    cells = new int[points.count];
    ids = new int[points.count];
    sorted = new float[4 * points.count];
    rebuild();
  }

  void rebuild() {
    Arrays.fill(starts, 0);
    for (int i = 0; i < points.count; i++) {
      int layer = (int) points.z[i];
      cells[i] = (layer * side + (int) points.y[i]) * side + (int) points.x[i];
      starts[cells[i]]++;
    }
    for (int cell = 1; cell < starts.length; cell++) {
      starts[cell] += starts[cell - 1];
    }
    for (int i = points.count - 1; i >= 0; i--) {
      int entry = --starts[cells[i]];
      ids[entry] = i;
      sorted[4 * entry] = points.x[i];
      sorted[4 * entry + 1] = points.y[i];
      sorted[4 * entry + 2] = points.z[i];
      sorted[4 * entry + 3] = points.mass[i];
    }
  }

  /** As {@link GridWorld#moment(double, double, double)}. */
  double moment(float x, float y, float z) {
    double sum = 0;
    for (int cellZ = below(z); cellZ <= above(z); cellZ++) {
      for (int cellY = below(y); cellY <= above(y); cellY++) {
        int row = (cellZ * side + cellY) * side;
        int end = starts[row + above(x) + 1];
        for (int entry = starts[row + below(x)]; entry < end; entry++) {
          float dx = sorted[4 * entry] - x;
          float dy = sorted[4 * entry + 1] - y;
          float dz = sorted[4 * entry + 2] - z;
          float squared = dx * dx + dy * dy + dz * dz;
          if (squared <= 1) {
            sum += sorted[4 * entry + 3] * squared;
          }
        }
      }
    }
    return sum;
  }

  private static int below(float coordinate) {
    return Math.max(0, (int) coordinate - 1);
  }

  private int above(float coordinate) {
    return Math.min(side - 1, (int) coordinate + 1);
  }
}
