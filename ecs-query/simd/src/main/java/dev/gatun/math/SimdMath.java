package dev.gatun.math;

/**
 * Elementary functions in plain arithmetic.
 *
 * <p>Unlike those of {@link Math}, they give the same bits on every JVM and processor, and a system
 * that calls them still runs on SIMD lanes. All are pure, thread-safe, allocate nothing and never
 * throw. Zeros, infinities and NaN give what they give in {@code Math}.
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
  private static final double QUARTER_PI_HIGH = 0x1.921fb54442d18p-1;
  private static final double QUARTER_PI_LOW = 0x1.1a62633145c07p-55;
  private static final float FLOAT_QUARTER_PI_HIGH = 0x1.921fbp-1f;
  private static final float FLOAT_QUARTER_PI_LOW = 0x1.5110b4p-23f;
  private static final double LN2_HIGH = 0x1.62e42fefa4p-1;
  private static final double LN2_LOW = -0x1.8432a1b0e2634p-43;
  private static final float FLOAT_LN2_HIGH = 0x1.62e8p-1f;
  private static final float FLOAT_LN2_LOW = -0x1.e8082ep-16f;

  private static final double LN2 = 0x1.62e42fefa39efp-1;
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
    return scale(1 + (r + expAfterLinear(r)), rounded);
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

  /**
   * Returns {@code x} to the power of {@code y} within 1 ulp, with the special cases of {@link
   * Math#pow}. A power of integers is exact if a {@code float} can hold it.
   */
  public static float pow(float x, float y) {
    // The exponential magnifies the logarithm's error, so both are in double precision.
    double base = Math.abs(x);
    long bits = Double.doubleToRawLongBits(base);
    long exponent = (bits - SQRT_HALF_BITS) >> 52;
    double f = Double.longBitsToDouble(bits - (exponent << 52)) - 1;
    double s = f / (2 + f);
    double z = s * s;
    double odd = 2.0 / 7 + z * (2.0 / 9 + z * (2.0 / 11 + z * (2.0 / 13)));
    double log = (int) exponent * LN2 + s * (2 + z * (2.0 / 3 + z * (2.0 / 5 + z * odd)));

    double product = y * logOrLimit(base, log);
    double bounded = product > 90 ? 90 : product < -105 ? -105 : product;
    double rounded = bounded * (1 / LN2) + ROUNDER;
    double r = bounded - (rounded - ROUNDER) * LN2;
    double tail = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320)));
    double series = 1 + (r + r * r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * tail))));
    double power = Double.longBitsToDouble((Double.doubleToRawLongBits(rounded) + 1023) << 52);
    return (float) signedPower(x, y, series * power);
  }

  /**
   * Returns {@code x} to the power of {@code y} within 1 ulp, with the special cases of {@link
   * Math#pow}. A power of integers is exact if a {@code double} can hold it.
   */
  public static double pow(double x, double y) {
    double base = Math.abs(x);
    boolean subnormal = base < Double.MIN_NORMAL;
    long bits = Double.doubleToRawLongBits(subnormal ? base * 0x1p54 : base);
    long exponent = (bits - SQRT_HALF_BITS) >> 52;
    double f = Double.longBitsToDouble(bits - (exponent << 52)) - 1;
    double k = (int) (subnormal ? exponent - 54 : exponent);

    // The exponential magnifies the logarithm's error up to 745 times, so that is found to 64 bits.
    // log(1 + f) = 2 atanh(s) + 2 atanh(u), where s is so short that its cube is exact.
    double s = leading(f / (2 + f), 17);
    double fHigh = leading(f, 26);
    double u = (f - 2 * s - s * fHigh - s * (f - fHigh)) / (2 + f - s * f);
    double z = s * s;
    double cube = s * z;
    double third = leading(cube * (1.0 / 3), 26);
    double tail = 1.0 / 19 + z * (1.0 / 21 + z * (1.0 / 23 + z * (1.0 / 25)));
    tail = 1.0 / 11 + z * (1.0 / 13 + z * (1.0 / 15 + z * (1.0 / 17 + z * tail)));
    tail = cube * z * (1.0 / 5 + z * (1.0 / 7 + z * (1.0 / 9 + z * tail)));
    double rest = 2 * tail + (2 * u + (cube - 3 * third + u * u * u) * (2.0 / 3) + k * LN2_LOW);
    double logHigh = leading(k * LN2_HIGH + 2 * (s + third) + rest, 26);
    double logLow = k * LN2_HIGH - logHigh + 2 * s + 2 * third + rest;

    double product = y * logOrLimit(base, logHigh);
    boolean inRange = Math.abs(product) < 750;
    double yHigh = leading(y, 26);
    double high = inRange ? yHigh * logHigh : product > 0 ? 750 : product < 0 ? -750 : product;
    double low = inRange ? (y - yHigh) * logHigh + y * logLow : 0;
    return signedPower(x, y, expOfSum(high, low));
  }

  /**
   * Returns the angle of the point ({@code x}, {@code y}), from -pi to pi, within 2 ulp and with
   * the special cases of {@link Math#atan2}.
   */
  public static float atan2(float y, float x) {
    boolean steep = Math.abs(y) > Math.abs(x);
    float small = Math.abs(steep ? x : y);
    float large = Math.abs(steep ? y : x);
    boolean diagonal = 2 * small > large || small == Float.POSITIVE_INFINITY;
    float shrink = large > 1 ? 0.5f : 1;
    float rise = diagonal ? (small - large) * shrink : small;
    float run = diagonal ? small * shrink + large * shrink : large;
    float t = small == large ? 0 : rise / run;
    float z = t * t;
    float tail = 0.11006881f + z * (-0.08235506f + z * 0.04225686f);
    float series = t * z * (-0.33333334f + z * (0.19999875f + z * (-0.142798f + z * tail)));

    boolean left = Float.floatToRawIntBits(x) < 0;
    float eighths = diagonal ? (left ? 3 : 1) : steep ? 2 : left ? 4 : 0;
    float sign = steep == left ? 1 : -1;
    float angle =
        eighths * FLOAT_QUARTER_PI_HIGH
            + sign * t
            + (sign * series + eighths * FLOAT_QUARTER_PI_LOW);
    return Float.floatToRawIntBits(y) < 0 ? -angle : angle;
  }

  /**
   * Returns the angle of the point ({@code x}, {@code y}), from -pi to pi, within 2 ulp and with
   * the special cases of {@link Math#atan2}.
   */
  public static double atan2(double y, double x) {
    // The angle is measured from the nearest axis, or from the diagonal where that is exact.
    boolean steep = Math.abs(y) > Math.abs(x);
    double small = Math.abs(steep ? x : y);
    double large = Math.abs(steep ? y : x);
    boolean diagonal = 2 * small > large || small == Double.POSITIVE_INFINITY;
    double shrink = large > 1 ? 0.5 : 1; // Keeps the sum finite.
    double rise = diagonal ? (small - large) * shrink : small;
    double run = diagonal ? small * shrink + large * shrink : large;
    double t = small == large ? 0 : rise / run;
    // Interpolates (atan(t) - t) / t^3 at the Chebyshev nodes of z from 0 to 1/4.
    double z = t * t;
    double tail = -0.03806653672057366 + z * (0.025006503566489507 + z * -0.009215792047089858);
    tail = -0.05240099507994713 + z * (0.04628024868570153 + z * tail);
    tail = -0.06666435677235948 + z * (0.05879578429582425 + z * tail);
    tail = -0.09090908620322523 + z * (0.07692294712540285 + z * tail);
    tail = -0.14285714285599188 + z * (0.11111111100917376 + z * tail);
    double series = t * z * (-1.0 / 3 + z * (0.19999999999999488 + z * tail));

    boolean left = Double.doubleToRawLongBits(x) < 0;
    double eighths = diagonal ? (left ? 3 : 1) : steep ? 2 : left ? 4 : 0;
    double sign = steep == left ? 1 : -1;
    double angle =
        eighths * QUARTER_PI_HIGH + sign * t + (sign * series + eighths * QUARTER_PI_LOW);
    return Double.doubleToRawLongBits(y) < 0 ? -angle : angle;
  }

  /** Returns the hyperbolic tangent within 2 ulp. It is odd, and never passes 1. */
  public static float tanh(float x) {
    float a = Math.abs(x);
    float z = a * a;
    float tail = -0.05385091f + z * (0.02099718f + z * -0.006096714f);
    float near = a + a * z * (-0.33333328f + z * (0.1333277f + z * tail));
    float value = a < 0.625f ? near : 1 - 2 / (exp(2 * a) + 1);
    return Float.floatToRawIntBits(x) < 0 ? -value : value;
  }

  /** Returns the hyperbolic tangent within 2 ulp. It is odd, and never passes 1. */
  public static double tanh(double x) {
    // Near zero the exponential's form would cancel. This interpolates (tanh(a) - a) / a^3 there,
    // at the Chebyshev nodes of z.
    double a = Math.abs(x);
    double z = a * a;
    double tail = 9.257116129556769e-5 + z * (-3.12011014257974e-5 + z * 6.485163482793113e-6);
    tail = 5.896606577757043e-4 + z * (-2.375906496055562e-4 + z * tail);
    tail = 0.0035921217511549622 + z * (-0.0014557754120478055 + z * tail);
    tail = 0.021869488519008305 + z * (-0.008863235103240878 + z * tail);
    tail = 0.13333333333333042 + z * (-0.05396825396789699 + z * tail);
    double value = a < 0.625 ? a + a * z * (-1.0 / 3 + z * tail) : 1 - 2 / (exp(2 * a) + 1);
    return Double.doubleToRawLongBits(x) < 0 ? -value : value;
  }

  /** Returns exp(high + low), for a small {@code low}, with little error but the last rounding. */
  private static double expOfSum(double high, double low) {
    double rounded = high * (1 / LN2) + ROUNDER;
    double k = rounded - ROUNDER;
    double rHigh = high - k * LN2_HIGH;
    double rLow = low - k * LN2_LOW;
    double r = rHigh + rLow;
    double linear = 1 + r;
    double lost = 1 - linear + r + (rHigh - r + rLow) * linear;
    return scale(linear + (lost + expAfterLinear(r)), rounded);
  }

  /** Returns exp(r) - 1 - r, for r within half of ln 2. */
  private static double expAfterLinear(double r) {
    double tail = 1.0 / 39916800 + r * (1.0 / 479001600 + r * (1.0 / 6227020800L));
    tail = 1.0 / 40320 + r * (1.0 / 362880 + r * (1.0 / 3628800 + r * tail));
    tail = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * tail));
    return r * r * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * tail)));
  }

  /** Multiplies by two to the power of the integer that adding {@link #ROUNDER} left. */
  private static double scale(double value, double rounded) {
    long power = Double.doubleToRawLongBits(rounded) - Double.doubleToRawLongBits(ROUNDER);
    long half = power >> 1;
    return value
        * Double.longBitsToDouble((half + 1023) << 52)
        * Double.longBitsToDouble((power - half + 1023) << 52);
  }

  /** Keeps this many significant bits, so that products of such parts are exact. */
  private static double leading(double value, int bits) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(value) & (-1L << (53 - bits)));
  }

  /** Replaces a logarithm that was read from the bits of zero, infinity or NaN. */
  private static double logOrLimit(double base, double log) {
    return base == 0 ? Double.NEGATIVE_INFINITY : base < Double.POSITIVE_INFINITY ? log : base;
  }

  /** Returns x to the power of y, given that power of x's magnitude. */
  private static double signedPower(double x, double y, double magnitude) {
    if (y == 0) {
      return 1;
    }
    if (Math.floor(y) != y) {
      return x < 0 && x > Double.NEGATIVE_INFINITY ? Double.NaN : magnitude;
    }
    boolean odd = Math.floor(y * 0.5) != y * 0.5;
    return odd && Double.doubleToRawLongBits(x) < 0 ? -magnitude : magnitude;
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
