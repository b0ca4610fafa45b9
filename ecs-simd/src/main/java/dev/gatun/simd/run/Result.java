package dev.gatun.simd.run;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.plan.Slot;
import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;

/** A column's new values, which wait in a slot until the rows before them are done. */
record Result(Column column, Slot slot) {
  /** Copies rows of the block, given the offset in the column of the first of them. */
  void commit(Scratch scratch, int from, int rows, MemorySegment memory, long offset) {
    int at = slot.start() + from;
    if (!column.isDense() || column.size() < Integer.BYTES) {
      for (int i = 0; i < rows; i++) {
        store(scratch, at + i, memory, offset + (long) i * column.stride());
      }
      return;
    }
    switch (slot.type()) {
      case FLOAT ->
          MemorySegment.copy(scratch.floats, at, memory, JAVA_FLOAT_UNALIGNED, offset, rows);
      case DOUBLE ->
          MemorySegment.copy(scratch.doubles, at, memory, JAVA_DOUBLE_UNALIGNED, offset, rows);
      case LONG -> MemorySegment.copy(scratch.longs, at, memory, JAVA_LONG_UNALIGNED, offset, rows);
      default -> MemorySegment.copy(scratch.ints, at, memory, JAVA_INT_UNALIGNED, offset, rows);
    }
  }

  private void store(Scratch scratch, int at, MemorySegment segment, long offset) {
    MemorySegment memory = Segments.pin(segment);
    switch (slot.type()) {
      case FLOAT -> memory.set(JAVA_FLOAT_UNALIGNED, offset, scratch.floats[at]);
      case DOUBLE -> memory.set(JAVA_DOUBLE_UNALIGNED, offset, scratch.doubles[at]);
      case LONG -> memory.set(JAVA_LONG_UNALIGNED, offset, scratch.longs[at]);
      default -> {
        switch (column.size()) {
          case Byte.BYTES -> memory.set(JAVA_BYTE, offset, (byte) scratch.ints[at]);
          case Short.BYTES -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) scratch.ints[at]);
          default -> memory.set(JAVA_INT_UNALIGNED, offset, scratch.ints[at]);
        }
      }
    }
  }
}
