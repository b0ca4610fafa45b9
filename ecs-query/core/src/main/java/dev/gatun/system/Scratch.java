package dev.gatun.system;

import java.lang.foreign.SegmentAllocator;

/**
 * Zeroed native memory for temporary data, counted in the world's budget. Each thread of a system
 * has its own, which is reused from the system's next run on. A segment kept longer may show other
 * data, but cannot crash. Alignments go up to 64. Repeating a few requests makes no garbage.
 */
public interface Scratch extends SegmentAllocator {
  /** Reuses all of the memory now, such as at the start of a row. */
  void reset();
}
