package dev.gatun.render.column;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;

/** How {@code slab.glsl} loads each type of field. */
final class FieldFormats {
  static final int F32 = 1;
  static final int F64 = 2;
  static final int I8 = 3;
  static final int I16 = 4;
  static final int U16 = 5;
  static final int I32 = 6;
  static final int I64 = 7;
  static final int U8 = 8;
  static final int U32 = 9;

  private FieldFormats() {}

  static int formatOf(FieldType type) {
    return switch (type) {
      case FLOAT -> F32;
      case DOUBLE -> F64;
      case BYTE -> I8;
      case BOOLEAN, UNSIGNED_BYTE, STRING -> U8;
      case SHORT -> I16;
      case CHAR -> U16;
      case INT, ENUM -> I32;
      case UNSIGNED_INT -> U32;
      case LONG, UNSIGNED_LONG, ENTITY -> I64;
    };
  }

  /** Returns the distance in bytes between the values of a field in two adjacent rows. */
  static int strideOf(ComponentType<?> type, Field field) {
    return type.storage() == Storage.PACKED ? type.layout().byteSize() : field.byteSize();
  }
}
