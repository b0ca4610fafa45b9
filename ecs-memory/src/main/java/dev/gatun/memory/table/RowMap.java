package dev.gatun.memory.table;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/**
 * Finds the row of a sparse set by an entity's index, in memory that grows with the rows.
 *
 * <p>While enough of the world's entities have a row, it is a flat array by index. Otherwise it is
 * a hash table with chains. Its hash leaves neighbouring indexes in neighbouring buckets, so a loop
 * over a table reads it in order. A bucket with one row also holds the upper bits of its index, so
 * nearly all hits and misses take one read, as they do in the array.
 */
final class RowMap implements AutoCloseable {
  /** The most cells of a flat array for each row. */
  private static final int FLAT_CELLS = 32;

  /** The fewest buckets for each row. */
  private static final int BUCKETS = 4;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** A node is an index, and then the next row of its chain or -1. */
  private static final int NODE_BYTES = 2 * Integer.BYTES;

  /** Cells or buckets hold a row plus one. After the buckets comes a node for each row. */
  private final NativeBuffer cells;

  /** That of the cells, one load nearer. */
  private MemorySegment memory = MemorySegment.NULL;

  /** A power of two, or zero while the map is flat. */
  private int buckets;

  RowMap(Budget budget, String purpose) {
    this.cells = new NativeBuffer(budget, purpose);
  }

  /** Returns the least that a new map takes. */
  static long bytesFor(int rows, int indexLimit) {
    return isDense(rows, indexLimit)
        ? (long) indexLimit * Integer.BYTES
        : (long) (Integer.BYTES + NODE_BYTES / BUCKETS) * bucketsFor(rows);
  }

  /** Returns the row, or -1. Both forms share one read, which keeps it short enough to inline. */
  int get(int index) {
    long offset = buckets == 0 ? (long) index * Integer.BYTES : bucketOf(index);
    if (offset + Integer.BYTES > memory.byteSize()) {
      return -1;
    }
    int cell = Segments.getInt(memory, offset);
    if (buckets == 0) {
      return cell - 1;
    }
    int unmatched = cell ^ upperBits(index);
    if (unmatched < several()) {
      return unmatched - 1;
    }
    return (cell & several()) == 0 ? -1 : search(index, firstOf(cell));
  }

  /** Gives an index that has no row one that no index has. */
  void put(int index, int row) {
    if (buckets == 0) {
      Segments.setInt(memory, (long) index * Integer.BYTES, row + 1);
    } else {
      chain(index, row);
    }
  }

  /** Takes away the row of an index that has one. */
  void remove(int index) {
    if (buckets == 0) {
      Segments.setInt(memory, (long) index * Integer.BYTES, 0);
    } else {
      unchain(index);
    }
  }

  /** Gives an index that has a row another, which no index has. */
  void move(int index, int row) {
    if (buckets != 0) {
      unchain(index);
    }
    put(index, row);
  }

  /** Returns whether it can take indexes below the limit. */
  boolean covers(int indexLimit) {
    return buckets != 0 || (long) indexLimit * Integer.BYTES <= memory.byteSize();
  }

  /**
   * Makes room for so many rows in all. A failure changes nothing.
   *
   * @param indexLimit a bound on all indexes, those in the map included
   * @return whether it took another form, and so is now empty
   */
  boolean reserve(int rows, int indexLimit) {
    boolean dense = isDense(rows, indexLimit) || (buckets == 0 && covers(indexLimit));
    int wanted = dense ? 0 : bucketsFor(rows);
    cells.reserve(dense ? (long) indexLimit * Integer.BYTES : bytesFor(rows, indexLimit));
    memory = cells.memory();
    if (wanted == buckets) {
      return false;
    }
    buckets = wanted;
    memory.fill((byte) 0);
    return true;
  }

  long byteSize() {
    return cells.byteSize();
  }

  /** Becomes the other map, which is left empty. */
  void adopt(RowMap other) {
    cells.adopt(other.cells);
    memory = other.memory;
    buckets = other.buckets;
    other.close();
  }

  @Override
  public void close() {
    cells.close();
    memory = MemorySegment.NULL;
    buckets = 0;
  }

  private static boolean isDense(int rows, int indexLimit) {
    return indexLimit <= (long) rows * FLAT_CELLS;
  }

  private static int bucketsFor(int rows) {
    return Integer.highestOneBit(rows * BUCKETS - 1) << 1;
  }

  private int search(int index, int first) {
    int row = first;
    while (row >= 0 && indexOf(row) != index) {
      row = nextOf(row);
    }
    return row;
  }

  private void chain(int index, int row) {
    long bucket = bucketOf(index);
    cells.setInt(nodeOf(row), index);
    setNext(row, firstOf(cells.getInt(bucket)));
    setFirst(bucket, row);
  }

  private void unchain(int index) {
    long bucket = bucketOf(index);
    int first = firstOf(cells.getInt(bucket));
    if (indexOf(first) == index) {
      first = nextOf(first);
    } else {
      int before = first;
      while (indexOf(nextOf(before)) != index) {
        before = nextOf(before);
      }
      setNext(before, nextOf(nextOf(before)));
    }
    setFirst(bucket, first);
  }

  private void setFirst(long bucket, int row) {
    int mark = row < 0 ? 0 : nextOf(row) < 0 ? upperBits(indexOf(row)) : several();
    cells.setInt(bucket, mark | (row + 1));
  }

  private int firstOf(int cell) {
    return (cell & (several() - 1)) - 1;
  }

  /** Returns the bit that marks a bucket with several rows. There are too few rows to need it. */
  private int several() {
    return buckets >>> 1;
  }

  /** Returns what tells the indexes of one bucket apart. */
  private int upperBits(int index) {
    return index & -buckets;
  }

  private int indexOf(int row) {
    return cells.getInt(nodeOf(row));
  }

  private int nextOf(int row) {
    return cells.getInt(nodeOf(row) + Integer.BYTES);
  }

  private void setNext(int row, int next) {
    cells.setInt(nodeOf(row) + Integer.BYTES, next);
  }

  /** The upper bits shift the lower by a scattered amount, so that strides do not pile up. */
  private long bucketOf(int index) {
    int shift = (int) ((upperBits(index) * GOLDEN_RATIO) >>> Integer.SIZE);
    return (long) ((index + shift) & (buckets - 1)) * Integer.BYTES;
  }

  private long nodeOf(int row) {
    return (long) buckets * Integer.BYTES + (long) row * NODE_BYTES;
  }
}
