package dev.gatun.spi;

import dev.gatun.space.Space;

/**
 * Interpolates a lattice's field linearly between the centres of its cells, for generated views. It
 * is plain arithmetic, so lanes give the same bits.
 */
public final class Interpolation {
  private Interpolation() {}

  /** Interpolates floats in the first plane. */
  public static float ofFloats(Cells cells, int column, float x, float y) {
    return inPlane(cells, column, x - 0.5f, y - 0.5f, 0);
  }

  /** Interpolates floats in three dimensions. */
  public static float ofFloats(Cells cells, int column, float x, float y, float z) {
    float w = z - 0.5f;
    int k = floor(w);
    return mix(
        inPlane(cells, column, x - 0.5f, y - 0.5f, planeOf(cells, k)),
        inPlane(cells, column, x - 0.5f, y - 0.5f, planeOf(cells, k + 1)),
        w - (float) k);
  }

  /** Interpolates doubles in the first plane. */
  public static double ofDoubles(Cells cells, int column, double x, double y) {
    return inPlane(cells, column, x - 0.5, y - 0.5, 0);
  }

  /** Interpolates doubles in three dimensions. */
  public static double ofDoubles(Cells cells, int column, double x, double y, double z) {
    double w = z - 0.5;
    int k = floor(w);
    return mix(
        inPlane(cells, column, x - 0.5, y - 0.5, planeOf(cells, k)),
        inPlane(cells, column, x - 0.5, y - 0.5, planeOf(cells, k + 1)),
        w - k);
  }

  private static float inPlane(Cells cells, int column, float u, float v, int plane) {
    Space space = Cells.spaceOf(cells);
    int i = floor(u);
    int j = floor(v);
    float along = u - (float) i;
    return mix(
        mix(
            Cells.getFloat(cells, column, plane + space.nearest(i, j)),
            Cells.getFloat(cells, column, plane + space.nearest(i + 1, j)),
            along),
        mix(
            Cells.getFloat(cells, column, plane + space.nearest(i, j + 1)),
            Cells.getFloat(cells, column, plane + space.nearest(i + 1, j + 1)),
            along),
        v - (float) j);
  }

  private static double inPlane(Cells cells, int column, double u, double v, int plane) {
    Space space = Cells.spaceOf(cells);
    int i = floor(u);
    int j = floor(v);
    return mix(
        mix(
            Cells.getDouble(cells, column, plane + space.nearest(i, j)),
            Cells.getDouble(cells, column, plane + space.nearest(i + 1, j)),
            u - i),
        mix(
            Cells.getDouble(cells, column, plane + space.nearest(i, j + 1)),
            Cells.getDouble(cells, column, plane + space.nearest(i + 1, j + 1)),
            u - i),
        v - j);
  }

  private static int planeOf(Cells cells, int z) {
    return Cells.spaceOf(cells).nearest(0, 0, z);
  }

  private static float mix(float a, float b, float share) {
    return a + (b - a) * share;
  }

  private static double mix(double a, double b, double share) {
    return a + (b - a) * share;
  }

  /** Stays where one more does not overflow, and so on the same side of a wall. */
  private static int floor(float value) {
    int whole = Math.max(-Space.MAX_CELLS, Math.min((int) value, Space.MAX_CELLS));
    return value < (float) whole ? whole - 1 : whole;
  }

  private static int floor(double value) {
    int whole = Math.max(-Space.MAX_CELLS, Math.min((int) value, Space.MAX_CELLS));
    return value < whole ? whole - 1 : whole;
  }
}
