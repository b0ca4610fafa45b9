package dev.gatun.internal.place;

import java.util.Arrays;

/**
 * Finds the empty cell of a given rank. A list of the empty cells would do so in fewer steps, but
 * its order would depend on history, and so be state. This is a bit for each cell under a tree of
 * counts, which the largest space makes five levels deep.
 */
final class EmptyCells {
  private static final int WORD_SHIFT = 6;
  private static final int FAN_SHIFT = 4;

  private final int cells;
  private final long[] occupied;

  /** How many cells are occupied under each node. The first level is just above the words. */
  private final int[][] levels;

  private int taken;

  EmptyCells(int cells) {
    this.cells = cells;
    this.occupied = new long[((cells - 1) >> WORD_SHIFT) + 1];
    int depth = 0;
    while ((cells - 1) >> shiftOf(depth) > 0) {
      depth++;
    }
    this.levels = new int[depth][];
    Arrays.setAll(levels, level -> new int[((cells - 1) >> shiftOf(level)) + 1]);
  }

  int count() {
    return cells - taken;
  }

  /** Notes that a cell has got its first entity, with 1, or lost its last, with -1. */
  void occupy(int cell, int change) {
    occupied[cell >> WORD_SHIFT] ^= 1L << cell;
    taken += change;
    for (int level = 0; level < levels.length; level++) {
      levels[level][cell >> shiftOf(level)] += change;
    }
  }

  /** Returns the empty cell that has so many before it. */
  int select(int rank) {
    int node = 0;
    for (int level = levels.length - 1; level >= 0; level--) {
      int size = 1 << shiftOf(level);
      for (int[] counts = levels[level]; rank >= size - counts[node]; node++) {
        rank -= size - counts[node];
      }
      node <<= FAN_SHIFT;
    }
    for (; rank >= Long.bitCount(~occupied[node]); node++) {
      rank -= Long.bitCount(~occupied[node]);
    }
    return (node << WORD_SHIFT)
        + Long.numberOfTrailingZeros(Long.expand(1L << rank, ~occupied[node]));
  }

  void clear() {
    Arrays.fill(occupied, 0);
    for (int[] counts : levels) {
      Arrays.fill(counts, 0);
    }
    taken = 0;
  }

  private static int shiftOf(int level) {
    return WORD_SHIFT + FAN_SHIFT * (level + 1);
  }
}
