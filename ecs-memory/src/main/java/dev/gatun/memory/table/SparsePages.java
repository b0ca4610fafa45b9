package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link SparseSet}, in a fixed number of pages. A page serves consecutive entity
 * slots, so a row stays where it is whatever else comes and goes.
 *
 * <p>A row is one cell that starts with its entity. The list of pages is short enough to stay in
 * the cache, so finding a value, proving that it is the entity's and reading it take one miss.
 */
final class SparsePages implements AutoCloseable {
  /** Pages of 64 slots, whose rows share a word of {@link #occupied}. */
  static final int WIDE = 6;

  /** Pages of one slot, for values that lie far apart. */
  static final int SINGLE = 0;

  private static final int NO_PAGE = -1 << WIDE;
  private static final Object[] NO_OBJECTS = {};

  static final SparsePages NONE = new SparsePages(new Budget(0), "", WIDE, 0, 0);

  /** The logarithm of the slots in a page. */
  final int shift;

  final int pageCount;
  final int cellBytes;

  /** The first row of each wide page by its key, or a number that no slot makes a row. */
  private int[] firstRows = {};

  /** Finds single pages. */
  private final PageMap map;

  private final NativeBuffer buffer;
  private MemorySegment memory = MemorySegment.NULL;
  private long[] occupied = {};
  private @Nullable Object[] objects = NO_OBJECTS;
  private int linkBytes;

  /** A bound on the slots that it has room for. */
  private long slotLimit;

  private int pagesInUse;
  private int pagesEverUsed;

  /** A free page holds the complement of the next in place of its first entity. */
  private int firstFree = -1;

  /** Allocates nothing until {@link #open}. */
  SparsePages(Budget budget, String purpose, int shift, int pageCount, int cellBytes) {
    this.shift = shift;
    this.pageCount = pageCount;
    this.cellBytes = cellBytes;
    this.map = new PageMap(budget, purpose);
    this.buffer = new NativeBuffer(budget, purpose);
  }

  /** Returns how many pages the slots below a limit take. */
  static int pagesBelow(long limit, int shift) {
    return (int) Math.min(Integer.MAX_VALUE, (limit + (1L << shift) - 1) >>> shift);
  }

  /** Allocates, with so many bytes for each row after the cells. A failure leaves it closed. */
  void open(long limit, int bytesOfLink, boolean withObjects) {
    try {
      buffer.reserve((long) capacity() * (cellBytes + bytesOfLink));
      cover(limit);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    memory = buffer.memory();
    linkBytes = bytesOfLink;
    occupied = new long[Math.ceilDiv(capacity(), Long.SIZE)];
    objects = withObjects ? new Object[capacity()] : NO_OBJECTS;
  }

  int capacity() {
    return pageCount << shift;
  }

  int pagesInUse() {
    return pagesInUse;
  }

  long slotLimit() {
    return slotLimit;
  }

  long byteSize() {
    return buffer.byteSize() + map.byteSize() + (long) firstRows.length * Integer.BYTES;
  }

  MemorySegment memory() {
    return memory;
  }

  @Nullable Object[] objects() {
    return objects;
  }

  /** Returns how many rows can be added for any slots below the limit. */
  int room(long limit) {
    if (limit > slotLimit) {
      return 0;
    }
    return slotLimit <= capacity() ? Integer.MAX_VALUE : pageCount - pagesInUse;
  }

  /** Lets the map take the slots below a limit. A failure changes nothing. */
  void cover(long limit) {
    int keys = pagesBelow(limit, shift);
    if (shift == WIDE && keys > firstRows.length) {
      int known = firstRows.length;
      firstRows = Arrays.copyOf(firstRows, Math.max(keys, known + known / 2));
      Arrays.fill(firstRows, known, firstRows.length, NO_PAGE);
    } else if (shift == SINGLE && !map.covers(keys) && map.reserve(pageCount, keys)) {
      for (int row = next(0); row >= 0; row = next(row + 1)) {
        map.put(Entities.index(entity(row)), row);
      }
    }
    slotLimit = Math.max(slotLimit, (long) keys << shift);
  }

  long entity(int row) {
    return Segments.getLong(memory, (long) row * cellBytes);
  }

  /** Returns where the bytes of a row are that lie after the cells. */
  long linkOf(int row) {
    return (long) capacity() * cellBytes + (long) row * linkBytes;
  }

  /** Returns the row of a slot, which may be empty, or a negative number if it has no page. */
  int rowAt(int slot) {
    int key = slot >>> WIDE;
    if (key < firstRows.length) {
      return firstRows[key] | (slot & ~NO_PAGE);
    }
    return shift == WIDE ? -1 : map.get(slot);
  }

  boolean isOccupied(int row) {
    return (occupied[row >>> WIDE] & 1L << row) != 0;
  }

  /** Returns the first occupied row from this one on, or -1. */
  int next(int from) {
    int words = pagesBelow((long) pagesEverUsed << shift, WIDE);
    for (int word = from >>> WIDE; word < words; word++, from = 0) {
      long bits = occupied[word] & -1L << from;
      if (bits != 0) {
        return word << WIDE | Long.numberOfTrailingZeros(bits);
      }
    }
    return -1;
  }

  /** Returns the first empty row after an occupied one. */
  int endOfRun(int from) {
    for (int word = from >>> WIDE; word < occupied.length; word++, from = 0) {
      long bits = ~occupied[word] & -1L << from;
      if (bits != 0) {
        return word << WIDE | Long.numberOfTrailingZeros(bits);
      }
    }
    return capacity();
  }

  /** Returns the row of a slot, and takes a page for it if need be. There must be room. */
  int claim(int slot) {
    int row = rowAt(slot);
    return row >= 0 ? row : take(slot >>> shift) << shift | (slot & ~(-1 << shift));
  }

  void occupy(int row, long entity) {
    occupied[row >>> WIDE] |= 1L << row;
    Segments.setLong(memory, (long) row * cellBytes, entity);
  }

  void remove(int row, long entity) {
    long others = occupied[row >>> WIDE] & ~(1L << row);
    occupied[row >>> WIDE] = others;
    Segments.setLong(memory, (long) row * cellBytes, Entities.NONE);
    if (objects.length > 0) {
      objects[row] = null;
    }
    if (shift == SINGLE || others == 0) {
      free(row >>> shift, Entities.index(entity) >>> shift);
    }
  }

  /** Returns how many wide pages the rows would take. */
  int widePagesInUse() {
    if (shift == WIDE) {
      return pagesInUse;
    }
    BitSet pages = new BitSet();
    for (int row = next(0); row >= 0; row = next(row + 1)) {
      pages.set(Entities.index(entity(row)) >>> WIDE);
    }
    return pages.cardinality();
  }

  /** Copies all rows of another into this, which is empty and has room. */
  void copyFrom(SparsePages other) {
    int rows = 1 << Math.min(shift, other.shift);
    for (int row = other.next(0); row >= 0; row = other.next((row & -rows) + rows)) {
      int from = row & -rows;
      int to = claim(Entities.index(other.entity(row))) & -rows;
      occupied[to >>> WIDE] |= rows == 1 ? 1L << to : other.occupied[from >>> WIDE];
      long cell = cellBytes;
      MemorySegment.copy(other.memory, from * cell, memory, to * cell, rows * cell);
      if (linkBytes > 0) {
        long bytes = (long) rows * linkBytes;
        MemorySegment.copy(other.memory, other.linkOf(from), memory, linkOf(to), bytes);
      }
      if (objects.length > 0) {
        System.arraycopy(other.objects, from, objects, to, rows);
      }
    }
  }

  @Override
  public void close() {
    map.close();
    buffer.close();
  }

  private int take(int key) {
    int page = firstFree;
    if (page < 0) {
      page = pagesEverUsed++;
    } else {
      firstFree = ~(int) entity(page << shift);
      Segments.setLong(memory, ((long) page << shift) * cellBytes, Entities.NONE);
    }
    pagesInUse++;
    if (shift == WIDE) {
      firstRows[key] = page << WIDE;
    } else {
      map.put(key, page);
    }
    return page;
  }

  private void free(int page, int key) {
    if (shift == WIDE) {
      firstRows[key] = NO_PAGE;
    } else {
      map.remove(key);
    }
    Segments.setLong(memory, ((long) page << shift) * cellBytes, ~firstFree);
    firstFree = page;
    pagesInUse--;
  }
}
