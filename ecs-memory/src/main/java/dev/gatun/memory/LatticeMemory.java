package dev.gatun.memory;

import java.lang.foreign.MemorySegment;

/** The columns of a lattice. A restore, a load or a removal may put others in their place. */
public interface LatticeMemory {
  /** Returns the fields of a cell, which number the columns. */
  Layout layout();

  /** Returns one field of all cells, read-only. It is valid until its slab is released. */
  MemorySegment column(int field);

  /** Returns the slab that holds this lattice and nothing else. */
  Slab slab();

  /** Returns where a column starts in the slab, which is at a multiple of 256. */
  long slabOffset(int field);

  /** Returns a number that rises whenever the cells may have been written or replaced. */
  long version();

  /** Makes writes to the lattice wait for a reader. It is a call on the world. */
  Lease lease(Lease.Reader reader);
}
