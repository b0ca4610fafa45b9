package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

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
  // A bit for each getter of Neighbors.
  static final int FLOAT = 1;
  static final int DOUBLE = 2;
  static final int INT = 4;
  static final int LONG = 8;
  static final int BOOLEAN = 16;

  private final GridSpec spec;
  private final ComponentNumber number;
  private final FieldType type;
  private final int offset;
  private final int getters;

  GridField(GridSpec spec, ComponentNumber number, int offset) {
    this.spec = spec;
    this.number = number;
    this.type = number.type();
    this.offset = offset;
    this.getters =
        switch (type) {
          case FLOAT -> FLOAT | DOUBLE;
          case DOUBLE -> DOUBLE;
          case BOOLEAN -> BOOLEAN;
          case BYTE, UNSIGNED_BYTE, SHORT, CHAR, INT, ENUM -> INT | LONG;
          case UNSIGNED_INT, LONG, UNSIGNED_LONG, ENTITY, STRING -> LONG;
        };
  }

  /** Returns the component and the field, such as {@code Velocity.x}. */
  @Override
  public String toString() {
    return number.toString();
  }

  /** Returns whether a grid of a spec can read it through one of some getters. */
  @SuppressWarnings("ReferenceEquality") // Offsets belong to one spec.
  boolean isReadable(GridSpec other, int wanted) {
    return spec == other && (getters & wanted) != 0;
  }

  /** Says why it cannot be read through the getter of a type. */
  GatunException unreadable(GridSpec other, String wanted) {
    return GridError.BAD_GRID_FIELD.exception(
        isReadable(other, getters)
            ? "%s is %s, and was read as %s. Use the getter of its type."
                .formatted(this, type, wanted)
            : "The field %s comes from another GridSpec. Take it from this grid's spec()."
                .formatted(this));
  }

  float readFloat(MemorySegment memory, long entryOffset) {
    return Segments.pin(memory).get(JAVA_FLOAT_UNALIGNED, entryOffset + offset);
  }

  double readDouble(MemorySegment memory, long entryOffset) {
    return type == FieldType.FLOAT
        ? readFloat(memory, entryOffset)
        : Segments.pin(memory).get(JAVA_DOUBLE_UNALIGNED, entryOffset + offset);
  }

  long readInteger(MemorySegment memory, long entryOffset) {
    return ComponentNumber.readInteger(type, memory, entryOffset + offset);
  }
}
