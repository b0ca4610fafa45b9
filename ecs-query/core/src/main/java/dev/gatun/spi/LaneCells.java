package dev.gatun.spi;

import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import dev.gatun.space.Space;

/**
 * What lanes read in place of {@link Cells}. One short loop fetches a block's values, so that their
 * cache misses overlap. A row that would throw is left to scalar code.
 */
final class LaneCells {
  private LaneCells() {}

  static Space spaceOf(Cells cells) {
    return opened(cells).space();
  }

  static int getInt(Cells cells, int column, int bytes, int cell) {
    int[] value = new int[1];
    gatherInts(1, cells, column, bytes, new int[] {checked(cells, cell)}, value);
    return value[0];
  }

  static long getLong(Cells cells, int column, int cell) {
    long[] value = new long[1];
    gatherLongs(1, cells, column, new int[] {checked(cells, cell)}, value);
    return value[0];
  }

  @Batched
  static void gatherInts(
      int rows, Cells from, int column, int bytes, @In int[] cells, @Out int[] to) {
    if (from.open != null) {
      from.gather(column, bytes, cells, to, rows);
    }
  }

  @Batched
  static void gatherLongs(int rows, Cells from, int column, @In int[] cells, @Out long[] to) {
    if (from.open != null) {
      from.gather(column, cells, to, rows);
    }
  }

  /** Lanes compute this for every row, also for one that throws, so all name a cell. */
  private static int checked(Cells cells, int cell) {
    int inside = Math.max(0, Math.min(cell, opened(cells).count() - 1));
    if (inside != cell) {
      throw new IllegalStateException();
    }
    return inside;
  }

  private static Cells.Storage opened(Cells cells) {
    Cells.Storage storage = cells.open;
    if (storage == null) {
      throw new IllegalStateException();
    }
    return storage;
  }
}
