package dev.gatun.memory.block;

import dev.gatun.memory.SlabSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A shared arena that counts towards a budget. Its owner closes it, or else it closes itself once
 * none of its segments can be reached, slices and byte buffers included.
 *
 * <p>A segment refers to nothing but its scope, so the scope is what must be watched. A {@code
 * Cleaner} cannot do that: to close the arena it would have to hold it, and with it the scope. An
 * automatic arena cannot be closed early, and giving its memory another scope needs native access.
 * That leaves a finalizer, which may hold the arena while a weak reference shows whether anyone
 * else holds the scope. Without finalization, unclosed memory stays allocated.
 */
public final class OwnedArena implements AutoCloseable {
  @SuppressWarnings("MustBeClosedChecker") // This class owns the arena.
  private final Arena arena = Arena.ofShared();

  private final OpenArenas.Entry entry = OpenArenas.add(arena.scope());
  private final Budget budget;
  private final List<Runnable> beforeReclaim = new CopyOnWriteArrayList<>();
  private volatile Finalizer finalizer = new Finalizer(this);

  OwnedArena(Budget budget) {
    this.budget = budget;
  }

  /**
   * Asks for a garbage collection if much native memory may have been dropped, which the collector
   * cannot see. Call it before making a world or another owner of much memory, and never per tick.
   */
  public static void reclaimIfDue() {
    OpenArenas.reclaimIfDue();
  }

  /** Allocates from {@code source} and counts the bytes, or throws and counts nothing. */
  MemorySegment allocate(long bytes, long alignment, SlabSource source, String purpose) {
    MemorySegment memory = budget.allocate(bytes, alignment, arena, source, purpose);
    entry.count(bytes);
    return memory;
  }

  /** Does so for an owner who counts the bytes in another budget, and releases them there. */
  MemorySegment allocate(long bytes, long alignment, Budget owners, String purpose) {
    MemorySegment memory =
        owners.allocate(bytes, alignment, arena, NativeBuffer.FROM_ARENA, purpose);
    entry.count(bytes);
    return memory;
  }

  long byteSize() {
    return entry.bytes();
  }

  /** Returns whether the segment lives, and ends with this arena. */
  boolean owns(MemorySegment memory) {
    return memory.scope().equals(arena.scope()) && arena.scope().isAlive();
  }

  /** Adds to what is done before the arena closes itself. It may refer to the arena's owner. */
  void beforeReclaim(Runnable action) {
    beforeReclaim.add(action);
  }

  @Override
  public void close() {
    try {
      // A slab source may have closed it.
      if (arena.scope().isAlive()) {
        arena.close();
      }
    } finally {
      // A native call that holds a segment refuses the close.
      if (!arena.scope().isAlive()) {
        finalizer.watched = null;
        budget.release(entry.remove());
      }
    }
  }

  /** Weak references are cleared before finalizers run, so the finalizer's own hold is not seen. */
  private void ownerWasDropped() {
    if (entry.refersTo(null)) {
      try (this) {
        beforeReclaim.forEach(Runnable::run);
      }
    } else {
      finalizer = new Finalizer(this);
    }
  }

  /** An object is finalized only once, so each look at the scope takes a new one. */
  private static final class Finalizer {
    volatile @Nullable OwnedArena watched;

    Finalizer(OwnedArena watched) {
      this.watched = watched;
    }

    @Override
    @SuppressWarnings({"removal", "Finalize"})
    protected void finalize() {
      OwnedArena open = watched;
      if (open != null) {
        open.ownerWasDropped();
      }
    }
  }
}
