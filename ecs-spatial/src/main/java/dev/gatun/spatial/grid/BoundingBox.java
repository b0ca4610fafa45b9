package dev.gatun.spatial.grid;

/** Finds the box around all finite positions. Each slice of rows has a box of its own. */
final class BoundingBox {
  private static final int NUMBERS = 6;

  private final double[] ofSlices = new double[Source.MOST_SLICES * NUMBERS];
  private final double[] corners = new double[NUMBERS];
  private int slices;

  void reset(int sliceCount) {
    slices = sliceCount;
    for (int i = 0; i < slices * NUMBERS; i++) {
      ofSlices[i] = i % NUMBERS < 3 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
  }

  void include(int slice, RowBatch rows) {
    int at = slice * NUMBERS;
    for (int row = 0; row < rows.size(); row++) {
      if (rows.isFinite(row)) {
        widen(at, rows.x[row]);
        widen(at + 1, rows.y[row]);
        widen(at + 2, rows.z[row]);
      }
    }
  }

  /** Returns the least x, y and z, then the greatest. With no position, all are zero. */
  double[] corners() {
    for (int axis = 0; axis < 3; axis++) {
      double least = Double.POSITIVE_INFINITY;
      double greatest = Double.NEGATIVE_INFINITY;
      for (int slice = 0; slice < slices; slice++) {
        least = Math.min(least, ofSlices[slice * NUMBERS + axis]);
        greatest = Math.max(greatest, ofSlices[slice * NUMBERS + axis + 3]);
      }
      corners[axis] = least <= greatest ? least : 0;
      corners[axis + 3] = least <= greatest ? greatest : 0;
    }
    return corners;
  }

  /** Writes rarely, so that neighbouring slices do not fight over a cache line. */
  private void widen(int at, double coordinate) {
    if (coordinate < ofSlices[at]) {
      ofSlices[at] = coordinate;
    }
    if (coordinate > ofSlices[at + 3]) {
      ofSlices[at + 3] = coordinate;
    }
  }
}
