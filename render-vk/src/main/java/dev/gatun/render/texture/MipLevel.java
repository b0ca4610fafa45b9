package dev.gatun.render.texture;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.render.asset.Sheet;
import dev.gatun.render.component.Color;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** One level of a picture for the atlas: linear half floats, with a border of one texel. */
final class MipLevel {
  private static final float[] LINEAR = new float[256];

  static {
    for (int i = 0; i < LINEAR.length; i++) {
      LINEAR[i] = Color.srgb(i).blue();
    }
  }

  final int width;
  final int height;
  private final short[] halves;

  private MipLevel(int width, int height) {
    this.width = width;
    this.height = height;
    halves = new short[4 * (width + 2) * (height + 2)];
  }

  static MipLevel of(Sheet.Region region, Atlas.Encoding encoding) {
    var level = new MipLevel(region.width(), region.height());
    MemorySegment pixels = region.picture().pixels();
    byte[] row = new byte[4 * level.width];
    for (int y = 0; y < level.height; y++) {
      long start = 4 * ((long) (region.y() + y) * region.picture().width() + region.x());
      MemorySegment.copy(pixels, JAVA_BYTE, start, row, 0, row.length);
      for (int from = 0, to = level.at(0, y); from < row.length; from += 4, to += 4) {
        float alpha = (row[from + 3] & 0xFF) / 255f;
        float weight = encoding == Atlas.Encoding.COLOR_WITH_ALPHA ? alpha : 1;
        for (int channel = 0; channel < 3; channel++) {
          int value = row[from + channel] & 0xFF;
          float linear = encoding == Atlas.Encoding.LINEAR ? value / 255f : LINEAR[value];
          level.halves[to + channel] = Float.floatToFloat16(linear * weight);
        }
        level.halves[to + 3] = Float.floatToFloat16(alpha);
      }
    }
    return level;
  }

  /** Returns the longer side. */
  int side() {
    return Math.max(width, height);
  }

  int smallerLevels() {
    return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(side());
  }

  /**
   * Returns the next level. Each texel is the mean of the area that it covers, at odd sizes too.
   */
  MipLevel halved() {
    var next = new MipLevel(Math.max(1, width / 2), Math.max(1, height / 2));
    float[] sum = new float[4];
    for (int y = 0; y < next.height; y++) {
      for (int x = 0; x < next.width; x++) {
        Arrays.fill(sum, 0);
        for (int row = 2 * y; row < Math.min(height, 2 * y + 2 + height % 2); row++) {
          float rowShare = share(row, height, y, next.height);
          for (int column = 2 * x; column < Math.min(width, 2 * x + 2 + width % 2); column++) {
            float weight = rowShare * share(column, width, x, next.width);
            for (int channel = 0; channel < 4; channel++) {
              sum[channel] += weight * Float.float16ToFloat(halves[at(column, row) + channel]);
            }
          }
        }
        for (int channel = 0; channel < 4; channel++) {
          next.halves[next.at(x, y) + channel] = Float.floatToFloat16(sum[channel]);
        }
      }
    }
    return next;
  }

  /** Returns how much of a texel of the next level lies over a texel of this one, along an axis. */
  private static float share(int texel, int size, int nextTexel, int nextSize) {
    int start = Math.max(texel * nextSize, nextTexel * size);
    int end = Math.min((texel + 1) * nextSize, (nextTexel + 1) * size);
    return (float) (end - start) / size;
  }

  /** Returns the texels, with a border that continues them as a sampler's wrapping would. */
  MemorySegment bordered(boolean repeatsAcross, boolean repeatsDown) {
    for (int y = 0; y < height; y++) {
      System.arraycopy(halves, at(repeatsAcross ? width - 1 : 0, y), halves, at(-1, y), 4);
      System.arraycopy(halves, at(repeatsAcross ? 0 : width - 1, y), halves, at(width, y), 4);
    }
    int row = 4 * (width + 2);
    System.arraycopy(halves, at(-1, repeatsDown ? height - 1 : 0), halves, at(-1, -1), row);
    System.arraycopy(halves, at(-1, repeatsDown ? 0 : height - 1), halves, at(-1, height), row);
    return MemorySegment.ofArray(halves);
  }

  private int at(int x, int y) {
    return 4 * ((y + 1) * (width + 2) + x + 1);
  }
}
