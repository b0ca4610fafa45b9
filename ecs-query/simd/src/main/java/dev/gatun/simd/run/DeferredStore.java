package dev.gatun.simd.run;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.emit.Scratch;
import dev.gatun.simd.plan.Temp;
import dev.gatun.simd.source.Column;
import java.lang.foreign.MemorySegment;

/** A column's new values, which wait in a temp until the rows before them are done. */
record DeferredStore(Column column, Temp temp) {
  /** Copies rows of the block, given the offset in the column of the first of them. */
  void commit(Scratch scratch, int from, int rows, MemorySegment memory, long offset) {
    int index = temp.index();
    if (!column.isDense() || column.size() < Integer.BYTES) {
      scatter(scratch, from, rows, memory, offset);
      return;
    }
    switch (temp.type()) {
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

  /** Replaces the values of the first few listed rows by those that the column has. */
  void keepListed(Scratch scratch, int count, MemorySegment segment, long offset) {
    MemorySegment memory = Segments.pin(segment);
    int index = temp.index();
    int size = column.size();
    for (int i = 0; i < count; i++) {
      int row = scratch.listed[i];
      long at = offset + (long) row * column.stride();
      switch (temp.type()) {
        case FLOAT -> scratch.floats[index][row] = memory.get(JAVA_FLOAT_UNALIGNED, at);
        case DOUBLE -> scratch.doubles[index][row] = memory.get(JAVA_DOUBLE_UNALIGNED, at);
        case LONG -> scratch.longs[index][row] = memory.get(JAVA_LONG_UNALIGNED, at);
        default ->
            scratch.ints[index][row] =
                switch (size) {
                  case Byte.BYTES -> memory.get(JAVA_BYTE, at);
                  case Short.BYTES -> memory.get(JAVA_SHORT_UNALIGNED, at);
                  default -> memory.get(JAVA_INT_UNALIGNED, at);
                };
      }
    }
  }

  private void scatter(Scratch scratch, int from, int rows, MemorySegment segment, long offset) {
    MemorySegment memory = Segments.pin(segment);
    long stride = column.stride();
    switch (temp.type()) {
      case FLOAT -> {
        float[] values = scratch.floats[temp.index()];
        for (int i = 0; i < rows; i++) {
          memory.set(JAVA_FLOAT_UNALIGNED, offset + i * stride, values[from + i]);
        }
      }
      case DOUBLE -> {
        double[] values = scratch.doubles[temp.index()];
        for (int i = 0; i < rows; i++) {
          memory.set(JAVA_DOUBLE_UNALIGNED, offset + i * stride, values[from + i]);
        }
      }
      case LONG -> {
        long[] values = scratch.longs[temp.index()];
        for (int i = 0; i < rows; i++) {
          memory.set(JAVA_LONG_UNALIGNED, offset + i * stride, values[from + i]);
        }
      }
      default -> {
        int[] values = scratch.ints[temp.index()];
        for (int i = 0, size = column.size(); i < rows; i++) {
          int value = values[from + i];
          switch (size) {
            case Byte.BYTES -> memory.set(JAVA_BYTE, offset + i * stride, (byte) value);
            case Short.BYTES ->
                memory.set(JAVA_SHORT_UNALIGNED, offset + i * stride, (short) value);
            default -> memory.set(JAVA_INT_UNALIGNED, offset + i * stride, value);
          }
        }
      }
    }
  }
}
