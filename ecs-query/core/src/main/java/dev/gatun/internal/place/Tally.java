package dev.gatun.internal.place;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** How many entities each cell has. As an operator, it counts those in a run of cells. */
sealed interface Tally extends IntBinaryOperator {
  static Tally of(int cells, int capacity) {
    return capacity == 1 ? new Bits(cells) : new Counts(cells);
  }

  int get(int cell);

  void add(int cell, int change);

  void clear();

  /** For any number to a cell. */
  final class Counts implements Tally {
    private final int[] counts;

    Counts(int cells) {
      counts = new int[cells];
    }

    @Override
    public int get(int cell) {
      return counts[cell];
    }

    @Override
    public void add(int cell, int change) {
      counts[cell] += change;
    }

    @Override
    public int applyAsInt(int from, int to) {
      int sum = 0;
      for (int cell = from; cell < to; cell++) {
        sum += counts[cell];
      }
      return sum;
    }

    @Override
    public void clear() {
      Arrays.fill(counts, 0);
    }
  }

  /** For one to a cell, where a run takes one load. */
  final class Bits implements Tally {
    private static final VarHandle WORD =
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** So many bits of a word are left, wherever in a byte they start. */
    private static final int LONGEST = 56;

    private final byte[] bits;

    Bits(int cells) {
      bits = new byte[cells / Byte.SIZE + Long.BYTES];
    }

    @Override
    public int get(int cell) {
      return bits[cell >> 3] >> (cell & 7) & 1;
    }

    @Override
    public void add(int cell, int change) {
      bits[cell >> 3] ^= (byte) (1 << (cell & 7));
    }

    @Override
    public int applyAsInt(int from, int to) {
      int sum = 0;
      for (; to - from > LONGEST; from += LONGEST) {
        sum += count(from, LONGEST);
      }
      return sum + count(from, to - from);
    }

    @Override
    public void clear() {
      Arrays.fill(bits, (byte) 0);
    }

    private int count(int from, int length) {
      return Long.bitCount((long) WORD.get(bits, from >> 3) >>> (from & 7) & ((1L << length) - 1));
    }
  }
}
