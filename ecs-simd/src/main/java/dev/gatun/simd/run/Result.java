package dev.gatun.simd.run;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.plan.Slot;
import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;

/** A column's new values, which wait in a slot until the rows before them are done. */
record Result(Column column, Slot slot) {
  /** Copies rows of the block, given the offset in the column of the first of them. */
  void commit(Scratch scratch, int from, int rows, MemorySegment memory, long offset) {
    int at = slot.start() + from;
    switch (slot.type()) {
      case FLOAT ->
          MemorySegment.copy(scratch.floats, at, memory, JAVA_FLOAT_UNALIGNED, offset, rows);
      case DOUBLE ->
          MemorySegment.copy(scratch.doubles, at, memory, JAVA_DOUBLE_UNALIGNED, offset, rows);
      case LONG -> MemorySegment.copy(scratch.longs, at, memory, JAVA_LONG_UNALIGNED, offset, rows);
      default -> commitInts(scratch.ints, at, rows, memory, offset);
    }
  }

  private void commitInts(int[] values, int at, int rows, MemorySegment memory, long offset) {
    if (column.stride() == Integer.BYTES) {
      MemorySegment.copy(values, at, memory, JAVA_INT_UNALIGNED, offset, rows);
    } else if (column.stride() == Short.BYTES) {
      for (int i = 0; i < rows; i++) {
        memory.set(JAVA_SHORT_UNALIGNED, offset + 2L * i, (short) values[at + i]);
      }
    } else {
      for (int i = 0; i < rows; i++) {
        memory.set(JAVA_BYTE, offset + i, (byte) values[at + i]);
      }
    }
  }
}
