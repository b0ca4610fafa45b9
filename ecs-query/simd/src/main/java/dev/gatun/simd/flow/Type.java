package dev.gatun.simd.flow;

/** The type of a {@link Node}. As on the JVM's stack, narrower integers are {@link #INT}. */
public enum Type {
  BOOL(boolean.class),
  INT(int.class),
  LONG(long.class),
  FLOAT(float.class),
  DOUBLE(double.class),
  /** A reference. One that differs between rows is never stored, but read again. */
  REF(Object.class);

  private final Class<?> carrier;

  Type(Class<?> carrier) {
    this.carrier = carrier;
  }

  /** Returns the type that holds Java values of a class. Java's booleans are integers. */
  public static Type of(Class<?> type) {
    if (!type.isPrimitive()) {
      return REF;
    }
    if (type == long.class) {
      return LONG;
    }
    return type == float.class ? FLOAT : type == double.class ? DOUBLE : INT;
  }

  public Class<?> carrier() {
    return carrier;
  }

  public boolean isWide() {
    return this == LONG || this == DOUBLE;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }
}
