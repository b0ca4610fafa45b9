package dev.gatun.spatial.grid;

/**
 * Cuts one axis into numbered cells. A greater coordinate never has a smaller cell, which is all
 * that a search relies on.
 *
 * @param min where cell zero starts
 * @param max where a periodic axis wraps to {@code min}
 * @param density cells per unit of length
 * @param lowest the cell that also takes everything below it
 * @param highest the cell that also takes everything above it
 * @param period infinite unless the axis is periodic
 */
record AxisBinning(
    double min, double max, double density, long lowest, long highest, double period) {
  /** Leaves room to subtract any two cells. */
  private static final long FARTHEST = 1L << 60;

  /** Keeps a periodic cell much wider than the rounding of a coordinate. */
  private static final long MOST_PERIODIC_CELLS = 1L << 40;

  /** Covers the rounding of offsets and of their squares. */
  private static final double SLACK = 0x1p-48;

  /** The square of a shorter offset may round to zero. */
  private static final double SHORTEST = 1e-150;

  static AxisBinning open(double cellSize) {
    return new AxisBinning(0, 0, 1 / cellSize, -FARTHEST, FARTHEST, Double.POSITIVE_INFINITY);
  }

  static AxisBinning bounded(double cellSize, double min, double max) {
    long cells = Math.clamp((long) Math.ceil((max - min) / cellSize), 1, FARTHEST);
    return new AxisBinning(min, max, 1 / cellSize, 0, cells - 1, Double.POSITIVE_INFINITY);
  }

  /** Widens the cells until a whole number of them fills the period. */
  static AxisBinning periodic(double cellSize, double min, double max) {
    long cells = Math.clamp((long) ((max - min) / cellSize), 1, MOST_PERIODIC_CELLS);
    return new AxisBinning(min, max, cells / (max - min), 0, cells - 1, max - min);
  }

  /** Returns the same axis with each cell cut into some slices. */
  AxisBinning sliced(int slices) {
    long last = highest < FARTHEST / slices ? (highest + 1) * slices - 1 : FARTHEST;
    return new AxisBinning(min, max, density * slices, lowest, last, period);
  }

  static boolean isFinite(double x, double y, double z) {
    return 0 * x + 0 * y + 0 * z == 0;
  }

  boolean periodic() {
    return period != Double.POSITIVE_INFINITY;
  }

  /** Returns the image of a coordinate inside the period, or itself if it is not finite. */
  double wrap(double coordinate) {
    if (!periodic() || (coordinate >= min && coordinate < max) || !Double.isFinite(coordinate)) {
      return coordinate;
    }
    double rest = (coordinate - min) % period;
    double wrapped = rest < 0 ? max + rest : min + rest;
    return wrapped >= min && wrapped < max ? wrapped : min;
  }

  void wrap(double[] coordinates, int count) {
    if (periodic()) {
      for (int i = 0; i < count; i++) {
        coordinates[i] = wrap(coordinates[i]);
      }
    }
  }

  /** Returns the cell of a wrapped coordinate. */
  long cell(double coordinate) {
    long cell = (long) floor(coordinate);
    return cell < lowest ? lowest : cell > highest ? highest : cell;
  }

  /** Returns the cell that any coordinate would have on an endless axis. */
  double floor(double coordinate) {
    return Math.floor((coordinate - min) * density);
  }

  /** Returns how far a search must look so that rounding hides no cell. */
  double reach(double radius) {
    return radius * (1 + SLACK) + ((Math.abs(min) + Math.abs(max)) * SLACK + SHORTEST);
  }

  /** Returns the shortest way between two wrapped coordinates. */
  double offset(double from, double to) {
    double offset = to - from;
    double half = 0.5 * period;
    return offset > half ? offset - period : offset < -half ? offset + period : offset;
  }

  /** Returns the size of that {@link #offset}, with no branch to mispredict. */
  double distance(double from, double to) {
    double direct = Math.abs(to - from);
    // Doubles that are not negative compare as their bits do, and a NaN is then the largest.
    long shorter = Double.doubleToRawLongBits(direct);
    long gain = Double.doubleToRawLongBits(Math.abs(period - direct)) - shorter;
    return Double.longBitsToDouble(shorter + (gain & gain >> 63));
  }
}
