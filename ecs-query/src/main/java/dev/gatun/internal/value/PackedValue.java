package dev.gatun.internal.value;

import java.lang.foreign.MemorySegment;

/** A value that is a C struct in some buffer. Reusable, so that passing one allocates nothing. */
public final class PackedValue {
  private MemorySegment memory = MemorySegment.NULL;
  private long offset;

  public PackedValue at(MemorySegment segment, long start) {
    memory = segment;
    offset = start;
    return this;
  }

  MemorySegment memory() {
    return memory;
  }

  long offset() {
    return offset;
  }
}
