package dev.gatun.memory;

import java.lang.foreign.MemorySegment;

/**
 * A stretch of native memory that holds whole chunks, or one lattice. It is aligned to and sized in
 * {@link #ALIGNMENT} units, so that Vulkan can import it whole.
 */
public interface Slab {
  /** The alignment of each slab's address and size. */
  int ALIGNMENT = 64 << 10;

  /** The size of the largest slab of chunks. That of a lattice is as large as the lattice. */
  int MAX_BYTES = 64 << 20;

  /** Returns a number that no other slab of the world has had. Later slabs have higher ones. */
  int id();

  /** Returns all of the slab, read-only. The segment is valid until the slab is released. */
  MemorySegment memory();
}
