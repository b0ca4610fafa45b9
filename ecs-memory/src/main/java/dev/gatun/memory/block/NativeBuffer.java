package dev.gatun.memory.block;

import dev.gatun.memory.SlabSource;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One flat, zero-filled stretch of native memory that grows by moving. Growth invalidates the
 * earlier {@link #memory()}.
 */
public final class NativeBuffer implements AutoCloseable {
  static final SlabSource FROM_ARENA =
      (bytes, alignment, arena) -> arena.allocate(bytes, alignment);

  private static final int ALIGNMENT = 64;
  private static final long SMALLEST = 256;

  /** Closing a shared arena pauses every thread, so small outgrown blocks stay in theirs. */
  private static final long WORTH_CLOSING = 64 << 10;

  private final Budget budget;
  private final String purpose;
  private final boolean mayShare;

  /** Null while the memory is in the {@link WorldArena}, or there is none. */
  private @Nullable OwnedArena arena;

  private MemorySegment memory = MemorySegment.NULL;

  /** Allocates nothing yet. {@code purpose} completes "bytes for ..." in messages. */
  public NativeBuffer(Budget budget, String purpose) {
    this(budget, purpose, true);
  }

  private NativeBuffer(Budget budget, String purpose, boolean mayShare) {
    this.budget = budget;
    this.purpose = purpose;
    this.mayShare = mayShare;
  }

  /** Returns a buffer whose memory a program gets to see, and so must end when it is closed. */
  public static NativeBuffer exposed(Budget budget, String purpose) {
    return new NativeBuffer(budget, purpose, false);
  }

  public MemorySegment memory() {
    return memory;
  }

  public long byteSize() {
    return memory.byteSize();
  }

  public int getInt(long offset) {
    return Segments.getInt(memory, offset);
  }

  public void setInt(long offset, int value) {
    Segments.setInt(memory, offset, value);
  }

  public long getLong(long offset) {
    return Segments.getLong(memory, offset);
  }

  public void setLong(long offset, long value) {
    Segments.setLong(memory, offset, value);
  }

  /** Makes room for {@code bytes}, keeping the contents. A failure changes nothing. */
  public void reserve(long bytes) {
    if (bytes > memory.byteSize()) {
      grow(bytes);
    }
  }

  /** Like {@link #reserve}, but leaves no room to grow into. */
  public void reserveExactly(long bytes) {
    if (bytes > memory.byteSize()) {
      moveTo(bytes);
    }
  }

  /**
   * Frees its own memory and takes over that of a buffer of the same budget, which is left empty.
   */
  public void adopt(NativeBuffer other) {
    close();
    arena = other.arena;
    memory = other.memory;
    other.arena = null;
    other.memory = MemorySegment.NULL;
  }

  private void grow(long needed) {
    long size = memory.byteSize();
    long roomy = Math.max(SMALLEST, size + (size < WORTH_CLOSING ? 3 * size : size / 2));
    moveTo(Math.max(needed, Math.min(roomy, budget.available())));
  }

  private void moveTo(long wanted) {
    if (arena != null && arena.byteSize() < WORTH_CLOSING) {
      memory = arena.allocate(wanted, ALIGNMENT, FROM_ARENA, purpose).copyFrom(memory);
      return;
    }
    OwnedArena target = null;
    MemorySegment grown =
        mayShare ? budget.worldArena().allocate(wanted, ALIGNMENT, budget, purpose) : null;
    if (grown == null) {
      target = new OwnedArena(budget);
      grown = target.allocate(wanted, ALIGNMENT, FROM_ARENA, purpose);
    }
    grown.copyFrom(memory);
    close();
    arena = target;
    memory = grown;
  }

  /** Frees the memory. The buffer is then empty, and may grow again. */
  @Override
  public void close() {
    if (arena != null) {
      arena.close();
    } else if (memory.byteSize() > 0) {
      budget.worldArena().release(memory.address());
    }
    arena = null;
    memory = MemorySegment.NULL;
  }
}
