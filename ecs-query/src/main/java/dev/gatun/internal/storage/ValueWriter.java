package dev.gatun.internal.storage;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;

/**
 * Stores checked values in rows that exist or have been reserved, and stamps them. It cannot fail.
 */
final class ValueWriter {
  private final EntityStore store;

  ValueWriter(EntityStore store) {
    this.store = store;
  }

  /** Fills in a component that the entity is gaining. For a sparse one it adds the row too. */
  void initialize(StoredType type, Object value, long entity, TableChunk chunk, int row) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      initializeSparse(type, sparse, value, entity);
    } else if (type.group().columnCount() > 0) {
      ComponentCursor cursor = store.scratch();
      cursor.pointer().pointAt(chunk, row);
      cursor.firstColumn(EntityTable.of(chunk).firstColumnOf(type));
      writeNew(type, value, cursor);
    }
  }

  /** Adds the row of a sparse component, and fills it in. */
  void initializeSparse(StoredType type, SparseSet sparse, Object value, long entity) {
    ComponentCursor cursor = store.scratch();
    cursor.pointer().pointAt(sparse, sparse.add(entity, store.stamp()));
    cursor.firstColumn(SparseSet.FIRST_COLUMN);
    writeNew(type, value, cursor);
  }

  /** Fills in a table component for a run of new rows, by column. */
  void initializeRows(StoredType type, Object value, TableChunk chunk, int firstRow, int rows) {
    initialize(type, value, Entities.NONE, chunk, firstRow);
    repeat(type, chunk, firstRow, rows, type.group().columnCount());
  }

  /** Replaces a table component in all rows of a chunk, by column. */
  void replaceRows(StoredType type, Object value, TableChunk chunk) {
    replace(type, value, chunk.entity(0));
    ColumnGroup group = type.group();
    repeat(
        type,
        chunk,
        0,
        chunk.size(),
        group.isTracked() ? group.addedColumn() : group.columnCount());
  }

  /** Replaces the value of a component, or throws first if the entity lacks it. */
  void replace(StoredType type, Object value, long entity) {
    ComponentCursor cursor = store.peek(entity, type);
    store.grantWrite(cursor, type, store.stamp());
    write(type, value, cursor);
  }

  private static void writeNew(StoredType type, Object value, ComponentCursor cursor) {
    write(type, value, cursor);
    if (type.group().isTracked()) {
      cursor.markChanged(type.group().addedColumn());
    }
  }

  private static void write(StoredType type, Object value, ComponentCursor cursor) {
    Values.write(type.type(), value, cursor);
    if (type.group().isTracked()) {
      cursor.markChanged(type.group().changedColumn());
    }
  }

  private static void repeat(
      StoredType type, TableChunk chunk, int firstRow, int rows, int columns) {
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    for (int column = 0; column < columns; column++) {
      int stride = type.group().stride(column);
      long start = chunk.offsets()[firstColumn + column] + (long) firstRow * stride;
      Segments.repeatCell(chunk.memory(), start, stride, rows);
    }
  }
}
