package dev.gatun.internal.value;

import dev.gatun.memory.bits.Segments;
import dev.gatun.space.Cell;
import dev.gatun.space.Space;
import dev.gatun.spi.Cursor;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The number and coordinates of the current cell, from the first columns of its line. */
public final class CellCursor implements Cell {
  /** The accessor of each column. */
  public static final List<String> ACCESSORS = List.of("number", "x", "y", "z");

  public static final int COLUMNS = 4;

  private final Cursor cursor;

  public CellCursor(RowPointer rows) {
    ComponentCursor columns = new ComponentCursor(rows, false);
    columns.firstColumn(0);
    cursor = columns;
  }

  /** Fills those columns for consecutive cells. */
  public static void fill(MemorySegment memory, long[] starts, Space space, int first, int count) {
    int x = space.x(first);
    int y = space.y(first);
    int z = space.z(first);
    for (int row = 0; row < count; row++) {
      long offset = (long) row * Integer.BYTES;
      Segments.setInt(memory, starts[0] + offset, first + row);
      Segments.setInt(memory, starts[1] + offset, x);
      Segments.setInt(memory, starts[2] + offset, y);
      Segments.setInt(memory, starts[3] + offset, z);
      if (++x == space.width()) {
        x = 0;
        y = y + 1 == space.height() ? 0 : y + 1;
        z += y == 0 ? 1 : 0;
      }
    }
  }

  @Override
  public int number() {
    return get(0);
  }

  @Override
  public int x() {
    return get(1);
  }

  @Override
  public int y() {
    return get(2);
  }

  @Override
  public int z() {
    return get(3);
  }

  private int get(int column) {
    return Segments.getInt(cursor.memory(), cursor.offset(column, Integer.BYTES));
  }
}
