package dev.gatun.render.texture;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.render.asset.Picture;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * Gives each clear texel the colour of the nearest one that is not. Filtering mixes colours
 * whatever their alpha, and would otherwise draw a rim round what is cut out.
 */
final class ColorBleed {
  private ColorBleed() {}

  /** Returns the picture's bytes, changed so. */
  static MemorySegment of(Picture picture) {
    int width = picture.width();
    int count = width * picture.height();
    byte[] rgba = picture.pixels().toArray(JAVA_BYTE);
    BitSet colored = new BitSet(count);
    int[] queue = new int[count];
    int queued = 0;
    for (int texel = 0; texel < count; texel++) {
      if (rgba[4 * texel + 3] != 0) {
        colored.set(texel);
        queue[queued++] = texel;
      }
    }
    for (int next = 0; next < queued && queued < count; next++) {
      int from = queue[next];
      int x = from % width;
      for (int side = 0; side < 4; side++) {
        int to =
            switch (side) {
              case 0 -> x > 0 ? from - 1 : from;
              case 1 -> x + 1 < width ? from + 1 : from;
              case 2 -> from - width;
              default -> from + width;
            };
        if (to >= 0 && to < count && !colored.get(to)) {
          colored.set(to);
          System.arraycopy(rgba, 4 * from, rgba, 4 * to, 3);
          queue[queued++] = to;
        }
      }
    }
    return MemorySegment.ofArray(rgba);
  }
}
