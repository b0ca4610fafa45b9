package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.error.GatunException;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.spatial.error.GridError;
import java.lang.foreign.MemorySegment;

/**
 * A copied field, to read from {@link Neighbors}. It comes from {@link GridSpec#field}, is
 * immutable, and works with every grid of that spec.
 */
public final class GridField {
  private final GridSpec spec;
  private final Scalar scalar;
  private final FieldType type;
  private final int offset;

  GridField(GridSpec spec, Scalar scalar, int offset) {
    this.spec = spec;
    this.scalar = scalar;
    this.type = scalar.type();
    this.offset = offset;
  }

  /** Returns the component and the field, such as {@code Velocity.x}. */
  @Override
  public String toString() {
    return scalar.toString();
  }

  @SuppressWarnings("ReferenceEquality") // Offsets belong to one spec.
  void checkIsOf(GridSpec other) {
    if (spec != other) {
      throw GridError.BAD_GRID_FIELD.exception(
          "The field %s comes from another GridSpec. Take it from this grid's spec()."
              .formatted(this));
    }
  }

  float readFloat(MemorySegment entries, long entry) {
    if (type != FieldType.FLOAT) {
      throw isNo("float");
    }
    return Float.intBitsToFloat(Segments.getInt(entries, entry + offset));
  }

  double readDouble(MemorySegment entries, long entry) {
    return switch (type) {
      case DOUBLE -> Double.longBitsToDouble(Segments.getLong(entries, entry + offset));
      case FLOAT -> readFloat(entries, entry);
      default -> throw isNo("double");
    };
  }

  int readInt(MemorySegment entries, long entry) {
    return switch (type) {
      case INT, ENUM -> Segments.getInt(entries, entry + offset);
      case SHORT -> Segments.pin(entries).get(JAVA_SHORT_UNALIGNED, entry + offset);
      case CHAR ->
          Short.toUnsignedInt(Segments.pin(entries).get(JAVA_SHORT_UNALIGNED, entry + offset));
      case BYTE -> Segments.pin(entries).get(JAVA_BYTE, entry + offset);
      case UNSIGNED_BYTE ->
          Byte.toUnsignedInt(Segments.pin(entries).get(JAVA_BYTE, entry + offset));
      default -> throw isNo("int");
    };
  }

  long readLong(MemorySegment entries, long entry) {
    return switch (type) {
      case LONG, UNSIGNED_LONG, ENTITY -> Segments.getLong(entries, entry + offset);
      case UNSIGNED_INT -> Integer.toUnsignedLong(Segments.getInt(entries, entry + offset));
      case FLOAT, DOUBLE, BOOLEAN -> throw isNo("long");
      default -> readInt(entries, entry);
    };
  }

  boolean readBoolean(MemorySegment entries, long entry) {
    if (type != FieldType.BOOLEAN) {
      throw isNo("boolean");
    }
    return Segments.pin(entries).get(JAVA_BYTE, entry + offset) != 0;
  }

  private GatunException isNo(String wanted) {
    return GridError.BAD_GRID_FIELD.exception(
        "%s is %s, and was read as %s. Use the getter of its type.".formatted(this, type, wanted));
  }
}
