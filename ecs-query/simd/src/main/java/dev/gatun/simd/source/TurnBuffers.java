package dev.gatun.simd.source;

import java.lang.foreign.MemorySegment;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Heap copies of the columns that a {@link RowMethod} uses, for the rows of many chunks one after
 * another, with a loop that visits those in any order. A chunk's {@code first} is the place of its
 * first row among all.
 */
public interface TurnBuffers {
  /** Gives the place of each next row, or a negative number. Running it points the real views. */
  interface Order extends IntSupplier, Runnable {}

  /** Returns whether some views are not copied, and so must be pointed at each row. */
  boolean needsViews();

  /** Makes room for as many rows as the array of their entities has, or returns false. */
  boolean reserve(long[] entities, int chunks);

  /** Copies in the chunk that the cursor is at, which gets a number. */
  void load(@Nullable Object[] arguments, Object cursor, int chunk, int first, int rows);

  /** Copies back what the method may have written of a chunk. */
  void store(MemorySegment memory, int chunk, int first, int rows);

  /** Follows a write of four bytes, at an offset in a chunk, to a column that the method reads. */
  void mirror(int chunk, int first, int row, long offset, int value);

  /** Calls the method for each row that the order gives. */
  void run(@Nullable Object[] arguments, Object cursor, Order order) throws Exception;
}
