package dev.gatun.memory.block;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.memory.Slab;
import dev.gatun.memory.SlabSource;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A slab with the arena that frees it. */
final class OwnedSlab implements Slab {
  private final int id;
  private final Budget budget;

  /** Null if it is in the {@link WorldArena}. */
  private final @Nullable OwnedArena arena;

  private final MemorySegment writable;
  private final MemorySegment readOnly;
  private final boolean zeroed;
  private long bumped;
  private int blocksInUse;
  private volatile boolean freed;

  private OwnedSlab(
      int id, Budget budget, @Nullable OwnedArena arena, MemorySegment memory, boolean zeroed) {
    this.budget = budget;
    this.id = id;
    this.arena = arena;
    this.writable = memory;
    this.readOnly = memory.asReadOnly();
    this.zeroed = zeroed;
  }

  static OwnedSlab allocate(
      int id, long bytes, Budget budget, @Nullable SlabSource custom, String purpose) {
    MemorySegment shared =
        custom == null ? budget.worldArena().allocate(bytes, ALIGNMENT, budget, purpose) : null;
    if (shared != null) {
      return new OwnedSlab(id, budget, null, shared, true);
    }
    OwnedArena arena = new OwnedArena(budget);
    SlabSource source = custom == null ? NativeBuffer.FROM_ARENA : custom;
    MemorySegment memory;
    try {
      memory = arena.allocate(bytes, ALIGNMENT, source, purpose);
    } catch (GatunException e) {
      arena.close();
      throw e;
    }
    String fault = fault(memory, bytes, arena);
    if (fault != null) {
      arena.close();
      throw MemoryError.BAD_SLAB.exception(
          "The slab source returned %s. Return %s writable native bytes, aligned to %s, in the given arena."
              .formatted(fault, bytes, ALIGNMENT));
    }
    return new OwnedSlab(id, budget, arena, memory, custom == null);
  }

  private static @Nullable String fault(
      @Nullable MemorySegment memory, long bytes, OwnedArena arena) {
    if (memory == null || memory.address() == 0) {
      return "no native address";
    } else if (!Segments.isPlainNative(memory)) {
      return "a heap or mapped segment";
    } else if (memory.isReadOnly()) {
      return "a read-only segment";
    } else if (memory.byteSize() != bytes) {
      return memory.byteSize() + " bytes";
    } else if (memory.address() % ALIGNMENT != 0) {
      return "the misaligned address 0x" + Long.toHexString(memory.address());
    } else if (!arena.owns(memory)) {
      return "a segment with another lifetime";
    }
    return null;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public MemorySegment memory() {
    return readOnly;
  }

  long byteSize() {
    return writable.byteSize();
  }

  long remaining() {
    return writable.byteSize() - bumped;
  }

  Block bump(long bytes) {
    Block block = new Block(this, bumped, writable.asSlice(bumped, bytes), zeroed);
    bumped += bytes;
    return block;
  }

  void countInUse(int change) {
    blocksInUse += change;
  }

  boolean isUnused() {
    return blocksInUse == 0;
  }

  /** Sets what to do before the slab of a world that was never closed is freed. */
  void beforeReclaim(Runnable action) {
    if (arena != null) {
      arena.beforeReclaim(action);
    } else {
      budget
          .worldArena()
          .beforeReclaim(() -> {
            if (!freed) {
              action.run();
            }
          });
    }
  }

  void free() {
    if (arena != null) {
      arena.close();
    } else {
      budget.worldArena().release(writable.address());
    }
    freed = true;
  }
}
