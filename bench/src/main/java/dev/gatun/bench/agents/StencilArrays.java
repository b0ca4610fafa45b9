package dev.gatun.bench.agents;

/**
 * A five-point stencil on a torus. The JIT vectorizes a loop only if all its arrays have one index,
 * so each row and its neighbours are copied to arrays of their own, and the row is replaced in
 * place.
 */
final class StencilArrays {
  final float[] cells;
  private final int side;
  private final float weight;
  private final float least;
  private final float[] left;
  private final float[] right;
  private final float[] result;
  private final float[] first;
  private float[] above;
  private float[] row;
  private float[] below;

  /** A cell becomes the sum of five times the weight, or zero if that is below the least value. */
  StencilArrays(float[] cells, int side, float weight, float least) {
    this.cells = cells;
    this.side = side;
    this.weight = weight;
    this.least = least;
    this.left = new float[side];
    this.right = new float[side];
    this.result = new float[side];
    this.first = new float[side];
    this.above = new float[side];
    this.row = new float[side];
    this.below = new float[side];
  }

  void step() {
    int last = side - 1;
    System.arraycopy(cells, 0, first, 0, side);
    System.arraycopy(cells, 0, row, 0, side);
    System.arraycopy(cells, last * side, above, 0, side);
    for (int y = 0; y < side; y++) {
      System.arraycopy(y == last ? first : cells, y == last ? 0 : (y + 1) * side, below, 0, side);
      System.arraycopy(row, 0, left, 1, last);
      System.arraycopy(row, 1, right, 0, last);
      left[0] = row[last];
      right[last] = row[0];
      blur(left, right, above, below, row, result);
      for (int x = 0; least > 0 && x < side; x++) {
        result[x] = result[x] < least ? 0 : result[x];
      }
      System.arraycopy(result, 0, cells, y * side, side);
      float[] done = above;
      above = row;
      row = below;
      below = done;
    }
  }

  private void blur(
      float[] west, float[] east, float[] north, float[] south, float[] own, float[] into) {
    float share = weight;
    for (int x = 0; x < into.length; x++) {
      into[x] = (west[x] + east[x] + north[x] + south[x] + own[x]) * share;
    }
  }
}
