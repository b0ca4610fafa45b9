package dev.gatun.memory.block;

import dev.gatun.memory.Slab;
import java.lang.foreign.MemorySegment;

/** The memory of one chunk, which is a power of two of bytes inside a slab, or of a lattice. */
public final class Block {
  private final OwnedSlab slab;
  private final long offset;
  private final MemorySegment memory;
  private boolean zeroed;
  private boolean used;

  Block(OwnedSlab slab, long offset, MemorySegment memory, boolean zeroed) {
    this.slab = slab;
    this.offset = offset;
    this.memory = memory;
    this.zeroed = zeroed;
  }

  public Slab slab() {
    return slab;
  }

  /** Returns where the block starts in its slab. */
  public long offset() {
    return offset;
  }

  public MemorySegment memory() {
    return memory;
  }

  int byteSize() {
    return (int) memory.byteSize();
  }

  OwnedSlab owner() {
    return slab;
  }

  Block half(int which) {
    long bytes = memory.byteSize() / 2;
    return new Block(slab, offset + which * bytes, memory.asSlice(which * bytes, bytes), zeroed);
  }

  /** A caller's allocator may hand over anything, which never shows. */
  void prepareForUse(boolean mustBeZero) {
    if (!zeroed && (mustBeZero || !used)) {
      memory.fill((byte) 0);
    }
    zeroed = false;
    used = true;
    slab.countInUse(1);
  }
}
