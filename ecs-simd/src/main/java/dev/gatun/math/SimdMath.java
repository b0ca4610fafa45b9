package dev.gatun.math;

/**
 * Sine, cosine, exponential and logarithm in plain arithmetic.
 *
 * <p>Unlike those of {@link Math}, they give the same bits on every JVM and processor, and a system
 * that calls them still runs on SIMD lanes. All are pure, thread-safe, allocate nothing and never
 * throw. NaN gives NaN.
 */
public final class SimdMath {
  /** The largest magnitude of an angle, in radians, that has a sine and a cosine here: 2^30. */
  public static final double MAX_ANGLE = 0x1p30;

  // Adding one of these rounds to an integer, which is left in the low bits of the sum.
  private static final double ROUNDER = 0x1.8p52;
  private static final float FLOAT_ROUNDER = 0x1.8p23f;

  // Leading parts are short, so that their products with the integer multiples in use are exact.
  private static final double HALF_PI_1 = 0x1.921fb4p0;
  private static final double HALF_PI_AFTER_1 = 0x1.4442d18469899p-24;
  private static final double HALF_PI_2 = 0x1.4442dp-24;
  private static final double HALF_PI_3 = 0x1.846988p-48;
  private static final double HALF_PI_4 = 0x1.8cc51701b839ap-72;
  private static final double LN2_HIGH = 0x1.62e42fefa4p-1;
  private static final double LN2_LOW = -0x1.8432a1b0e2634p-43;
  private static final float FLOAT_LN2_HIGH = 0x1.62e8p-1f;
  private static final float FLOAT_LN2_LOW = -0x1.e8082ep-16f;

  private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;
  private static final int FLOAT_SQRT_HALF_BITS = 0x3f3504f3;

  private SimdMath() {}

  /** Returns the sine, off by at most 1.2e-7, or NaN past {@link #MAX_ANGLE}. */
  public static float sin(float radians) {
    return radians == 0 ? radians : sine(radians, 0);
  }

  /** Returns the cosine, off by at most 1.2e-7, or NaN past {@link #MAX_ANGLE}. */
  public static float cos(float radians) {
    return sine(radians, 1);
  }

  /** Returns the sine, off by at most 3e-16, or NaN past {@link #MAX_ANGLE}. */
  public static double sin(double radians) {
    return radians == 0 ? radians : sine(radians, 0);
  }

  /** Returns the cosine, off by at most 3e-16, or NaN past {@link #MAX_ANGLE}. */
  public static double cos(double radians) {
    return sine(radians, 1);
  }

  /** Returns e to the power of {@code x} within 2 ulp, overflowing and underflowing as usual. */
  public static float exp(float x) {
    float bounded = x > 89f ? 89f : x < -104f ? -104f : x;
    float rounded = bounded * 0x1.715476p0f + FLOAT_ROUNDER;
    float k = rounded - FLOAT_ROUNDER;
    float r = bounded - k * FLOAT_LN2_HIGH - k * FLOAT_LN2_LOW;
    float tail = 1f / 120 + r * (1f / 720 + r * (1f / 5040));
    float series = 1 + (r + r * r * (1f / 2 + r * (1f / 6 + r * (1f / 24 + r * tail))));
    int power = Float.floatToRawIntBits(rounded) - Float.floatToRawIntBits(FLOAT_ROUNDER);
    // Two factors, because one could not reach the subnormal results or infinity.
    int half = power >> 1;
    return series
        * Float.intBitsToFloat((half + 127) << 23)
        * Float.intBitsToFloat((power - half + 127) << 23);
  }

  /** Returns e to the power of {@code x} within 2 ulp, overflowing and underflowing as usual. */
  public static double exp(double x) {
    double bounded = x > 710 ? 710 : x < -746 ? -746 : x;
    double rounded = bounded * 0x1.71547652b82fep0 + ROUNDER;
    double k = rounded - ROUNDER;
    double r = bounded - k * LN2_HIGH - k * LN2_LOW;
    double tail = 1.0 / 39916800 + r * (1.0 / 479001600 + r * (1.0 / 6227020800L));
    tail = 1.0 / 40320 + r * (1.0 / 362880 + r * (1.0 / 3628800 + r * tail));
    tail = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * tail));
    double series = 1 + (r + r * r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * tail))));
    long power = Double.doubleToRawLongBits(rounded) - Double.doubleToRawLongBits(ROUNDER);
    long half = power >> 1;
    return series
        * Double.longBitsToDouble((half + 1023) << 52)
        * Double.longBitsToDouble((power - half + 1023) << 52);
  }

  /** Returns the natural logarithm within 2 ulp: negative infinity at zero, and NaN below it. */
  public static float log(float x) {
    boolean subnormal = x < Float.MIN_NORMAL;
    int bits = Float.floatToRawIntBits(subnormal ? x * 0x1p24f : x);
    int exponent = (bits - FLOAT_SQRT_HALF_BITS) >> 23;
    float f = Float.intBitsToFloat(bits - (exponent << 23)) - 1;
    float k = (float) (subnormal ? exponent - 24 : exponent);
    // log(1 + f) = 2 atanh(s), and 2 s = f - s f.
    float s = f / (2 + f);
    float z = s * s;
    float series = z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9))));
    float result = k * FLOAT_LN2_HIGH + (f - (s * (f - series) - k * FLOAT_LN2_LOW));
    if (x > 0) {
      return x < Float.POSITIVE_INFINITY ? result : x;
    }
    return x == 0 ? Float.NEGATIVE_INFINITY : Float.NaN;
  }

  /** Returns the natural logarithm within 2 ulp: negative infinity at zero, and NaN below it. */
  public static double log(double x) {
    boolean subnormal = x < Double.MIN_NORMAL;
    long bits = Double.doubleToRawLongBits(subnormal ? x * 0x1p54 : x);
    long exponent = (bits - SQRT_HALF_BITS) >> 52;
    double f = Double.longBitsToDouble(bits - (exponent << 52)) - 1;
    double k = (int) (subnormal ? exponent - 54 : exponent);
    double s = f / (2 + f);
    double z = s * s;
    double tail = 2.0 / 15 + z * (2.0 / 17 + z * (2.0 / 19 + z * (2.0 / 21)));
    tail = 2.0 / 9 + z * (2.0 / 11 + z * (2.0 / 13 + z * tail));
    double series = z * (2.0 / 3 + z * (2.0 / 5 + z * (2.0 / 7 + z * tail)));
    double result = k * LN2_HIGH + (f - (s * (f - series) - k * LN2_LOW));
    if (x > 0) {
      return x < Double.POSITIVE_INFINITY ? result : x;
    }
    return x == 0 ? Double.NEGATIVE_INFINITY : Double.NaN;
  }

  private static float sine(float radians, int quarterTurns) {
    // The reduction is in double precision, so that a clock of many hours is still a good angle.
    double rounded = radians * (2 / Math.PI) + ROUNDER;
    double k = rounded - ROUNDER;
    float r = (float) (radians - k * HALF_PI_1 - k * HALF_PI_AFTER_1);
    int quadrant = (int) Double.doubleToRawLongBits(rounded) + quarterTurns;
    float z = r * r;
    float sine = r + r * z * (-1f / 6 + z * (1f / 120 + z * (-1f / 5040 + z * (1f / 362880))));
    float tail = -1f / 720 + z * (1f / 40320 + z * (-1f / 3628800));
    float cosine = 1 + z * (-1f / 2 + z * (1f / 24 + z * tail));
    float value = (quadrant & 1) == 0 ? sine : cosine;
    return Math.abs(radians) <= MAX_ANGLE ? ((quadrant & 2) == 0 ? value : -value) : Float.NaN;
  }

  private static double sine(double radians, int quarterTurns) {
    double rounded = radians * (2 / Math.PI) + ROUNDER;
    double k = rounded - ROUNDER;
    double r = radians - k * HALF_PI_1 - k * HALF_PI_2 - k * HALF_PI_3 - k * HALF_PI_4;
    long quadrant = Double.doubleToRawLongBits(rounded) + quarterTurns;
    double z = r * r;
    double odd = 1.0 / 6227020800L + z * (-1.0 / 1307674368000L + z * (1.0 / 355687428096000L));
    odd = -1.0 / 5040 + z * (1.0 / 362880 + z * (-1.0 / 39916800 + z * odd));
    double sine = r + r * z * (-1.0 / 6 + z * (1.0 / 120 + z * odd));
    double even = 1.0 / 479001600 + z * (-1.0 / 87178291200L + z * (1.0 / 20922789888000L));
    even = -1.0 / 720 + z * (1.0 / 40320 + z * (-1.0 / 3628800 + z * even));
    double cosine = 1 + z * (-1.0 / 2 + z * (1.0 / 24 + z * even));
    double value = (quadrant & 1) == 0 ? sine : cosine;
    return Math.abs(radians) <= MAX_ANGLE ? ((quadrant & 2) == 0 ? value : -value) : Double.NaN;
  }
}
