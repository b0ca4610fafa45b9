package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getCoordinate;
import static java.util.Objects.requireNonNull;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads from one entry for each row of a block. Where the grid or the field is of no use, no row
 * needs the results.
 */
final class Gathers {
  private Gathers() {}

  /** Finds the offset of the entry at each row's place among the matches. */
  @Batched
  static void offsets(
      int rows,
      @Nullable CellIndex index,
      @Nullable Object matches,
      @In int[] places,
      @Out long[] offsets) {
    int[] entries = ((Matches) requireNonNull(matches)).entries;
    long step = index == null ? 0 : index.spec.entryBytes();
    for (int row = 0; row < rows; row++) {
      offsets[row] = entries[places[row] & (entries.length - 1)] * step;
    }
  }

  @Batched
  static void points(
      int rows,
      @Nullable CellIndex index,
      @In long[] offsets,
      @Out double @Nullable [] x,
      @Out double @Nullable [] y,
      @Out double @Nullable [] z) {
    if (index == null || index.size() == 0) {
      return;
    }
    MemorySegment memory = index.memory();
    boolean narrow = index.spec.isNarrow();
    for (int row = 0; row < rows; row++) {
      long offset = offsets[row];
      if (x != null) {
        x[row] = getCoordinate(memory, narrow, offset, 0);
      }
      if (y != null) {
        y[row] = getCoordinate(memory, narrow, offset, 1);
      }
      if (z != null) {
        z[row] = getCoordinate(memory, narrow, offset, 2);
      }
    }
  }

  @Batched
  static void entities(
      int rows, @Nullable CellIndex index, @In long[] offsets, @Out long[] values) {
    if (index != null && index.size() > 0) {
      MemorySegment memory = index.memory();
      for (int row = 0; row < rows; row++) {
        values[row] = Segments.getLong(memory, offsets[row]);
      }
    }
  }

  @Batched
  static void floats(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In long[] offsets,
      @Out float[] values) {
    if (index != null && field != null && has(index, field, GridField.FLOAT)) {
      MemorySegment memory = index.memory();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readFloat(memory, offsets[row]);
      }
    }
  }

  @Batched
  static void doubles(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In long[] offsets,
      @Out double[] values) {
    if (index != null && field != null && has(index, field, GridField.DOUBLE)) {
      MemorySegment memory = index.memory();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readDouble(memory, offsets[row]);
      }
    }
  }

  /** Reads booleans too. */
  @Batched
  static void ints(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In long[] offsets,
      @Out int[] values) {
    if (index != null && field != null && has(index, field, GridField.INT | GridField.BOOLEAN)) {
      MemorySegment memory = index.memory();
      for (int row = 0; row < rows; row++) {
        values[row] = (int) field.readInteger(memory, offsets[row]);
      }
    }
  }

  @Batched
  static void longs(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In long[] offsets,
      @Out long[] values) {
    if (index != null && field != null && has(index, field, GridField.LONG)) {
      MemorySegment memory = index.memory();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readInteger(memory, offsets[row]);
      }
    }
  }

  private static boolean has(CellIndex index, GridField field, int getters) {
    return index.size() > 0 && field.isReadable(index.spec, getters);
  }
}
