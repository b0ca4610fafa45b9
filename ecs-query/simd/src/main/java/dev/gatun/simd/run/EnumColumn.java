package dev.gatun.simd.run;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;

/** A column of ordinals. A raw write can put any number there, for which scalar code throws. */
record EnumColumn(Column column, int constants) {
  /** Tests some rows, given the offset of the first. */
  boolean hasOnlyConstants(MemorySegment segment, long offset, int rows) {
    MemorySegment memory = Segments.pin(segment);
    int last = constants - 1;
    int signs = 0;
    if (column.isDense()) {
      // With a constant stride and no branch, the JIT vectorizes this.
      for (int row = 0; row < rows; row++) {
        int ordinal = memory.get(JAVA_INT_UNALIGNED, offset + (long) row * Integer.BYTES);
        signs |= ordinal | (last - ordinal);
      }
    } else {
      long stride = column.stride();
      for (int row = 0; row < rows; row++) {
        int ordinal = memory.get(JAVA_INT_UNALIGNED, offset + row * stride);
        signs |= ordinal | (last - ordinal);
      }
    }
    return signs >= 0;
  }
}
