package dev.gatun.memory.table;

import dev.gatun.memory.Field;
import dev.gatun.memory.Layout;
import java.util.Arrays;

/**
 * The columns of one component: its values, then two stamps a row if changes are tracked exactly.
 * Split, packed and tag components differ only in their strides.
 */
public final class ColumnGroup {
  private final int id;
  private final int[] strides;
  private final int[] structOffsets;
  private final int valueColumns;
  private final boolean padded;
  private final Toggles toggles = new Toggles();

  /** {@code id} is unique in the world. */
  public ColumnGroup(int id, Layout layout, boolean split, boolean tracked) {
    this.id = id;
    this.valueColumns = split ? layout.fields().size() : Math.min(1, layout.byteSize());
    this.strides = new int[valueColumns + (tracked ? 2 : 0)];
    this.padded =
        !split && layout.fields().stream().mapToInt(Field::byteSize).sum() < layout.byteSize();
    this.structOffsets = new int[valueColumns];
    Arrays.fill(strides, Long.BYTES);
    for (int column = 0; column < valueColumns; column++) {
      strides[column] = split ? layout.fields().get(column).byteSize() : layout.byteSize();
      structOffsets[column] = split ? layout.fields().get(column).offset() : 0;
    }
  }

  public int id() {
    return id;
  }

  /** Returns the entities that lately gained or lost the component. */
  public Toggles toggles() {
    return toggles;
  }

  public int columnCount() {
    return strides.length;
  }

  public int valueColumns() {
    return valueColumns;
  }

  public int stride(int column) {
    return strides[column];
  }

  /** Returns where the cell of a value column is in the component's C struct. */
  public int structOffset(int column) {
    return structOffsets[column];
  }

  /** Returns whether a cell has bytes that belong to no field. */
  public boolean isPadded() {
    return padded;
  }

  public boolean isTracked() {
    return strides.length > valueColumns;
  }

  /** Returns the column that holds when each row last changed. */
  public int changedColumn() {
    return valueColumns;
  }

  /** Returns the column that holds when each row was added. */
  public int addedColumn() {
    return valueColumns + 1;
  }
}
