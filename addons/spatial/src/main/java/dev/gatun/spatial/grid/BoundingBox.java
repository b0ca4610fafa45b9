package dev.gatun.spatial.grid;

/** Finds the box around all finite coordinates. Each slice of rows has a box of its own. */
final class BoundingBox {
  private static final int NUMBERS = 6;

  private final double[] ofSlices = new double[SourceRows.MOST_SLICES * NUMBERS];
  private final double[] corners = new double[NUMBERS];
  private int slices;
  private boolean allFinite;

  void reset(int sliceCount) {
    slices = sliceCount;
    allFinite = true;
    for (int i = 0; i < slices * NUMBERS; i++) {
      ofSlices[i] = i % NUMBERS < 3 ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    }
  }

  /** Takes the bits of floats, unless one of them is not finite. */
  boolean includeFloats(int slice, int axis, int[] bits, int count) {
    int least = Integer.MAX_VALUE;
    int greatest = Integer.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, ordered(bits[i]));
      greatest = Math.max(greatest, ordered(bits[i]));
    }
    return widen(
        slice, axis, Float.intBitsToFloat(ordered(least)), Float.intBitsToFloat(ordered(greatest)));
  }

  void include(int slice, int axis, double[] coordinates, int count) {
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      long key = ordered(Double.doubleToRawLongBits(coordinates[i]));
      least = Math.min(least, key);
      greatest = Math.max(greatest, key);
    }
    if (!widen(
        slice,
        axis,
        Double.longBitsToDouble(ordered(least)),
        Double.longBitsToDouble(ordered(greatest)))) {
      allFinite = false;
      for (int i = 0; i < count; i++) {
        var _ = widen(slice, axis, coordinates[i], coordinates[i]);
      }
    }
  }

  /** Returns whether every coordinate that it was shown is finite. */
  boolean allFinite() {
    return allFinite;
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

  private boolean widen(int slice, int axis, double least, double greatest) {
    if (!Double.isFinite(least) || !Double.isFinite(greatest)) {
      return false;
    }
    int at = slice * NUMBERS + axis;
    ofSlices[at] = Math.min(ofSlices[at], least);
    ofSlices[at + 3] = Math.max(ofSlices[at + 3], greatest);
    return true;
  }

  /**
   * Turns a float's bits into an integer of the same order, or back, with NaNs at the ends. The JIT
   * finds the least of integers five times as fast.
   */
  private static int ordered(int bits) {
    return bits ^ ((bits >> (Integer.SIZE - 1)) >>> 1);
  }

  private static long ordered(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
  }
}
