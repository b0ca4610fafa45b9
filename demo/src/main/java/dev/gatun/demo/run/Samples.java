package dev.gatun.demo.run;

import java.util.Arrays;

/**
 * One measurement per frame, in fixed memory however long the run is. Past the capacity, the median
 * is that of evenly spaced frames.
 */
final class Samples {
  static final int CAPACITY = 1 << 16;

  private final long[] kept = new long[CAPACITY];
  private int size;
  private long seen;
  private long spacing = 1;
  private long max;

  void add(long value) {
    max = Math.max(max, value);
    if (seen++ % spacing != 0) {
      return;
    }
    kept[size++] = value;
    if (size == CAPACITY) {
      size /= 2;
      spacing *= 2;
      for (int i = 0; i < size; i++) {
        kept[i] = kept[2 * i];
      }
    }
  }

  /** Returns the lower middle value, or 0 when there is none. */
  long median() {
    long[] sorted = Arrays.copyOf(kept, size);
    Arrays.sort(sorted);
    return size == 0 ? 0 : sorted[(size - 1) / 2];
  }

  long max() {
    return max;
  }
}
