package dev.gatun.spatial.grid;

import java.util.Arrays;

/**
 * The searches of a block of rows, prepared together in loops that the JIT vectorizes: the cells
 * that each reaches, and its centre and radius as the {@link VectorFilter} needs them.
 */
final class SearchSpheres {
  /**
   * Rounding a point and the centre to floats moves each by 2^-24 of its size, and the five steps
   * of a squared distance add as much of the radius each. This bounds both with room to spare.
   */
  private static final double ROUNDING = 0x1p-22;

  /** The square of a shorter float would lose digits. */
  private static final double SHORTEST = 1e-18;

  /** A wider box may have more rows of cells than the grid has entities. */
  private static final int WIDEST = 24;

  /** By axis: the wrapped centres. */
  final double[][] centres;

  final double[] radii;

  /** By axis: the centres as floats, from the buckets' origin. */
  final float[][] floats;

  /** By axis: the first and the last cell, if the grid is dense. */
  final int[][] firsts;

  final int[][] lasts;

  /**
   * Where a search reaches a box of cells across no seam: its first bucket, and otherwise a
   * negative number.
   */
  final int[] corners;

  /** A smaller squared distance in floats is surely within the radius. */
  final float[] inner;

  /** A larger one surely is not. */
  final float[] outer;

  /** How large the numbers are that get rounded. It is NaN if the centre is not finite. */
  private final double[] sizes;

  SearchSpheres(int rows) {
    centres = new double[3][rows];
    floats = new float[3][rows];
    firsts = new int[3][rows];
    lasts = new int[3][rows];
    radii = new double[rows];
    corners = new int[rows];
    inner = new float[rows];
    outer = new float[rows];
    sizes = new double[rows];
  }

  void prepare(CellIndex index, int rows, double[] x, double[] y, double[] z, double[] radius) {
    System.arraycopy(radius, 0, radii, 0, rows);
    Arrays.fill(sizes, 0, rows, 0);
    prepare(index.buckets, 0, rows, x);
    prepare(index.buckets, 1, rows, y);
    prepare(index.buckets, 2, rows, z);
    for (int row = 0; row < rows; row++) {
      double error = ROUNDING * (sizes[row] + 4 * radii[row]) + SHORTEST;
      double least = radii[row] - error;
      double most = radii[row] + error;
      inner[row] = (float) (least * Math.abs(least));
      outer[row] = (float) (most * most);
    }
    Arrays.fill(corners, 0, rows, index.buckets.isHashed() ? -1 : 0);
    for (int axis = 2; axis >= 0 && !index.buckets.isHashed(); axis--) {
      refineCorners(index.buckets.extent(axis).cells(), firsts[axis], lasts[axis], rows);
    }
  }

  boolean isFinite(int row) {
    return !Double.isNaN(sizes[row]);
  }

  private void prepare(Buckets buckets, int axis, int rows, double[] given) {
    AxisExtent extent = buckets.extent(axis);
    AxisBinning binning = extent.binning();
    double[] centre = centres[axis];
    System.arraycopy(given, 0, centre, 0, rows);
    binning.wrap(centre, rows);
    round(
        centre,
        buckets.origin(axis),
        binning.periodic() ? binning.period() : 0,
        floats[axis],
        rows);
    if (!buckets.isHashed()) {
      findEnds(extent, centre, radii, -1, firsts[axis], rows);
      findEnds(extent, centre, radii, 1, lasts[axis], rows);
    }
  }

  private void refineCorners(int cells, int[] first, int[] last, int rows) {
    for (int row = 0; row < rows; row++) {
      int signs =
          corners[row] | first[row] | (cells - 1 - last[row]) | (WIDEST + first[row] - last[row]);
      corners[row] = (corners[row] * cells + first[row]) | signs >> 31;
    }
  }

  /** A period counts towards the size, since moving to another image rounds too. */
  private void round(double[] centre, double origin, double period, float[] rounded, int rows) {
    for (int row = 0; row < rows; row++) {
      double distance = centre[row] - origin;
      rounded[row] = (float) distance;
      sizes[row] += Math.abs(distance) + 2 * period + 0 * centre[row];
    }
  }

  private static void findEnds(
      AxisExtent extent, double[] centre, double[] radii, double side, int[] ends, int rows) {
    for (int row = 0; row < rows; row++) {
      ends[row] = extent.placeOfEnd(centre[row] + side * extent.binning().reach(radii[row]));
    }
  }
}
