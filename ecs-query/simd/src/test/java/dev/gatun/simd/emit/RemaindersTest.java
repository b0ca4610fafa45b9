package dev.gatun.simd.emit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RemaindersTest {
  private static final float[] EDGES = {
    0, 1, 3, 0x1p24f, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, 1 / 0f, Float.NaN
  };

  @Test
  void edgesGiveJavasBits() {
    for (float a : EDGES) {
      for (float b : EDGES) {
        compare(a, b);
      }
    }
  }

  /** A quotient is most likely to be rounded the wrong way next to a multiple of the divisor. */
  @Test
  void dividendsAroundMultiplesGiveJavasBits() {
    SplittableRandom random = new SplittableRandom(7);
    for (int i = 0; i < 200_000; i++) {
      float divisor = Float.intBitsToFloat(random.nextInt());
      float multiple = divisor * (random.nextInt(1 << 27) >> random.nextInt(27));
      compare(multiple, divisor);
      compare(Math.nextDown(multiple), divisor);
      compare(Math.nextUp(multiple), divisor);
    }
  }

  private static void compare(float dividend, float divisor) {
    for (int signs = 0; signs < 4; signs++) {
      float a = signs < 2 ? dividend : -dividend;
      float b = signs % 2 == 0 ? divisor : -divisor;
      if (Float.compare(ScalarCode.remainder(a, b), a % b) != 0) {
        assertThat((Object) ScalarCode.remainder(a, b)).as("%s %% %s", a, b).isEqualTo(a % b);
      }
    }
  }
}
