package dev.gatun.simd.copy;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Column;
import dev.gatun.simd.source.LookupView;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Finds the addresses for one move of a lookup before the loop, on the guess that the move is given
 * the values of a column. A loop that does nothing else takes half the instructions, and its cache
 * misses overlap. The move compares its entity with the one predicted, so a wrong guess costs only
 * time.
 *
 * @param number differs between the moves of one lookup
 */
record Prediction(LookupView view, int number, Column column) {
  /** The most rows that are predicted together. */
  static final int BLOCK = 512;

  /** Past the block's addresses is the region of the last {@link #endOfRegion}. */
  static final int LENGTH = BLOCK + 1;

  /** Returns the number of the locator's buffer that holds the entities. */
  int entities() {
    return 2 * number;
  }

  int addresses() {
    return 2 * number + 1;
  }

  /** Fills the buffers for some rows of a chunk. */
  void make(@Nullable Object[] arguments, Object cursor, MemorySegment memory, int from, int rows)
      throws Throwable {
    Object locator = locator(arguments);
    long[] entities = buffer(locator, entities());
    int stride = column.stride();
    long offset = column.offsetOf(arguments, cursor, from);
    if (column.isDense()) {
      MemorySegment.copy(memory, JAVA_LONG_UNALIGNED, offset, entities, 0, rows);
    } else {
      for (int row = 0; row < rows; row++) {
        entities[row] = Segments.getLong(memory, offset + (long) row * stride);
      }
    }
    view.engine().findAll().invokeExact(locator, entities, rows, buffer(locator, addresses()));
  }

  /** Returns where a run of the block's rows ends whose addresses are in one region or nowhere. */
  int endOfRegion(@Nullable Object[] arguments, int from, int to) throws Throwable {
    long[] addresses = buffer(locator(arguments), addresses());
    int row = from;
    while (row < to && addresses[row] < 0) {
      row++;
    }
    long region = row < to ? addresses[row] >> Integer.SIZE : 0;
    addresses[BLOCK] = region;
    for (; row < to; row++) {
      if (addresses[row] >> Integer.SIZE != region && addresses[row] >= 0) {
        break;
      }
    }
    return row;
  }

  private Object locator(@Nullable Object[] arguments) throws Throwable {
    return (Object) view.locator().invokeExact(arguments[view.index()]);
  }

  private long[] buffer(Object locator, int which) throws Throwable {
    return (long[]) view.engine().buffer().invokeExact(locator, which, LENGTH);
  }
}
