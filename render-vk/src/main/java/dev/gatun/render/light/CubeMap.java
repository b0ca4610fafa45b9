package dev.gatun.render.light;

import java.nio.FloatBuffer;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** The light from each direction, on six square faces in Vulkan's order and orientation. */
public final class CubeMap {
  private static final int LEAST_PANORAMA_SIDE = 256;
  private static final int MOST_PANORAMA_SIDE = 512;

  final int side;
  final float[] rgb;

  private CubeMap(int side) {
    this.side = side;
    rgb = new float[3 * texels()];
  }

  /** Asks {@code light}, on several threads, to store the colour for each texel's direction. */
  static CubeMap of(int side, BiConsumer<Vector3f, Vector3f> light) {
    var cube = new CubeMap(side);
    IntStream.range(0, 6 * side)
        .parallel()
        .forEach(row -> {
          var direction = new Vector3f();
          var color = new Vector3f();
          for (int texel = row * side; texel < (row + 1) * side; texel++) {
            light.accept(cube.direction(texel, direction), color);
            cube.rgb[3 * texel] = color.x;
            cube.rgb[3 * texel + 1] = color.y;
            cube.rgb[3 * texel + 2] = color.z;
          }
        });
    return cube;
  }

  /** Returns the same light from all sides. */
  public static CubeMap uniform(float red, float green, float blue) {
    return of(FilteredCube.ROUGHEST_SIDE, (_, color) -> color.set(red, green, blue));
  }

  /**
   * Resamples an equirectangular image whose middle lies towards -z. Each pixel is spread over the
   * texels that it covers, since looking pixels up would miss a small sun, or count it twice.
   */
  static CubeMap ofPanorama(FloatBuffer pixels, int width, int height) {
    var cube =
        new CubeMap(width / 4 > LEAST_PANORAMA_SIDE ? MOST_PANORAMA_SIDE : LEAST_PANORAMA_SIDE);
    // Whole numbers of samples for each pixel, closer than the texels at the cube's corners.
    int columns = width * (int) Math.ceil(8.0 * cube.side / width);
    int rows = height * (int) Math.ceil(4.0 * cube.side / height);
    float[] sines = new float[columns];
    float[] cosines = new float[columns];
    for (int column = 0; column < columns; column++) {
      double longitude = 2 * Math.PI * ((column + 0.5) / columns - 0.5);
      sines[column] = (float) Math.sin(longitude);
      cosines[column] = (float) Math.cos(longitude);
    }
    float[] weights = new float[cube.texels()];
    float[] line = new float[3 * width];
    var color = new Vector3f();
    for (int row = 0; row < rows; row++) {
      double fromZenith = Math.PI * (row + 0.5) / rows;
      float up = (float) Math.cos(fromZenith);
      float out = (float) Math.sin(fromZenith);
      float y = Math.clamp((row + 0.5f) * height / rows - 0.5f, 0, height - 1);
      int above = ((int) y) * line.length;
      int below = Math.min((int) y + 1, height - 1) * line.length;
      for (int i = 0; i < line.length; i++) {
        line[i] = mix(pixels.get(above + i), pixels.get(below + i), y - (int) y);
      }
      for (int column = 0; column < columns; column++) {
        double x = (column + 0.5) * width / columns - 0.5 + width;
        int left = 3 * ((int) x % width);
        int right = (left + 3) % line.length;
        float t = (float) (x - (int) x);
        color.set(
            mix(line[left], line[right], t),
            mix(line[left + 1], line[right + 1], t),
            mix(line[left + 2], line[right + 2], t));
        cube.splat(out * sines[column], up, -out * cosines[column], color, out / columns, weights);
      }
    }
    for (int i = 0; i < cube.rgb.length; i++) {
      cube.rgb[i] /= weights[i / 3];
    }
    return cube;
  }

  private static float mix(float a, float b, float t) {
    return a + (b - a) * t;
  }

  /** Adds a sample to the four texels around its direction. */
  private void splat(float x, float y, float z, Vector3f color, float weight, float[] weights) {
    float most = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
    int face =
        most == Math.abs(x)
            ? (x > 0 ? 0 : 1)
            : most == Math.abs(y) ? (y > 0 ? 2 : 3) : z > 0 ? 4 : 5;
    float s = face == 0 ? -z : face == 1 ? z : face == 5 ? -x : x;
    float t = face == 2 ? z : face == 3 ? -z : -y;
    float u = Math.clamp((s / most + 1) * side / 2 - 0.5f, 0, side - 1);
    float v = Math.clamp((t / most + 1) * side / 2 - 0.5f, 0, side - 1);
    int left = Math.min((int) u, side - 2);
    int top = Math.min((int) v, side - 2);
    for (int corner = 0; corner < 4; corner++) {
      int column = left + (corner & 1);
      int row = top + (corner >> 1);
      float share = weight * (1 - Math.abs(u - column)) * (1 - Math.abs(v - row));
      int texel = (face * side + row) * side + column;
      weights[texel] += share;
      rgb[3 * texel] += share * color.x;
      rgb[3 * texel + 1] += share * color.y;
      rgb[3 * texel + 2] += share * color.z;
    }
  }

  int texels() {
    return 6 * side * side;
  }

  /** Stores the unit vector through a texel's centre. */
  Vector3f direction(int texel, Vector3f result) {
    float s = coordinate(texel);
    float t = coordinate(texel / side);
    switch (texel / (side * side)) {
      case 0 -> result.set(1, -t, -s);
      case 1 -> result.set(-1, -t, s);
      case 2 -> result.set(s, 1, t);
      case 3 -> result.set(s, -1, -t);
      case 4 -> result.set(s, -t, 1);
      default -> result.set(-s, -t, -1);
    }
    return result.mul(1 / (float) Math.sqrt(1 + s * s + t * t));
  }

  float solidAngle(int texel) {
    float s = coordinate(texel);
    float t = coordinate(texel / side);
    float squared = 1 + s * s + t * t;
    return 4 / (side * side * squared * (float) Math.sqrt(squared));
  }

  // Sides are powers of two.
  private float coordinate(int index) {
    return (2f * (index & (side - 1)) + 1) / side - 1;
  }

  /** Returns one of the four texels that {@code texel} covers in a cube of twice its side. */
  static int child(int texel, int side, int corner) {
    int column = texel & (side - 1);
    return 4 * (texel - column) + 2 * column + (corner >> 1) * 2 * side + (corner & 1);
  }

  /** Returns the average of each two by two texels. */
  CubeMap halved() {
    var half = new CubeMap(side / 2);
    for (int texel = 0; texel < half.texels(); texel++) {
      for (int corner = 0; corner < 4; corner++) {
        int child = child(texel, half.side, corner);
        for (int channel = 0; channel < 3; channel++) {
          half.rgb[3 * texel + channel] += rgb[3 * child + channel] / 4;
        }
      }
    }
    return half;
  }

  /** Divides all texels by their mean, and returns that. */
  float normalize() {
    double sum = 0;
    for (float value : rgb) {
      sum += value;
    }
    float mean = Math.max((float) (sum / rgb.length), Float.MIN_NORMAL);
    for (int i = 0; i < rgb.length; i++) {
      rgb[i] /= mean;
    }
    return mean;
  }
}
