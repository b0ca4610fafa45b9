package dev.gatun.memory.block;

import java.lang.foreign.MemorySegment;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one arena of a world's first small blocks, since closing a shared arena pauses every thread.
 * A block that is given up stays until the world closes and is never reused, so that a stale
 * segment cannot reach another's data. That is why it gives out only so much. Thread-safe.
 */
final class WorldArena {
  private static final long LARGEST_BLOCK = 256 << 10;
  private static final long MOST_BYTES = 2 << 20;

  /** What is given up lies outside the budget, so it may be only a small part of that. */
  private static final int SHARE_OF_BUDGET = 16;

  /** A block that counts in a budget until its owner gives it up, or is collected. */
  private static final class Allocation extends WeakReference<MemorySegment> {
    final long address;
    final long bytes;
    final Budget budget;

    Allocation(MemorySegment memory, Budget budget, ReferenceQueue<MemorySegment> queue) {
      super(memory, queue);
      this.address = memory.address();
      this.bytes = memory.byteSize();
      this.budget = budget;
    }
  }

  private final Map<Long, Allocation> allocations = new HashMap<>();
  private final ReferenceQueue<MemorySegment> dropped = new ReferenceQueue<>();
  private @Nullable OwnedArena arena;
  private long left;

  WorldArena(long budget) {
    this.left = Math.min(MOST_BYTES, budget / SHARE_OF_BUDGET);
  }

  /** Returns zeroed memory that counts in the budget, or null if it needs an arena of its own. */
  synchronized @Nullable MemorySegment allocate(
      long bytes, long alignment, Budget budget, String purpose) {
    if (bytes > Math.min(LARGEST_BLOCK, left)) {
      return null;
    }
    MemorySegment memory = open().allocate(bytes, alignment, budget, purpose);
    left -= bytes;
    allocations.put(memory.address(), new Allocation(memory, budget, dropped));
    return memory;
  }

  /** Takes a block out of its budget. Its memory stays until the world closes. */
  synchronized void release(long address) {
    Allocation allocation = allocations.remove(address);
    if (allocation != null) {
      allocation.budget.release(allocation.bytes);
    }
  }

  /** Does so for the blocks of owners that were never closed, and can no longer be reached. */
  void releaseDropped() {
    while (dropped.poll() instanceof Allocation allocation) {
      release(allocation.address);
    }
  }

  /** Adds to what is done before the arena of a world that was never closed is freed. */
  synchronized void beforeReclaim(Runnable action) {
    open().beforeReclaim(action);
  }

  synchronized void close() {
    left = 0;
    if (arena != null) {
      arena.close();
    }
  }

  private OwnedArena open() {
    if (arena == null) {
      arena = new OwnedArena(new Budget(Long.MAX_VALUE));
    }
    return arena;
  }
}
