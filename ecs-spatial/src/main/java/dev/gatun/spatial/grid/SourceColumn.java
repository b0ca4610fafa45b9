package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.query.Chunk;
import java.lang.foreign.MemorySegment;

/** Where one number of each row is in a chunk. It is read a batch of rows at a time. */
final class SourceColumn {
  private MemorySegment memory = MemorySegment.NULL;
  private long offset;
  private long stride;
  private int width;

  void bind(Chunk chunk, Scalar scalar) {
    width = scalar.type().byteSize();
    memory = chunk.column(scalar.component(), scalar.field());
    offset = chunk.offset(scalar.component(), scalar.field()) + (long) scalar.element() * width;
    stride = chunk.stride(scalar.component(), scalar.field());
  }

  void bindEntities(Chunk chunk) {
    width = Long.BYTES;
    memory = chunk.entities();
    stride = Long.BYTES;
  }

  /** Reads {@code float}s or {@code double}s. */
  void read(int firstRow, int count, double[] into) {
    MemorySegment from = Segments.pin(memory);
    long step = stride;
    long start = offset + firstRow * step;
    if (width == Float.BYTES) {
      for (int i = 0; i < count; i++) {
        into[i] = from.get(JAVA_FLOAT_UNALIGNED, start + i * step);
      }
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = from.get(JAVA_DOUBLE_UNALIGNED, start + i * step);
      }
    }
  }

  /** Copies each row into the entry that starts at its target, unless that is negative. */
  void scatter(int firstRow, int count, MemorySegment entries, long[] targets, int inEntry) {
    MemorySegment from = Segments.pin(memory);
    long step = stride;
    long start = offset + firstRow * step;
    int bytes = width;
    for (int i = 0; i < count; i++) {
      if (targets[i] >= 0) {
        Segments.copyCell(from, start + i * step, entries, targets[i] + inEntry, bytes);
      }
    }
  }
}
