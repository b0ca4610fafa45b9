package dev.gatun.internal.state.object;

import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Hashes values in native memory. Padding stays out, and all NaNs are one value, since their bits
 * depend on the processor and on how the code was compiled.
 */
public final class StructHash {
  private StructHash() {}

  /** Mixes in the C struct at the offset. */
  public static long mix(long hash, Layout layout, MemorySegment memory, long offset) {
    List<Field> fields = layout.fields();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      hash = mix(hash, field.type(), memory, offset + field.offset(), field.byteSize());
    }
    return hash;
  }

  /** Mixes in a run of elements of one type. */
  public static long mix(long hash, FieldType type, MemorySegment memory, long offset, long bytes) {
    long end = offset + bytes;
    if (type == FieldType.DOUBLE) {
      for (; offset < end; offset += Double.BYTES) {
        double value = Double.longBitsToDouble(Segments.getLong(memory, offset));
        hash = Hashes.mix(hash, Double.doubleToLongBits(value));
      }
    } else if (type == FieldType.FLOAT) {
      for (; offset + Long.BYTES <= end; offset += Long.BYTES) {
        long pair = Segments.getLong(memory, offset);
        hash = Hashes.mix(hash, floatBits((int) (pair >>> 32)) << 32 | floatBits((int) pair));
      }
    }
    if (end - offset == Integer.BYTES) {
      int bits = Segments.getInt(memory, offset);
      return Hashes.mix(hash, type == FieldType.FLOAT ? floatBits(bits) : bits);
    }
    return Hashes.mix(hash, memory, offset, end - offset);
  }

  private static long floatBits(int bits) {
    return Integer.toUnsignedLong(Float.floatToIntBits(Float.intBitsToFloat(bits)));
  }
}
