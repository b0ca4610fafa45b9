package dev.gatun.bench.interaction.lookup;

import java.util.SplittableRandom;

/**
 * {@link Heat} as a stencil over two arrays. It knows where a cell's neighbours are, and stores no
 * links.
 */
final class HeatArrays {
  static final float SHARE = 0.2f;

  final int side;

  private float[] now;
  private float[] next;

  /** Makes the square that comes nearest to so many cells. */
  HeatArrays(int cells) {
    side = Math.max(2, (int) Math.round(Math.sqrt(cells)));
    now = new float[side * side];
    next = new float[now.length];
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < now.length; i++) {
      now[i] = random.nextFloat(1, 100);
    }
  }

  void step() {
    float[] from = now;
    float[] to = next;
    int last = side - 1;
    for (int row = 0; row < from.length; row += side) {
      int north = (row == 0 ? from.length : row) - side;
      int south = row + side == from.length ? 0 : row + side;
      to[row] = mean(from, row, row + last, row + 1, north, south);
      for (int x = 1; x < last; x++) {
        to[row + x] = mean(from, row + x, row + x - 1, row + x + 1, north + x, south + x);
      }
      to[row + last] = mean(from, row + last, row + last - 1, row, north + last, south + last);
    }
    now = to;
    next = from;
  }

  float degrees(int cell) {
    return now[cell];
  }

  private static float mean(float[] all, int own, int west, int east, int north, int south) {
    return SHARE * (all[own] + all[west] + all[east] + all[north] + all[south]);
  }
}
