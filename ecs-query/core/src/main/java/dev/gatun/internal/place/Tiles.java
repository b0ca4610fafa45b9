package dev.gatun.internal.place;

import dev.gatun.space.Neighborhood;
import dev.gatun.space.Space;
import java.util.Arrays;

/**
 * The occupied cells of a plane, as words of 8 by 8 bits that overlap by half. Any 5 by 5 cells lie
 * within one word, so counting a small neighbourhood takes one load. A margin stands for what is
 * beyond the edges.
 */
final class Tiles {
  /** The largest neighbourhood that fits a tile, and the width of the margin. */
  static final int RADIUS = 2;

  private static final int WINDOW = 2 * RADIUS + 1;

  /** The bits of each neighbourhood, by its radius and then by whether it has the diagonals. */
  private static final long[] MASKS = masks();

  private final int width;
  private final int height;
  private final boolean periodic;
  private final int pitch;

  /** For all entities, and then for each group. */
  private final long[][] planes;

  Tiles(Space space, int groups) {
    width = space.width();
    height = space.height();
    periodic = space.periodic();
    pitch = width / 4 + 3;
    planes = new long[groups + 1][pitch * (height / 4 + 3)];
  }

  /** In a narrower space, a window would meet itself around the edges. */
  static boolean suit(Space space, int capacity) {
    return capacity == 1 && space.depth() == 1 && Math.min(space.width(), space.height()) >= WINDOW;
  }

  int countAround(int cell, Neighborhood neighborhood, int group) {
    int y = cell / width;
    int x = cell - y * width;
    long window = planes[group + 1][tileOf(x, y)] >>> bitOf(x, y);
    return Long.bitCount(window & MASKS[indexOf(neighborhood.radius(), neighborhood.diagonal())]);
  }

  /** Notes that an entity has entered or left a cell. */
  void toggle(int cell, int group) {
    int y = cell / width;
    int x = cell - y * width;
    toggleRow(x, y, group);
    if (periodic && (y < RADIUS || y >= height - RADIUS)) {
      toggleRow(x, y < RADIUS ? y + height : y - height, group);
    }
  }

  void clear() {
    for (long[] plane : planes) {
      Arrays.fill(plane, 0);
    }
  }

  private void toggleRow(int x, int y, int group) {
    toggleAt(x + RADIUS, y + RADIUS, group);
    if (periodic && (x < RADIUS || x >= width - RADIUS)) {
      toggleAt((x < RADIUS ? x + width : x - width) + RADIUS, y + RADIUS, group);
    }
  }

  private void toggleAt(int x, int y, int group) {
    toggleFour(planes[0], tileOf(x, y), 1L << bitOf(x, y));
    if (planes.length > 1) {
      toggleFour(planes[group + 1], tileOf(x, y), 1L << bitOf(x, y));
    }
  }

  /** A cell in the first quarter of one tile is also in those to its left and above. */
  private void toggleFour(long[] plane, int tile, long bit) {
    plane[tile] ^= bit;
    plane[tile - 1] ^= bit << 4;
    plane[tile - pitch] ^= bit << 32;
    plane[tile - pitch - 1] ^= bit << 36;
  }

  /** Takes a place that is counted from the margin's corner. */
  private int tileOf(int x, int y) {
    return ((y >> 2) + 1) * pitch + (x >> 2) + 1;
  }

  private static int bitOf(int x, int y) {
    return 8 * (y & 3) + (x & 3);
  }

  private static int indexOf(int radius, boolean diagonal) {
    return 2 * radius + (diagonal ? 1 : 0);
  }

  private static long[] masks() {
    long[] masks = new long[indexOf(RADIUS, true) + 1];
    for (int place = 0; place < WINDOW * WINDOW; place++) {
      int across = Math.abs(place % WINDOW - RADIUS);
      int down = Math.abs(place / WINDOW - RADIUS);
      long bit = across + down == 0 ? 0 : 1L << (8 * (place / WINDOW) + place % WINDOW);
      for (int radius = 1; radius <= RADIUS; radius++) {
        masks[indexOf(radius, false)] |= across + down <= radius ? bit : 0;
        masks[indexOf(radius, true)] |= Math.max(across, down) <= radius ? bit : 0;
      }
    }
    return masks;
  }
}
