package dev.gatun.memory;

/** What one element of a {@link Field} holds. Each is aligned to its size, as in C. */
public enum FieldType {
  /** One byte that is zero or one. */
  BOOLEAN(1),
  /** A signed 8-bit integer. */
  BYTE(1),
  /** A signed 16-bit integer. */
  SHORT(2),
  /** A signed 32-bit integer. */
  INT(4),
  /** A signed 64-bit integer. */
  LONG(8),
  /** An unsigned 8-bit integer. */
  UNSIGNED_BYTE(1),
  /** An unsigned 16-bit integer, as Java's {@code char} is. */
  CHAR(2),
  /** An unsigned 32-bit integer. */
  UNSIGNED_INT(4),
  /** An unsigned 64-bit integer. */
  UNSIGNED_LONG(8),
  /** A 32-bit floating-point number. */
  FLOAT(4),
  /** A 64-bit floating-point number. */
  DOUBLE(8),
  /** An entity id, or zero. Commands, clones and scenes remap it. */
  ENTITY(8),
  /** The 32-bit ordinal of one of the field's constants. */
  ENUM(4),
  /** One byte of UTF-8 text. The text ends at the first zero byte, or at the field's end. */
  STRING(1);

  private final int byteSize;

  FieldType(int byteSize) {
    this.byteSize = byteSize;
  }

  /** Returns the size of one element. */
  public int byteSize() {
    return byteSize;
  }
}
