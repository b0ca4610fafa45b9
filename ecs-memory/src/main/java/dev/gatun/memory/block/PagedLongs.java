package dev.gatun.memory.block;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A zero-filled array of longs in native memory, which past its first page grows without moving.
 * The pages are so large that the list of them stays in the cache.
 */
public final class PagedLongs implements AutoCloseable {
  private static final int PAGE_BITS = 16;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final long PAGE_BYTES = (long) PAGE * Long.BYTES;
  private static final int SMALLEST = 32;

  private final Budget budget;
  private final String purpose;
  private final NativeBuffer firstPage;
  private final List<NativeBuffer> laterPages = new ArrayList<>();
  private MemorySegment[] pages = {MemorySegment.NULL};
  private long capacity;

  /** Allocates nothing yet. {@code purpose} completes "bytes for ..." in messages. */
  public PagedLongs(Budget budget, String purpose) {
    this.budget = budget;
    this.purpose = purpose;
    this.firstPage = new NativeBuffer(budget, purpose);
  }

  public long capacity() {
    return capacity;
  }

  public long get(int index) {
    return Segments.getLong(page(index), offset(index));
  }

  public void set(int index, long value) {
    Segments.setLong(page(index), offset(index), value);
  }

  /** Returns the memory of an element, for a loop that stays in it while {@link #isSamePage}. */
  public MemorySegment page(int index) {
    return pages[index >>> PAGE_BITS];
  }

  /** Returns where an element is in its page. */
  public static long offset(int index) {
    return (long) (index & (PAGE - 1)) * Long.BYTES;
  }

  public static boolean isSamePage(int index, int other) {
    return (index ^ other) >>> PAGE_BITS == 0;
  }

  /** Stores so many values, each one more than the last. */
  public void countUp(int from, long first, int count) {
    for (int done = 0; done < count; ) {
      int index = from + done;
      int run = Math.min(count - done, PAGE - (index & (PAGE - 1)));
      Segments.countUp(page(index), offset(index), first + done, run);
      done += run;
    }
  }

  /** Makes room for so many elements in all. A failure changes nothing. */
  public void reserve(int count) {
    if (count > capacity) {
      grow(count);
    }
  }

  /**
   * Frees its own memory and takes over that of an array of the same budget, which is left empty.
   */
  public void adopt(PagedLongs other) {
    close();
    firstPage.adopt(other.firstPage);
    laterPages.addAll(other.laterPages);
    pages = other.pages;
    capacity = other.capacity;
    other.laterPages.clear();
    other.close();
  }

  /** Frees the memory. The array is then empty, and may grow again. */
  @Override
  public void close() {
    firstPage.close();
    laterPages.forEach(NativeBuffer::close);
    laterPages.clear();
    pages = new MemorySegment[] {MemorySegment.NULL};
    capacity = 0;
  }

  private void grow(int count) {
    if (count <= PAGE) {
      long roomy =
          Math.min(Math.clamp(4 * capacity, SMALLEST, PAGE), budget.available() / Long.BYTES);
      growFirstPage(Math.max(count, roomy));
      return;
    }
    // Steps of a thirty-second keep the arenas few, as closing one pauses every thread.
    long affordable = Math.min(pages.length / 32, budget.available() / PAGE_BYTES);
    int added = (int) Math.max(Math.ceilDiv(count, PAGE) - pages.length, affordable);
    NativeBuffer buffer = new NativeBuffer(budget, purpose);
    buffer.reserveExactly(added * PAGE_BYTES);
    try {
      growFirstPage(PAGE);
    } catch (RuntimeException e) {
      buffer.close();
      throw e;
    }
    laterPages.add(buffer);
    int before = pages.length;
    pages = Arrays.copyOf(pages, before + added);
    for (int i = 0; i < added; i++) {
      pages[before + i] = buffer.memory().asSlice(i * PAGE_BYTES, PAGE_BYTES);
    }
    capacity = (long) pages.length * PAGE;
  }

  private void growFirstPage(long count) {
    firstPage.reserveExactly(count * Long.BYTES);
    pages[0] = firstPage.memory();
    capacity = Math.max(capacity, count);
  }
}
