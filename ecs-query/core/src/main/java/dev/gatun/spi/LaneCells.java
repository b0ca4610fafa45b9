package dev.gatun.spi;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import dev.gatun.space.Space;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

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
    gatherInts(1, holding(cells, cell), column, bytes, new int[] {cell}, value);
    return value[0];
  }

  static long getLong(Cells cells, int column, int cell) {
    long[] value = new long[1];
    gatherLongs(1, holding(cells, cell), column, new int[] {cell}, value);
    return value[0];
  }

  static float getFloat(Cells cells, int column, int cell) {
    float[] value = new float[1];
    gatherFloats(1, holding(cells, cell), column, new int[] {cell}, value);
    return value[0];
  }

  static double getDouble(Cells cells, int column, int cell) {
    double[] value = new double[1];
    gatherDoubles(1, holding(cells, cell), column, new int[] {cell}, value);
    return value[0];
  }

  @Batched
  static void gatherInts(
      int rows,
      Cells.@Nullable Storage from,
      int column,
      int bytes,
      @In int[] cells,
      @Out int[] to) {
    if (from != null) {
      MemorySegment memory = Segments.pin(from.memory());
      long start = from.starts()[column];
      int last = from.count() - 1;
      for (int row = 0; row < rows; row++) {
        to[row] = Cells.read(memory, start + inside(cells[row], last) * bytes, bytes);
      }
    }
  }

  @Batched
  static void gatherLongs(
      int rows, Cells.@Nullable Storage from, int column, @In int[] cells, @Out long[] to) {
    if (from != null) {
      MemorySegment memory = Segments.pin(from.memory());
      long start = from.starts()[column];
      int last = from.count() - 1;
      for (int row = 0; row < rows; row++) {
        to[row] = Segments.getLong(memory, start + inside(cells[row], last) * Long.BYTES);
      }
    }
  }

  @Batched
  static void gatherFloats(
      int rows, Cells.@Nullable Storage from, int column, @In int[] cells, @Out float[] to) {
    if (from != null) {
      MemorySegment memory = Segments.pin(from.memory());
      long start = from.starts()[column];
      int last = from.count() - 1;
      for (int row = 0; row < rows; row++) {
        to[row] = memory.get(JAVA_FLOAT_UNALIGNED, start + inside(cells[row], last) * Float.BYTES);
      }
    }
  }

  @Batched
  static void gatherDoubles(
      int rows, Cells.@Nullable Storage from, int column, @In int[] cells, @Out double[] to) {
    if (from != null) {
      MemorySegment memory = Segments.pin(from.memory());
      long start = from.starts()[column];
      int last = from.count() - 1;
      for (int row = 0; row < rows; row++) {
        to[row] =
            memory.get(JAVA_DOUBLE_UNALIGNED, start + inside(cells[row], last) * Double.BYTES);
      }
    }
  }

  /** A row that never reaches the call may name any cell. */
  private static long inside(int cell, int last) {
    return Math.min(cell & Integer.MAX_VALUE, last);
  }

  private static Cells.Storage holding(Cells cells, int cell) {
    Cells.Storage storage = opened(cells);
    if (cell < 0 || cell >= storage.count()) {
      throw new IllegalStateException();
    }
    return storage;
  }

  private static Cells.Storage opened(Cells cells) {
    Cells.Storage storage = cells.open;
    if (storage == null) {
      throw new IllegalStateException();
    }
    return storage;
  }
}
