package dev.gatun.render.light;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.FloatBuffer;
import org.joml.Vector3f;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvolutionTest {
  /** A firefly would be a texel far above the exact sum. */
  @ParameterizedTest
  @CsvSource({"128, 0.18", "64, 0.27", "32, 0.42", "16, 0.65", "8, 1"})
  void aTinySunBlursAsTheSumOverEveryTexelDoes(int side, double roughness) {
    CubeMap source = CubeMap.of(128, (direction, color) -> color.set(1 + direction.y / 2));
    int sun = 4 * 128 * 128 + 3 * 128 + 17;
    source.rgb[3 * sun] = 1e7f;
    CubeMap blurred = new Convolution(source).blur(side, roughness);

    var direction = new Vector3f();
    Vector3f toSun = source.direction(sun, new Vector3f());
    double a2 = Math.pow(roughness, 4);
    int near = 0;
    for (int texel = 0; texel < blurred.texels(); texel++) {
      Vector3f axis = blurred.direction(texel, new Vector3f());
      boolean inLobe = axis.angle(toSun) < 4.0 / side;
      if (!inLobe && texel % (blurred.texels() / 16 + 1) != 0) {
        continue;
      }
      near += inLobe ? 1 : 0;
      double light = 0;
      double weights = 0;
      for (int from = 0; from < source.texels(); from++) {
        double cosine = Math.max(0, source.direction(from, direction).dot(axis));
        double d = (1 + cosine) / 2 * (a2 - 1) + 1;
        double weight = cosine / (d * d) * source.solidAngle(from);
        light += weight * source.rgb[3 * from];
        weights += weight;
      }
      assertThat((double) blurred.rgb[3 * texel]).isCloseTo(light / weights, withinPercentage(6));
    }
    assertThat(near).isPositive();
  }

  /** By the pole, on a face's edge, at a corner, and on the image's seam. */
  @ParameterizedTest
  @CsvSource({"300, 2", "640, 256", "640, 155", "0, 300"})
  void aSunOfOnePixelKeepsItsLightOnTheCube(int x, int y) {
    FloatBuffer pixels = FloatBuffer.allocate(3 * 1024 * 512).put(3 * (1024 * y + x), 1);
    CubeMap cube = CubeMap.ofPanorama(pixels, 1024, 512);
    double flux = 0;
    for (int texel = 0; texel < cube.texels(); texel++) {
      flux += cube.rgb[3 * texel] * cube.solidAngle(texel);
    }
    double pixel = Math.PI / 512;
    assertThat(flux).isCloseTo(pixel * pixel * Math.sin(pixel * (y + 0.5)), withinPercentage(5));
  }
}
