package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getCoordinate;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reads one number from a slot for each row of a block. Where the grid or the field is of no use,
 * no row needs the results.
 */
final class Gathers {
  private Gathers() {}

  @Batched
  static void coordinates(
      int rows, @Nullable CellIndex index, int axis, @In int[] slots, @Out double[] values) {
    if (index == null || index.size() == 0 || axis >= index.spec.dimensions()) {
      return;
    }
    MemorySegment memory = index.memory();
    long column = index.coordinates(axis);
    if (index.spec.isNarrow()) {
      for (int row = 0; row < rows; row++) {
        values[row] = getCoordinate(memory, true, column, slots[row]);
      }
    } else {
      for (int row = 0; row < rows; row++) {
        values[row] = getCoordinate(memory, false, column, slots[row]);
      }
    }
  }

  @Batched
  static void entities(int rows, @Nullable CellIndex index, @In int[] slots, @Out long[] values) {
    if (index != null && index.size() > 0) {
      MemorySegment memory = index.memory();
      long first = index.entryAt(0);
      long step = index.spec.entryBytes();
      for (int row = 0; row < rows; row++) {
        values[row] = Segments.getLong(memory, first + slots[row] * step);
      }
    }
  }

  @Batched
  static void floats(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In int[] slots,
      @Out float[] values) {
    if (index != null && field != null && has(index, field, GridField.FLOAT)) {
      MemorySegment memory = index.memory();
      long first = index.entryAt(0);
      long step = index.spec.entryBytes();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readFloat(memory, first + slots[row] * step);
      }
    }
  }

  @Batched
  static void doubles(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In int[] slots,
      @Out double[] values) {
    if (index != null && field != null && has(index, field, GridField.DOUBLE)) {
      MemorySegment memory = index.memory();
      long first = index.entryAt(0);
      long step = index.spec.entryBytes();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readDouble(memory, first + slots[row] * step);
      }
    }
  }

  /** Reads booleans too. */
  @Batched
  static void ints(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In int[] slots,
      @Out int[] values) {
    if (index != null && field != null && has(index, field, GridField.INT | GridField.BOOLEAN)) {
      MemorySegment memory = index.memory();
      long first = index.entryAt(0);
      long step = index.spec.entryBytes();
      for (int row = 0; row < rows; row++) {
        values[row] = (int) field.readInteger(memory, first + slots[row] * step);
      }
    }
  }

  @Batched
  static void longs(
      int rows,
      @Nullable CellIndex index,
      @Nullable GridField field,
      @In int[] slots,
      @Out long[] values) {
    if (index != null && field != null && has(index, field, GridField.LONG)) {
      MemorySegment memory = index.memory();
      long first = index.entryAt(0);
      long step = index.spec.entryBytes();
      for (int row = 0; row < rows; row++) {
        values[row] = field.readInteger(memory, first + slots[row] * step);
      }
    }
  }

  private static boolean has(CellIndex index, GridField field, int getters) {
    return index.size() > 0 && field.isReadable(index.spec, getters);
  }
}
