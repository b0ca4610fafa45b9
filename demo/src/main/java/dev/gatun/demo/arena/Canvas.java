package dev.gatun.demo.arena;

import dev.gatun.render.asset.Picture;
import java.util.List;

/** A small picture to paint on. Rows count from the top, and colours are {@code 0xAARRGGBB}. */
final class Canvas {
  private static final int INK = 0xFF14101E;

  private final int width;
  private final int height;
  private final int[] pixels;

  Canvas(int width, int height) {
    this.width = width;
    this.height = height;
    this.pixels = new int[width * height];
  }

  /** Paints one pixel, unless it lies outside. */
  Canvas dot(int x, int y, int argb) {
    if (contains(x, y)) {
      pixels[y * width + x] = argb;
    }
    return this;
  }

  Canvas box(int x, int y, int across, int down, int argb) {
    for (int i = 0; i < across * down; i++) {
      dot(x + i % across, y + i / across, argb);
    }
    return this;
  }

  Canvas oval(double centreX, double centreY, double radiusX, double radiusY, int argb) {
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        if (Math.hypot((x + 0.5 - centreX) / radiusX, (y + 0.5 - centreY) / radiusY) <= 1) {
          dot(x, y, argb);
        }
      }
    }
    return this;
  }

  /** Paints rows of digits, each the index of a colour. Other characters leave what is there. */
  Canvas stamp(int left, int top, String rows, int... colours) {
    List<String> lines = rows.lines().toList();
    for (int y = 0; y < lines.size(); y++) {
      for (int x = 0; x < lines.get(y).length(); x++) {
        int index = Character.digit(lines.get(y).charAt(x), 10);
        if (index >= 0) {
          dot(left + x, top + y, colours[index]);
        }
      }
    }
    return this;
  }

  /** Draws a dark line around all that is painted, so that it stands out of a crowd. */
  Canvas outlined() {
    Canvas result = new Canvas(width, height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        boolean edge = (at(x - 1, y) | at(x + 1, y) | at(x, y - 1) | at(x, y + 1)) != 0;
        result.dot(x, y, at(x, y) == 0 && edge ? INK : at(x, y));
      }
    }
    return result;
  }

  Picture toPicture() {
    return Picture.of(width, height, this::at);
  }

  private int at(int x, int y) {
    return contains(x, y) ? pixels[y * width + x] : 0;
  }

  private boolean contains(int x, int y) {
    return x >= 0 && x < width && y >= 0 && y < height;
  }
}
