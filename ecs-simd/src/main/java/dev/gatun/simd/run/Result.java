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
    int index = slot.index();
    if (!column.isDense() || column.size() < Integer.BYTES) {
      for (int i = 0; i < rows; i++) {
        store(scratch, from + i, memory, offset + (long) i * column.stride());
      }
      return;
    }
    switch (slot.type()) {
      case FLOAT ->
          MemorySegment.copy(
              scratch.floats[index], from, memory, JAVA_FLOAT_UNALIGNED, offset, rows);
      case DOUBLE ->
          MemorySegment.copy(
              scratch.doubles[index], from, memory, JAVA_DOUBLE_UNALIGNED, offset, rows);
      case LONG ->
          MemorySegment.copy(scratch.longs[index], from, memory, JAVA_LONG_UNALIGNED, offset, rows);
      default ->
          MemorySegment.copy(scratch.ints[index], from, memory, JAVA_INT_UNALIGNED, offset, rows);
    }
  }

  private void store(Scratch scratch, int at, MemorySegment segment, long offset) {
    MemorySegment memory = Segments.pin(segment);
    switch (slot.type()) {
      case FLOAT -> memory.set(JAVA_FLOAT_UNALIGNED, offset, scratch.floats[slot.index()][at]);
      case DOUBLE -> memory.set(JAVA_DOUBLE_UNALIGNED, offset, scratch.doubles[slot.index()][at]);
      case LONG -> memory.set(JAVA_LONG_UNALIGNED, offset, scratch.longs[slot.index()][at]);
      default -> {
        switch (column.size()) {
          case Byte.BYTES -> memory.set(JAVA_BYTE, offset, (byte) scratch.ints[slot.index()][at]);
          case Short.BYTES ->
              memory.set(JAVA_SHORT_UNALIGNED, offset, (short) scratch.ints[slot.index()][at]);
          default -> memory.set(JAVA_INT_UNALIGNED, offset, scratch.ints[slot.index()][at]);
        }
      }
    }
  }
}
