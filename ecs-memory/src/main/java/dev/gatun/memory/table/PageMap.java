package dev.gatun.memory.table;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/**
 * Finds a sparse set's page of one slot by that slot, its key, in memory that grows with the pages.
 *
 * <p>While enough keys have a page, it is a flat array. Otherwise it is a hash table with chains.
 * Its hash leaves neighbouring keys in neighbouring buckets, so a loop over a table reads it in
 * order. A bucket with one page also holds the upper bits of its key, so nearly all hits and misses
 * take one read, as they do in the array.
 */
final class PageMap implements AutoCloseable {
  /** The most cells of a flat array for each page. */
  private static final int FLAT_CELLS = 32;

  /** The fewest buckets for each page. */
  private static final int BUCKETS = 4;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** A node is a key, and then the next page of its chain or -1. */
  private static final int NODE_BYTES = 2 * Integer.BYTES;

  /** Cells or buckets hold a page plus one. After the buckets comes a node for each page. */
  private final NativeBuffer cells;

  /** That of the cells, one load nearer. */
  private MemorySegment memory = MemorySegment.NULL;

  /** A power of two, or zero while the map is flat. */
  private int buckets;

  PageMap(Budget budget, String purpose) {
    this.cells = new NativeBuffer(budget, purpose);
  }

  /** Returns the page, or -1. Both forms share one read, which keeps it short enough to inline. */
  int get(int key) {
    long offset = buckets == 0 ? (long) key * Integer.BYTES : bucketOf(key);
    if (offset + Integer.BYTES > memory.byteSize()) {
      return -1;
    }
    int cell = Segments.getInt(memory, offset);
    if (buckets == 0) {
      return cell - 1;
    }
    int unmatched = cell ^ upperBits(key);
    if (unmatched < several()) {
      return unmatched - 1;
    }
    return (cell & several()) == 0 ? -1 : search(key, firstOf(cell));
  }

  /** Gives a key that has no page one that no key has. */
  void put(int key, int page) {
    if (buckets == 0) {
      Segments.setInt(memory, (long) key * Integer.BYTES, page + 1);
    } else {
      chain(key, page);
    }
  }

  /** Takes away the page of a key that has one. */
  void remove(int key) {
    if (buckets == 0) {
      Segments.setInt(memory, (long) key * Integer.BYTES, 0);
    } else {
      unchain(key);
    }
  }

  /** Returns whether it can take keys below the limit. */
  boolean covers(int keyLimit) {
    return buckets != 0 || (long) keyLimit * Integer.BYTES <= memory.byteSize();
  }

  /**
   * Makes room for so many pages in all. A failure changes nothing.
   *
   * @param keyLimit a bound on all keys, those in the map included
   * @return whether it took another form, and so is now empty
   */
  boolean reserve(int pages, int keyLimit) {
    boolean dense = keyLimit <= (long) pages * FLAT_CELLS || (buckets == 0 && covers(keyLimit));
    int wanted = dense ? 0 : bucketsFor(pages);
    long hashedBytes = (long) (Integer.BYTES + NODE_BYTES / BUCKETS) * wanted;
    cells.reserve(dense ? (long) keyLimit * Integer.BYTES : hashedBytes);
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

  @Override
  public void close() {
    cells.close();
    memory = MemorySegment.NULL;
    buckets = 0;
  }

  private static int bucketsFor(int pages) {
    return Integer.highestOneBit(pages * BUCKETS - 1) << 1;
  }

  private int search(int key, int first) {
    int page = first;
    while (page >= 0 && keyOf(page) != key) {
      page = nextOf(page);
    }
    return page;
  }

  private void chain(int key, int page) {
    long bucket = bucketOf(key);
    cells.setInt(nodeOf(page), key);
    setNext(page, firstOf(cells.getInt(bucket)));
    setFirst(bucket, page);
  }

  private void unchain(int key) {
    long bucket = bucketOf(key);
    int first = firstOf(cells.getInt(bucket));
    if (keyOf(first) == key) {
      first = nextOf(first);
    } else {
      int before = first;
      while (keyOf(nextOf(before)) != key) {
        before = nextOf(before);
      }
      setNext(before, nextOf(nextOf(before)));
    }
    setFirst(bucket, first);
  }

  private void setFirst(long bucket, int page) {
    int mark = page < 0 ? 0 : nextOf(page) < 0 ? upperBits(keyOf(page)) : several();
    cells.setInt(bucket, mark | (page + 1));
  }

  private int firstOf(int cell) {
    return (cell & (several() - 1)) - 1;
  }

  /** Returns the bit that marks a bucket with several pages. There are too few pages to need it. */
  private int several() {
    return buckets >>> 1;
  }

  /** Returns what tells the keys of one bucket apart. */
  private int upperBits(int key) {
    return key & -buckets;
  }

  private int keyOf(int page) {
    return cells.getInt(nodeOf(page));
  }

  private int nextOf(int page) {
    return cells.getInt(nodeOf(page) + Integer.BYTES);
  }

  private void setNext(int page, int next) {
    cells.setInt(nodeOf(page) + Integer.BYTES, next);
  }

  /** The upper bits shift the lower by a scattered amount, so that strides do not pile up. */
  private long bucketOf(int key) {
    int shift = (int) ((upperBits(key) * GOLDEN_RATIO) >>> Integer.SIZE);
    return (long) ((key + shift) & (buckets - 1)) * Integer.BYTES;
  }

  private long nodeOf(int page) {
    return (long) buckets * Integer.BYTES + (long) page * NODE_BYTES;
  }
}
