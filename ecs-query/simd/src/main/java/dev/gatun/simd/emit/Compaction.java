package dev.gatun.simd.emit;

import dev.gatun.simd.plan.Temp;

/**
 * Keeps the rows that are still in a loop at the front of their temps, so that each round costs
 * what they need and not what the whole block does. Afterwards it puts every row back.
 */
final class Compaction {
  /** What {@link #pack} returns once scalar code would be faster, even from the start. */
  static final int GIVE_UP = -1;

  /** A round with fewer rows costs about as much as this many rows do in scalar code. */
  private static final int FEW_ROWS = 8;

  private static final int PATIENCE = 1 << 14;

  private final Scratch scratch;
  private final int[] fronts = new int[Temp.BLOCK];
  private final int[] backs = new int[Temp.BLOCK];
  private int swaps;
  private long credit;

  Compaction(Scratch scratch) {
    this.scratch = scratch;
  }

  void start() {
    swaps = 0;
    credit = PATIENCE;
  }

  /**
   * Packs the temps if enough rows have left, and returns how many rows the next round takes.
   *
   * @param active one for each row that is still in the loop; it is among the temps
   */
  int pack(Temp[] temps, int[] active, int rows, int lanes) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      // The JIT vectorizes no bare sum.
      count += active[row] & 1;
    }
    credit += count < FEW_ROWS ? count - FEW_ROWS : count;
    if (credit < 0) {
      return GIVE_UP;
    }
    int needed = (count + lanes - 1) & -lanes;
    if (needed == 0 || 4 * needed > 3 * rows) {
      return rows;
    }
    int first = swaps;
    for (int back = needed; back < rows; back++) {
      backs[swaps] = back;
      swaps += active[back];
    }
    for (int front = 0, swap = first; swap < swaps; front++) {
      fronts[swap] = front;
      swap += 1 - active[front];
    }
    swap(temps, first, swaps, 1);
    return needed;
  }

  void unpack(Temp[] temps) {
    if (swaps > 0) {
      swap(temps, swaps - 1, -1, -1);
    }
  }

  private void swap(Temp[] temps, int from, int to, int step) {
    for (Temp temp : temps) {
      switch (temp.type()) {
        case LONG -> swap(scratch.longs[temp.index()], from, to, step);
        case FLOAT -> swap(scratch.floats[temp.index()], from, to, step);
        case DOUBLE -> swap(scratch.doubles[temp.index()], from, to, step);
        default -> swap(scratch.ints[temp.index()], from, to, step);
      }
    }
  }

  private void swap(int[] values, int from, int to, int step) {
    for (int i = from; i != to; i += step) {
      int value = values[fronts[i]];
      values[fronts[i]] = values[backs[i]];
      values[backs[i]] = value;
    }
  }

  private void swap(long[] values, int from, int to, int step) {
    for (int i = from; i != to; i += step) {
      long value = values[fronts[i]];
      values[fronts[i]] = values[backs[i]];
      values[backs[i]] = value;
    }
  }

  private void swap(float[] values, int from, int to, int step) {
    for (int i = from; i != to; i += step) {
      float value = values[fronts[i]];
      values[fronts[i]] = values[backs[i]];
      values[backs[i]] = value;
    }
  }

  private void swap(double[] values, int from, int to, int step) {
    for (int i = from; i != to; i += step) {
      double value = values[fronts[i]];
      values[fronts[i]] = values[backs[i]];
      values[backs[i]] = value;
    }
  }
}
