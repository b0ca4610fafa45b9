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
 * over a table reads it in order, and it is so empty that most misses end at the bucket.
 */
final class RowMap implements AutoCloseable {
  /** The most cells of a flat array for each row. */
  private static final int FLAT_CELLS = 32;

  /** The fewest buckets for each row. */
  private static final int BUCKETS = 4;

  private static final int GOLDEN_RATIO = 0x9E3779B9;

  /** A node is an index, and then the next row of its chain plus one. */
  private static final int NODE_BYTES = 2 * Integer.BYTES;

  /** Cells or buckets hold a row plus one. After the buckets comes a node for each row. */
  private final NativeBuffer cells;

  /** The cells while the map is flat, and else empty. */
  private MemorySegment flat = MemorySegment.NULL;

  /** The logarithm of the number of buckets, or zero while the map is flat. */
  private int bits;

  RowMap(Budget budget, String purpose) {
    this.cells = new NativeBuffer(budget, purpose);
  }

  /** Returns the least that a new map takes. */
  static long bytesFor(int rows, int indexLimit) {
    return isDense(rows, indexLimit)
        ? (long) indexLimit * Integer.BYTES
        : (long) (Integer.BYTES + NODE_BYTES / BUCKETS) << bitsFor(rows);
  }

  /** Returns the row, or -1. */
  int get(int index) {
    long offset = (long) index * Integer.BYTES;
    if (offset + Integer.BYTES <= flat.byteSize()) {
      return Segments.getInt(flat, offset) - 1;
    }
    return bits == 0 ? -1 : search(index);
  }

  /** Gives an index that has no row one that no index has. */
  void put(int index, int row) {
    if (bits == 0) {
      Segments.setInt(flat, (long) index * Integer.BYTES, row + 1);
    } else {
      chain(index, row);
    }
  }

  /** Takes away the row of an index that has one. */
  void remove(int index) {
    if (bits == 0) {
      Segments.setInt(flat, (long) index * Integer.BYTES, 0);
    } else {
      unchain(index);
    }
  }

  /** Gives an index that has a row another, which no index has. */
  void move(int index, int row) {
    if (bits != 0) {
      unchain(index);
    }
    put(index, row);
  }

  /** Returns whether it can take indexes below the limit. */
  boolean covers(int indexLimit) {
    return bits != 0 || (long) indexLimit * Integer.BYTES <= flat.byteSize();
  }

  /**
   * Makes room for so many rows in all. A failure changes nothing.
   *
   * @param indexLimit a bound on all indexes, those in the map included
   * @return whether it took another form, and so is now empty
   */
  boolean reserve(int rows, int indexLimit) {
    boolean dense = isDense(rows, indexLimit) || (bits == 0 && covers(indexLimit));
    int wanted = dense ? 0 : bitsFor(rows);
    cells.reserve(dense ? (long) indexLimit * Integer.BYTES : bytesFor(rows, indexLimit));
    flat = dense ? cells.memory() : MemorySegment.NULL;
    if (wanted == bits) {
      return false;
    }
    bits = wanted;
    cells.memory().fill((byte) 0);
    return true;
  }

  long byteSize() {
    return cells.byteSize();
  }

  /** Becomes the other map, which is left empty. */
  void adopt(RowMap other) {
    cells.adopt(other.cells);
    flat = other.flat;
    bits = other.bits;
    other.close();
  }

  @Override
  public void close() {
    cells.close();
    flat = MemorySegment.NULL;
    bits = 0;
  }

  private static boolean isDense(int rows, int indexLimit) {
    return indexLimit <= (long) rows * FLAT_CELLS;
  }

  private static int bitsFor(int rows) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(rows * BUCKETS - 1);
  }

  private int search(int index) {
    MemorySegment memory = cells.memory();
    int row = Segments.getInt(memory, bucketOf(index)) - 1;
    while (row >= 0) {
      long node = nodeOf(row);
      if (Segments.getInt(memory, node) == index) {
        break;
      }
      row = Segments.getInt(memory, node + Integer.BYTES) - 1;
    }
    return row;
  }

  private void chain(int index, int row) {
    long bucket = bucketOf(index);
    cells.setInt(nodeOf(row), index);
    cells.setInt(nodeOf(row) + Integer.BYTES, cells.getInt(bucket));
    cells.setInt(bucket, row + 1);
  }

  private void unchain(int index) {
    long link = bucketOf(index);
    long node = nodeOf(cells.getInt(link) - 1);
    while (cells.getInt(node) != index) {
      link = node + Integer.BYTES;
      node = nodeOf(cells.getInt(link) - 1);
    }
    cells.setInt(link, cells.getInt(node + Integer.BYTES));
  }

  /** The upper bits shift the lower by a scattered amount, so that strides do not pile up. */
  private long bucketOf(int index) {
    int shift = ((index >>> bits) * GOLDEN_RATIO) >>> -bits;
    return (long) ((index + shift) & ((1 << bits) - 1)) * Integer.BYTES;
  }

  private long nodeOf(int row) {
    return ((long) Integer.BYTES << bits) + (long) row * NODE_BYTES;
  }
}
