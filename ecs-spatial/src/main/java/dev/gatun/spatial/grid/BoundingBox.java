package dev.gatun.spatial.grid;

/** Finds the box around all finite coordinates. Each slice of rows has a box of its own. */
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

  void include(int slice, int axis, double[] coordinates, int count) {
    int at = slice * NUMBERS + axis;
    double least = ofSlices[at];
    double greatest = ofSlices[at + 3];
    // The JIT vectorizes this loop. Few batches need the other.
    for (int i = 0; i < count; i++) {
      least = Math.min(least, coordinates[i]);
      greatest = Math.max(greatest, coordinates[i]);
    }
    if (!Double.isFinite(least) || !Double.isFinite(greatest)) {
      least = ofSlices[at];
      greatest = ofSlices[at + 3];
      for (int i = 0; i < count; i++) {
        if (Double.isFinite(coordinates[i])) {
          least = Math.min(least, coordinates[i]);
          greatest = Math.max(greatest, coordinates[i]);
        }
      }
    }
    ofSlices[at] = least;
    ofSlices[at + 3] = greatest;
  }

  /** Returns the least x, y and z, then the greatest. With no coordinate, an axis has zeros. */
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
}
