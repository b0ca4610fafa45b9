package dev.gatun.memory.table;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Where the values of one component are, in flat arrays, so that a lookup follows no chain of
 * objects. The values lie in regions: a chunk each, or one for a sparse set or a copy.
 *
 * <p>An address is a region in the upper half of a {@code long} and a row in the lower. A negative
 * one means that there is no value. The arrays are replaced when they grow; never change them.
 */
public final class Directory {
  /** No address. Adding a row to it gives none either. */
  public static final long ABSENT = Long.MIN_VALUE;

  private final int columns;
  private long[] firstRows = {};
  private MemorySegment[] memories = {MemorySegment.NULL};
  private long[] starts;

  public Directory(ColumnGroup group) {
    columns = group.columnCount();
    starts = new long[columns];
  }

  public static int region(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  public static int row(long address) {
    return (int) address;
  }

  public int columns() {
    return columns;
  }

  /** Returns, by chunk number, the address of the chunk's first row. */
  public long[] firstRows() {
    return firstRows;
  }

  /** Returns the memory of each region. */
  public MemorySegment[] memories() {
    return memories;
  }

  /** Returns where columns start in their memory: those of region 0, then of 1, and so on. */
  public long[] starts() {
    return starts;
  }

  /** Makes this the only region. Its columns start at {@code offsets[first]} and onwards. */
  public void setOnlyRegion(MemorySegment memory, long[] offsets, int first) {
    memories[0] = memory;
    System.arraycopy(offsets, first, starts, 0, columns);
  }

  /** Says that no chunk with a number below the limit has values. */
  public void clearChunks(int numberLimit) {
    if (firstRows.length < numberLimit) {
      firstRows = new long[numberLimit];
    }
    Arrays.fill(firstRows, ABSENT);
  }

  /** Says where in the only region a chunk's rows begin. */
  public void placeChunk(int number, int firstRow) {
    firstRows[number] = firstRow;
  }

  /** Makes a chunk the region with its number. */
  void add(TableChunk chunk, int place) {
    int number = chunk.number();
    if (number >= memories.length) {
      int known = memories.length;
      memories = Arrays.copyOf(memories, firstRows.length);
      Arrays.fill(memories, known, memories.length, MemorySegment.NULL);
      starts = Arrays.copyOf(starts, Math.multiplyExact(memories.length, columns));
    }
    firstRows[number] = (long) number << Integer.SIZE;
    memories[number] = chunk.memory();
    System.arraycopy(
        chunk.offsets(), chunk.table().firstColumn(place), starts, number * columns, columns);
  }

  void remove(int number) {
    if (firstRows[number] != ABSENT) {
      firstRows[number] = ABSENT;
      memories[number] = MemorySegment.NULL;
    }
  }

  void reserveChunks(int numberLimit) {
    int known = firstRows.length;
    if (known < numberLimit) {
      firstRows = Arrays.copyOf(firstRows, numberLimit);
      Arrays.fill(firstRows, known, numberLimit, ABSENT);
    }
  }
}
