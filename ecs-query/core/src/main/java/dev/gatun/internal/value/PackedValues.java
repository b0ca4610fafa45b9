package dev.gatun.internal.value;

import java.lang.foreign.MemorySegment;

/**
 * The values of consecutive rows, as C structs at even steps in some buffer. It is reused, so that
 * passing values allocates nothing.
 */
public final class PackedValues {
  private final long step;
  private MemorySegment memory = MemorySegment.NULL;
  private long offset;

  public PackedValues(long step) {
    this.step = step;
  }

  /** Says where the first value is. */
  @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
  public PackedValues at(MemorySegment segment, long start) {
    if (memory != segment) {
      memory = segment;
    }
    offset = start;
    return this;
  }

  public MemorySegment memory() {
    return memory;
  }

  public long offset() {
    return offset;
  }

  public long step() {
    return step;
  }
}
