package dev.gatun.simd.emit;

/** Java's {@code %} on floats, for which the JVM calls a routine. Emitted code uses it by name. */
final class Remainders {
  /** A smaller quotient is never rounded up to a whole number, and times the divisor is exact. */
  private static final double EXACT = 0x1p24;

  private Remainders() {}

  static float of(float dividend, float divisor) {
    double quotient = (double) dividend / divisor;
    if (Math.abs(quotient) < EXACT && Float.isFinite(divisor)) {
      double whole = (int) quotient;
      return Math.copySign((float) (dividend - whole * divisor), dividend);
    }
    return dividend % divisor;
  }
}
