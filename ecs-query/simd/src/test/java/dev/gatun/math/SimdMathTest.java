package dev.gatun.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SimdMathTest {
  private static final int SAMPLES = 200_000;

  private static final double[] SPECIAL =
      DoubleStream.of(0, 0.5, 1, 2, 2.5, 3, 0x1p23 + 1, 0x1p24, 0x1p52 + 1, 0x1p53 - 1, 0x1p53)
          .flatMap(x -> DoubleStream.of(x, Math.nextUp(x), Math.nextDown(x)))
          .toArray();
  private static final double[] EXTREME = {
    Float.MIN_VALUE,
    Float.MIN_NORMAL,
    Float.MAX_VALUE,
    Float.MAX_VALUE / 1.5,
    Double.MIN_NORMAL,
    Double.MAX_VALUE,
    Double.MAX_VALUE / 1.5,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  private final SplittableRandom random = new SplittableRandom(5);

  @Test
  void sineAndCosineKeepTheirStatedError() {
    for (double range : new double[] {1e-3, 4, 1e3, 1e6, SimdMath.MAX_ANGLE}) {
      assertThat(worst(between(-range, range), x -> SimdMath.sin(x) - StrictMath.sin(x)))
          .isLessThan(3e-16);
      assertThat(worst(between(-range, range), x -> SimdMath.cos(x) - StrictMath.cos(x)))
          .isLessThan(3e-16);
      assertThat(worst(floats(-range, range), x -> SimdMath.sin((float) x) - StrictMath.sin(x)))
          .isLessThan(1.2e-7);
      assertThat(worst(floats(-range, range), x -> SimdMath.cos((float) x) - StrictMath.cos(x)))
          .isLessThan(1.2e-7);
    }
  }

  @Test
  void exponentialKeepsItsStatedError() {
    assertThat(worst(between(-745, 709.7), x -> ulps(SimdMath.exp(x), StrictMath.exp(x))))
        .isLessThanOrEqualTo(2);
    assertThat(worst(floats(-104, 88.7), x -> ulps(SimdMath.exp((float) x), StrictMath.exp(x))))
        .isLessThanOrEqualTo(2);
  }

  @Test
  void logarithmKeepsItsStatedError() {
    DoubleStream doubles = DoubleStream.concat(between(-744, 709).map(Math::exp), between(0.5, 2));
    assertThat(worst(doubles, x -> ulps(SimdMath.log(x), StrictMath.log(x))))
        .isLessThanOrEqualTo(2);
    DoubleStream floats =
        DoubleStream.concat(between(-103, 88).map(x -> (float) Math.exp(x)), floats(0.5, 2));
    assertThat(worst(floats, x -> ulps(SimdMath.log((float) x), StrictMath.log(x))))
        .isLessThanOrEqualTo(2);
  }

  @Test
  void powerKeepsItsStatedError() {
    // The exponents are chosen to give results of every size, where an error is magnified most.
    for (double range : new double[] {1e-5, 0.7, 80, 709}) {
      assertThat(
              worst(
                  between(-range, range).map(Math::exp),
                  x -> {
                    double y = random.nextDouble(-745, 709.7) / Math.log(x);
                    return Math.abs(y) > 0x1p31
                        ? 0
                        : ulps(SimdMath.pow(x, y), StrictMath.pow(x, y));
                  }))
          .isLessThanOrEqualTo(1);
    }
    for (double range : new double[] {1e-5, 0.7, 88}) {
      assertThat(
              worst(
                  between(-range, range).map(x -> (float) Math.exp(x)),
                  x -> {
                    float y = (float) (random.nextDouble(-104, 88.7) / Math.log(x));
                    return x == 1 ? 0 : ulps(SimdMath.pow((float) x, y), StrictMath.pow(x, y));
                  }))
          .isLessThanOrEqualTo(1);
    }
  }

  /** Past an exponent of 2^31, StrictMath.pow is itself off by hundreds of ulp. */
  @Test
  void hugePowersOfNumbersNearOneKeepTheStatedError() {
    MathContext digits = new MathContext(50);
    for (int i = 0; i < 500; i++) {
      int squarings = random.nextInt(20, 45);
      int factor = random.nextInt(1, 1 << 12);
      double y = Math.scalb((double) factor, squarings);
      double x = Math.exp(random.nextDouble(-650, 650) / y);
      BigDecimal exact = new BigDecimal(x).pow(factor, digits);
      for (int n = 0; n < squarings; n++) {
        exact = exact.multiply(exact, digits);
      }
      assertMatches(x + " to the " + y, SimdMath.pow(x, y), exact.doubleValue(), 1);
    }
  }

  @Test
  void powersOfIntegersAndFirstPowersAreExact() {
    for (int base = -1000; base <= 1000; base++) {
      for (int n = 0; n < 1024; n++) {
        BigInteger exact = BigInteger.valueOf(base).pow(n);
        int digits = exact.abs().bitLength() - exact.getLowestSetBit();
        if (digits > 53 || exact.bitLength() > 1023) {
          break;
        }
        assertThat(SimdMath.pow((double) base, n)).isEqualTo(exact.doubleValue());
        if (digits <= 24) {
          assertThat(SimdMath.pow((float) base, n)).isEqualTo(exact.floatValue());
        }
      }
    }
    assertThat(worst(between(-744, 709).map(Math::exp), x -> SimdMath.pow(x, 1) - x)).isZero();
    assertThat(worst(floats(-1e9, 1e9), x -> SimdMath.pow((float) x, 1) - x)).isZero();
  }

  @Test
  void arcTangentKeepsItsStatedError() {
    for (double range : new double[] {1, 5, 80}) {
      DoubleUnaryOperator other =
          y -> y * Math.exp(random.nextDouble(-range, range)) * (random.nextBoolean() ? 1 : -1);
      assertThat(
              worst(
                  between(-9, 9),
                  y -> {
                    double x = other.applyAsDouble(y);
                    return ulps(SimdMath.atan2(y, x), StrictMath.atan2(y, x));
                  }))
          .isLessThanOrEqualTo(2);
      assertThat(
              worst(
                  floats(-9, 9),
                  y -> {
                    float x = (float) other.applyAsDouble(y);
                    return ulps(SimdMath.atan2((float) y, x), StrictMath.atan2(y, x));
                  }))
          .isLessThanOrEqualTo(2);
    }
  }

  @Test
  void hyperbolicTangentKeepsItsStatedError() {
    for (double range : new double[] {1e-6, 1, 25}) {
      assertThat(worst(between(-range, range), x -> ulps(SimdMath.tanh(x), StrictMath.tanh(x))))
          .isLessThanOrEqualTo(2);
      assertThat(
              worst(floats(-range, range), x -> ulps(SimdMath.tanh((float) x), StrictMath.tanh(x))))
          .isLessThanOrEqualTo(2);
    }
  }

  @Test
  void powerArcTangentAndHyperbolicTangentHaveMathsSpecialCases() {
    double[] values =
        DoubleStream.concat(DoubleStream.of(SPECIAL), DoubleStream.of(EXTREME))
            .flatMap(x -> DoubleStream.of(x, -x))
            .toArray();
    for (double a : values) {
      float f = (float) a;
      assertMatches("tanh " + a, SimdMath.tanh(a), StrictMath.tanh(a), 2);
      assertMatches("tanh " + f, SimdMath.tanh(f), (float) StrictMath.tanh(f), 0x1p30);
      for (double b : values) {
        float g = (float) b;
        String of = " of " + a + " and " + b;
        assertMatches("pow" + of, SimdMath.pow(a, b), StrictMath.pow(a, b), 1);
        assertMatches("atan2" + of, SimdMath.atan2(a, b), StrictMath.atan2(a, b), 2);
        assertMatches("float pow" + of, SimdMath.pow(f, g), (float) StrictMath.pow(f, g), 0x1p29);
        assertMatches(
            "float atan2" + of, SimdMath.atan2(f, g), (float) StrictMath.atan2(f, g), 0x1p30);
      }
    }
    for (double x : new double[] {1, 0, -0.0, -1}) {
      for (double y : new double[] {1, 0, -0.0, -1}) {
        assertThat(SimdMath.atan2(y, x)).isEqualTo(Math.atan2(y, x));
        assertThat(SimdMath.atan2((float) y, (float) x)).isEqualTo((float) Math.atan2(y, x));
      }
    }
  }

  @Test
  void specialValuesMatchMath() {
    double infinity = Double.POSITIVE_INFINITY;
    for (double x : new double[] {0.0, -0.0, infinity, -infinity, Double.NaN}) {
      float f = (float) x;
      assertThat(new double[] {SimdMath.sin(x), SimdMath.cos(x), SimdMath.exp(x), SimdMath.log(x)})
          .containsExactly(Math.sin(x), Math.cos(x), Math.exp(x), Math.log(x));
      assertThat(new double[] {SimdMath.sin(f), SimdMath.cos(f), SimdMath.exp(f), SimdMath.log(f)})
          .containsExactly(Math.sin(x), Math.cos(x), Math.exp(x), Math.log(x));
    }
    assertThat(SimdMath.log(-1f)).isNaN();
    assertThat(SimdMath.log(1.0)).isZero();
    assertThat(SimdMath.sin(Math.nextUp(SimdMath.MAX_ANGLE))).isNaN();
  }

  /** Zeros keep their sign, and they, infinities and NaN must be exact. */
  private static void assertMatches(String call, double actual, double expected, double ulps) {
    if (expected == 0 || !Double.isFinite(expected)) {
      assertThat(Double.toString(actual)).as(call).isEqualTo(Double.toString(expected));
    } else {
      assertThat(Math.abs(ulps(actual, expected))).as(call).isLessThanOrEqualTo(ulps);
    }
  }

  private DoubleStream between(double low, double high) {
    return random.doubles(SAMPLES, low, high);
  }

  private DoubleStream floats(double low, double high) {
    return between(low, high).map(x -> (float) x);
  }

  private static double worst(DoubleStream inputs, DoubleUnaryOperator error) {
    return inputs.map(error).map(Math::abs).max().orElseThrow();
  }

  private static double ulps(double actual, double exact) {
    return (actual - exact) / Math.ulp(exact);
  }

  private static double ulps(float actual, double exact) {
    return (actual - exact) / Math.ulp((float) exact);
  }
}
