package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Stores checked values of one type in rows that exist or have been reserved, and stamps them. It
 * cannot fail. A value is what {@link Values} writes, or {@link PackedValues}.
 */
final class ValueWriter {
  final StoredType type;
  final @Nullable SparseSet sparse;

  private final EntityStore store;
  private final ColumnGroup group;
  private final boolean tracked;

  /** It mostly stays in its chunk or set, and then stores no reference. */
  private final ComponentCursor cursor;

  private final RowPointer pointer;
  private final @Nullable RecordWriter records;

  ValueWriter(EntityStore store, StoredType type) {
    this.store = store;
    this.type = type;
    this.sparse = type.sparse();
    this.group = type.group();
    this.tracked = group.isTracked();
    this.pointer = new RowPointer(store);
    this.cursor = new ComponentCursor(pointer, true);
    this.records = type.type().descriptor() == null ? null : new RecordWriter(type.type(), cursor);
    cursor.firstColumn(SparseSet.FIRST_COLUMN);
  }

  /** Throws if the value could not be written whole. */
  void check(Object value) {
    if (records != null && value instanceof Record) {
      records.check(value);
    } else {
      Values.check(type.type(), value);
    }
  }

  /** Fills in a component that the entity is gaining. For a sparse one it adds the row too. */
  void initialize(Object value, long entity, TableChunk chunk, int row) {
    if (sparse != null) {
      initializeSparse(sparse, sparse.add(entity, store.stamp()), value, 0);
    } else if (group.columnCount() > 0) {
      pointer.pointAt(chunk, row);
      cursor.firstColumn(EntityTable.of(chunk).firstColumnOf(type));
      write(value, 0, true);
    }
  }

  /** Fills in a new row of the type's set. Packed values have a {@code place}. */
  void initializeSparse(SparseSet set, int row, Object value, int place) {
    pointer.pointAt(set, row);
    write(value, place, true);
  }

  /** Fills in a component that is not on the heap for a run of new rows, by column. */
  void initializeRows(Object value, TableChunk chunk, int firstRow, int rows) {
    if (sparse != null) {
      for (int i = 0; i < rows; i++) {
        initializeSparse(sparse, sparse.add(chunk.entity(firstRow + i), store.stamp()), value, i);
      }
      return;
    }
    initialize(value, Entities.NONE, chunk, firstRow);
    int filled = value instanceof PackedValues packed ? unpack(packed, chunk, firstRow, rows) : 0;
    repeat(chunk, firstRow, rows, filled, group.columnCount());
  }

  /** Replaces a table component in all rows of a chunk, by column. */
  void replaceRows(Object value, TableChunk chunk) {
    replace(value, chunk.entity(0));
    repeat(chunk, 0, chunk.size(), 0, tracked ? group.addedColumn() : group.columnCount());
  }

  /** Replaces the value of a component, or throws first if the entity lacks it. */
  void replace(Object value, long entity) {
    store.grantWrite(store.point(cursor, entity, type), type, store.stamp());
    write(value, 0, false);
  }

  private void write(Object value, int place, boolean isNew) {
    if (records != null && value instanceof Record) {
      records.writeChecked(value);
    } else if (value instanceof PackedValues packed) {
      long struct = packed.offset() + place * packed.step();
      for (int column = 0; column < group.valueColumns(); column++) {
        int bytes = group.stride(column);
        long from = struct + group.structOffset(column);
        Segments.copyCell(
            packed.memory(), from, cursor.memory(), cursor.offset(column, bytes), bytes);
      }
    } else {
      Values.write(type.type(), value, cursor);
    }
    if (tracked) {
      cursor.markChanged(group.changedColumn());
      if (isNew) {
        cursor.markChanged(group.addedColumn());
      }
    }
  }

  /** Returns how many columns that fills. */
  private int unpack(PackedValues packed, TableChunk chunk, int firstRow, int rows) {
    MemorySegment memory = chunk.memory();
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    for (int column = 0; column < group.valueColumns(); column++) {
      int bytes = group.stride(column);
      long from = packed.offset() + group.structOffset(column);
      long to = chunk.offsets()[firstColumn + column] + (long) firstRow * bytes;
      Segments.gatherCells(packed.memory(), from, packed.step(), memory, to, bytes, rows);
    }
    return group.valueColumns();
  }

  /** Gives the rows the first one's cells in some of the type's columns. */
  private void repeat(TableChunk chunk, int firstRow, int rows, int from, int to) {
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    for (int column = from; column < to; column++) {
      int stride = group.stride(column);
      long start = chunk.offsets()[firstColumn + column] + (long) firstRow * stride;
      Segments.repeatCell(chunk.memory(), start, stride, rows);
    }
  }
}
