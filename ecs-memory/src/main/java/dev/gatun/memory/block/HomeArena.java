package dev.gatun.memory.block;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The one arena of a world's first small blocks, since closing a shared arena pauses every thread.
 * A block that is given up stays until the world closes and is never reused, so that a stale
 * segment cannot reach another's data. That is why it gives out only so much. Thread-safe.
 */
final class HomeArena {
  private static final long LARGEST_BLOCK = 256 << 10;
  private static final long MOST_BYTES = 2 << 20;

  /** What is given up lies outside the budget, so it may be only a small part of that. */
  private static final int SHARE_OF_BUDGET = 16;

  private @Nullable OwnedArena arena;
  private long left;

  HomeArena(long budget) {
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
    return memory;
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
