package dev.gatun.demo.wolves;

import dev.gatun.render.Assets;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Material;
import java.nio.ByteBuffer;

/** Paints the animals' heads, in shapes and colours that still differ at a few pixels a cell. */
final class AnimalPictures {
  private static final int WOOL = 0xFBF8EE;
  private static final int FUR = 0x1E2029;
  private static final int EYE = 0xFFC83C;
  private static final int SIDE = 128;
  private static final int CLEAR = -1;

  /** The colour at a point from -1 to 1 along each axis. The pictures are mirrored about x = 0. */
  private interface Painter {
    int rgbAt(double x, double y);
  }

  private AnimalPictures() {}

  static Material sheep(Assets assets) {
    return material(
        assets,
        WOOL,
        (x, y) -> {
          if (Math.hypot(x / 0.2, (y + 0.14) / 0.3) < 1
              || Math.hypot((x - 0.25) / 0.17, (y - 0.05) / 0.07) < 1) {
            return Math.hypot(x - 0.09, y + 0.06) < 0.04 ? WOOL : 0x6B5F5C;
          }
          double curls = 0.8 + 0.12 * Math.abs(Math.cos(4 * Math.atan2(x, y)));
          return Math.hypot(x, y) < curls ? WOOL : CLEAR;
        });
  }

  static Material wolf(Assets assets) {
    return material(
        assets,
        FUR,
        (x, y) -> {
          boolean head =
              x < Math.min(0.85, 0.75 * (y + 1) + 0.08) && y < Math.max(0.45, 1.1 * x + 0.08);
          boolean eye = Math.hypot((x - 0.33) / 0.15, (y - 0.4 * x + 0.1) / 0.07) < 1;
          return !head ? CLEAR : eye ? EYE : y < -0.6 && x < 0.25 ? 0x565B6B : FUR;
        });
  }

  /** Clear texels have the colour {@code edge}, which filtering mixes into the outline. */
  private static Material material(Assets assets, int edge, Painter painter) {
    ByteBuffer rgba = ByteBuffer.allocate(4 * SIDE * SIDE);
    for (int row = 0; row < SIDE; row++) {
      for (int column = 0; column < SIDE; column++) {
        int rgb =
            painter.rgbAt(Math.abs((2.0 * column + 1) / SIDE - 1), 1 - (2.0 * row + 1) / SIDE);
        rgba.putInt(rgb == CLEAR ? edge << 8 : rgb << 8 | 0xFF);
      }
    }
    return assets.material(
        Surface.builder()
            .texture(Surface.Channel.BASE_COLOR, Texture.of(new Picture(SIDE, SIDE, rgba.array())))
            .alpha(Surface.Alpha.MASK)
            .build());
  }
}
