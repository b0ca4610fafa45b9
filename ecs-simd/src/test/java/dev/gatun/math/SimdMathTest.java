package dev.gatun.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SimdMathTest {
  private static final int SAMPLES = 200_000;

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
