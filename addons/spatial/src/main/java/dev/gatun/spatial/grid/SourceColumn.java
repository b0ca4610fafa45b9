package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.gatun.memory.FieldType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.query.Chunk;
import java.lang.foreign.MemorySegment;

/** Where one number of each row is in a chunk. It is read a batch of rows at a time. */
final class SourceColumn {
  private MemorySegment memory = MemorySegment.NULL;
  private FieldType type = FieldType.ENTITY;
  private long offset;
  private long stride;

  void bind(Chunk chunk, ComponentNumber number) {
    type = number.type();
    memory = chunk.column(number.component(), number.field());
    offset =
        chunk.offset(number.component(), number.field())
            + (long) number.element() * type.byteSize();
    stride = chunk.stride(number.component(), number.field());
  }

  void bindEntities(Chunk chunk) {
    memory = chunk.entities();
    stride = Long.BYTES;
  }

  /** Reads numbers of any type, each as the nearest {@code double}. */
  void read(int firstRow, int count, double[] into, float[] spare) {
    MemorySegment from = Segments.pin(memory);
    long step = stride;
    long start = offset + firstRow * step;
    if (type == FieldType.DOUBLE && step == Double.BYTES) {
      MemorySegment.copy(from, JAVA_DOUBLE_UNALIGNED, start, into, 0, count);
    } else if (type == FieldType.FLOAT && step == Float.BYTES) {
      // The JIT vectorizes the loop only between arrays.
      MemorySegment.copy(from, JAVA_FLOAT_UNALIGNED, start, spare, 0, count);
      for (int i = 0; i < count; i++) {
        into[i] = spare[i];
      }
    } else if (type == FieldType.FLOAT) {
      for (int i = 0; i < count; i++) {
        into[i] = from.get(JAVA_FLOAT_UNALIGNED, start + i * step);
      }
    } else if (type == FieldType.DOUBLE) {
      for (int i = 0; i < count; i++) {
        into[i] = from.get(JAVA_DOUBLE_UNALIGNED, start + i * step);
      }
    } else {
      for (int i = 0; i < count; i++) {
        long value = ComponentNumber.readInteger(type, from, start + i * step);
        // The halved value keeps its last bit, so that it rounds as the whole one would.
        into[i] =
            value < 0 && type == FieldType.UNSIGNED_LONG
                ? 2.0 * ((value >>> 1) | (value & 1))
                : value;
      }
    }
  }

  boolean isFloat() {
    return type == FieldType.FLOAT;
  }

  /** Reads the bits of numbers of four bytes. */
  void readBits(int firstRow, int count, int[] into) {
    MemorySegment from = Segments.pin(memory);
    long step = stride;
    long start = offset + firstRow * step;
    if (step == Integer.BYTES) {
      MemorySegment.copy(from, JAVA_INT_UNALIGNED, start, into, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = Segments.getInt(from, start + i * step);
      }
    }
  }

  /** Reads the bits of numbers of any size, with zeros above them, and returns that size. */
  int readBits(int firstRow, int count, long[] into, int[] spare) {
    MemorySegment from = Segments.pin(memory);
    long step = stride;
    long start = offset + firstRow * step;
    int bytes = type.byteSize();
    if (bytes == Integer.BYTES) {
      readBits(firstRow, count, spare);
      for (int i = 0; i < count; i++) {
        into[i] = Integer.toUnsignedLong(spare[i]);
      }
    } else if (bytes < Integer.BYTES) {
      FieldType unsigned = bytes == 1 ? FieldType.UNSIGNED_BYTE : FieldType.CHAR;
      for (int i = 0; i < count; i++) {
        into[i] = ComponentNumber.readInteger(unsigned, from, start + i * step);
      }
    } else if (step == Long.BYTES) {
      MemorySegment.copy(from, JAVA_LONG_UNALIGNED, start, into, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = Segments.getLong(from, start + i * step);
      }
    }
    return bytes;
  }
}
