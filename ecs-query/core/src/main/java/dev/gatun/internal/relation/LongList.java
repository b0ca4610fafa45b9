package dev.gatun.internal.relation;

import java.util.Arrays;

/** A work list for one call. It is on the heap, since a despawn must work at the memory budget. */
final class LongList {
  private static final long[] EMPTY = {};
  private static final int WORTH_KEEPING = 4096;

  private long[] values = EMPTY;
  private int size;

  int size() {
    return size;
  }

  long get(int index) {
    return values[index];
  }

  void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size + Math.max(8, size / 2));
    }
    values[size++] = value;
  }

  long removeLast() {
    return values[--size];
  }

  void clear() {
    size = 0;
    if (values.length > WORTH_KEEPING) {
      values = EMPTY;
    }
  }

  long[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
