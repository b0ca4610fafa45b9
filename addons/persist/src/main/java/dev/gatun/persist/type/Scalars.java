package dev.gatun.persist.type;

import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Converts one number of a field to another type. */
final class Scalars {
  private Scalars() {}

  static boolean isNumber(FieldType type) {
    return type != FieldType.BOOLEAN
        && type != FieldType.ENUM
        && type != FieldType.STRING
        && type != FieldType.ENTITY;
  }

  /** Copies a number, rounded and clamped to what the target holds. Returns whether it is exact. */
  static boolean convert(
      FieldType from, ByteBuffer source, int at, FieldType to, ByteBuffer target, int into) {
    long whole = isReal(from) ? 0 : getWhole(from, source, at);
    boolean huge = from == FieldType.UNSIGNED_LONG && whole < 0;
    double real =
        from == FieldType.FLOAT
            ? source.getFloat(at)
            : from == FieldType.DOUBLE
                ? source.getDouble(at)
                : huge ? 2 * (double) ((whole >>> 1) | (whole & 1)) : (double) whole;
    if (isReal(to)) {
      double kept = real;
      if (to == FieldType.DOUBLE) {
        target.putDouble(into, real);
      } else {
        kept =
            (float)
                (Double.isFinite(real)
                    ? Math.clamp(real, -Float.MAX_VALUE, Float.MAX_VALUE)
                    : real);
        target.putFloat(into, (float) kept);
      }
      return isReal(from) ? Double.compare(kept, real) == 0 : isSame(kept, whole, huge);
    }
    long value = Math.clamp(isReal(from) || huge ? Math.round(real) : whole, least(to), most(to));
    boolean staysHuge = to == FieldType.UNSIGNED_LONG && isReal(from) && real >= 0x1p63;
    if (staysHuge) {
      value = (long) (real - 0x1p63) | Long.MIN_VALUE;
    }
    for (int i = 0; i < to.byteSize(); i++) {
      target.put(into + i, (byte) (value >> (Byte.SIZE * i)));
    }
    return isReal(from) ? isSame(real, value, staysHuge) : !huge && value == whole;
  }

  /** Compares exactly. A huge whole number is unsigned, and has its top bit set. */
  private static boolean isSame(double real, long whole, boolean huge) {
    double rest = huge ? real - 0x1p63 : real;
    long low = huge ? whole & Long.MAX_VALUE : whole;
    return rest < 0x1p63 && rest == (double) low && (long) rest == low;
  }

  /** Says what one element of the field holds. */
  static String describe(Field field) {
    return switch (field.type()) {
      case BOOLEAN -> "true or false";
      case STRING -> "text of at most %s bytes of UTF-8, with no NUL".formatted(field.length());
      case ENUM -> "one of " + field.constants();
      case ENTITY -> "an entity";
      case FLOAT, DOUBLE -> "a number that a %s holds".formatted(nameOf(field.type()));
      case UNSIGNED_LONG -> "a whole number from 0 to " + Long.toUnsignedString(-1);
      default -> "a whole number from %s to %s".formatted(least(field.type()), most(field.type()));
    };
  }

  static String nameOf(FieldType type) {
    return type.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static boolean isReal(FieldType type) {
    return type == FieldType.FLOAT || type == FieldType.DOUBLE;
  }

  private static long least(FieldType type) {
    return switch (type) {
      case BYTE, SHORT, INT, LONG -> -1L << (Byte.SIZE * type.byteSize() - 1);
      default -> 0;
    };
  }

  private static long most(FieldType type) {
    return least(type) < 0
        ? ~least(type)
        : -1L >>> Math.max(1, Long.SIZE - Byte.SIZE * type.byteSize());
  }

  private static long getWhole(FieldType type, ByteBuffer source, int at) {
    return switch (type) {
      case BYTE -> source.get(at);
      case UNSIGNED_BYTE -> Byte.toUnsignedLong(source.get(at));
      case SHORT -> source.getShort(at);
      case CHAR -> source.getChar(at);
      case INT -> source.getInt(at);
      case UNSIGNED_INT -> Integer.toUnsignedLong(source.getInt(at));
      default -> source.getLong(at);
    };
  }
}
