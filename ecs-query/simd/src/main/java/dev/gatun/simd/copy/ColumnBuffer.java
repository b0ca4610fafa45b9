package dev.gatun.simd.copy;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a block of one column to a heap array, and back. Interleaved columns are copied together,
 * as whole structs, and so those that a loop uses must have one type.
 *
 * <p>A loop's buffers of one type are parts of one array. The JIT then sees that they cannot
 * overlap, which lets it vectorize.
 */
final class ColumnBuffer {
  /** The most rows in a block. */
  static final int ROWS = 512;

  private static final int CACHE_LINE = 64;

  private static final List<ValueLayout> LAYOUTS =
      List.of(
          JAVA_BYTE,
          JAVA_SHORT_UNALIGNED,
          JAVA_CHAR_UNALIGNED,
          JAVA_INT_UNALIGNED,
          JAVA_LONG_UNALIGNED,
          JAVA_FLOAT_UNALIGNED,
          JAVA_DOUBLE_UNALIGNED);

  /** How many arrays a thread has: one for each layout. */
  static final int ARRAYS = LAYOUTS.size();

  /** Which of those it is in. */
  final int array;

  /** The elements from one row to the next. */
  final int step;

  /** Whether the loop has a setter for it. */
  boolean written;

  private final int start;
  private final Column first;
  private final ValueLayout layout;

  /**
   * Takes the type of the first column that needs it, and the room after the others, or else an
   * array of its own.
   */
  ColumnBuffer(Column first, Collection<ColumnBuffer> others, boolean alone) {
    int kind = 0;
    while (LAYOUTS.get(kind).carrier() != first.carrier()) {
      kind++;
    }
    int free = 0;
    for (ColumnBuffer other : others) {
      free = other.array == kind ? Math.max(free, other.end()) : free;
    }
    this.first = first;
    array = alone ? others.size() : kind;
    start = alone ? 0 : free;
    step = first.stride() / first.size();
    layout = LAYOUTS.get(kind);
  }

  /** Past a cache line, copying a struct would read memory that the method may never touch. */
  static boolean suits(Column column) {
    return column.stride() <= CACHE_LINE
        && column.stride() % column.size() == 0
        && column.place().offset() % column.size() == 0;
  }

  Class<?> carrier() {
    return first.carrier();
  }

  /** Returns where the first row's value of one of its columns is in the array. */
  int indexOf(Column column) {
    return start + column.place().offset() / column.size();
  }

  /** Returns how long its array must be. A gap keeps the next buffer out of its cache sets. */
  int end() {
    return start + ROWS * step + CACHE_LINE / first.size();
  }

  /** Returns where the first row of the cursor's chunk starts. */
  long start(@Nullable Object[] arguments, Object cursor) {
    return first.offsetOf(arguments, cursor, 0) - first.place().offset();
  }

  void load(Object[] arrays, MemorySegment memory, long column, int row, int rows) {
    long offset = column + (long) row * first.stride();
    MemorySegment.copy(memory, layout, offset, arrays[array], start, rows * step);
  }

  void store(Object[] arrays, MemorySegment memory, long column, int row, int rows) {
    long offset = column + (long) row * first.stride();
    MemorySegment.copy(arrays[array], start, memory, layout, offset, rows * step);
  }

  /** Copies a whole chunk's column to a place among the rows of many. */
  void loadAll(Object[] arrays, MemorySegment memory, long column, int place, int rows) {
    MemorySegment.copy(memory, layout, column, arrays[array], place * step, rows * step);
  }

  void storeAll(Object[] arrays, MemorySegment memory, long column, int place, int rows) {
    MemorySegment.copy(arrays[array], place * step, memory, layout, column, rows * step);
  }
}
