package dev.gatun.simd.fetch;

/** What Java's instructions do to store a number in an array. The compiler finds them by name. */
public final class ElementWrites {
  private ElementWrites() {}

  public static void byteAt(Object array, int i, int value) {
    if (array instanceof boolean[] flags) {
      flags[i] = (value & 1) != 0;
    } else {
      ((byte[]) array)[i] = (byte) value;
    }
  }

  public static void shortAt(Object array, int i, int value) {
    ((short[]) array)[i] = (short) value;
  }

  public static void charAt(Object array, int i, int value) {
    ((char[]) array)[i] = (char) value;
  }

  public static void intAt(Object array, int i, int value) {
    ((int[]) array)[i] = value;
  }

  public static void longAt(Object array, int i, long value) {
    ((long[]) array)[i] = value;
  }

  public static void floatAt(Object array, int i, float value) {
    ((float[]) array)[i] = value;
  }

  public static void doubleAt(Object array, int i, double value) {
    ((double[]) array)[i] = value;
  }
}
