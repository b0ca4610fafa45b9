package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Stores checked values in rows that exist or have been reserved, and stamps them. It cannot fail.
 * A value is what {@link Values} writes, or {@link PackedValues}.
 */
final class ValueWriter {
  private final EntityStore store;

  /** One for each type, which then mostly stays in its chunk or set, and stores no reference. */
  private @Nullable ComponentCursor[] cursors = {};

  ValueWriter(EntityStore store) {
    this.store = store;
  }

  /** Fills in a component that the entity is gaining. For a sparse one it adds the row too. */
  void initialize(StoredType type, Object value, long entity, TableChunk chunk, int row) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      initializeSparse(type, sparse, value, entity, 0);
    } else if (type.group().columnCount() > 0) {
      ComponentCursor cursor = cursorOf(type);
      cursor.pointer().pointAt(chunk, row);
      cursor.firstColumn(EntityTable.of(chunk).firstColumnOf(type));
      write(type, value, 0, cursor, true);
    }
  }

  /** Adds the row of a sparse component, and fills it in. Packed values have a {@code place}. */
  void initializeSparse(StoredType type, SparseSet sparse, Object value, long entity, int place) {
    int row = sparse.add(entity, store.stamp());
    ComponentCursor cursor = cursorOf(type);
    cursor.pointer().pointAt(sparse, row);
    cursor.firstColumn(SparseSet.FIRST_COLUMN);
    write(type, value, place, cursor, true);
  }

  /** Fills in a component that is not on the heap for a run of new rows, by column. */
  void initializeRows(StoredType type, Object value, TableChunk chunk, int firstRow, int rows) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      for (int i = 0; i < rows; i++) {
        initializeSparse(type, sparse, value, chunk.entity(firstRow + i), i);
      }
      return;
    }
    initialize(type, value, Entities.NONE, chunk, firstRow);
    int unpacked = value instanceof PackedValues packed ? unpack(type, packed, chunk, firstRow, rows) : 0;
    repeat(type, chunk, firstRow, rows, unpacked, type.group().columnCount());
  }

  /** Replaces a table component in all rows of a chunk, by column. */
  void replaceRows(StoredType type, Object value, TableChunk chunk) {
    replace(type, value, chunk.entity(0));
    ColumnGroup group = type.group();
    int columns = group.isTracked() ? group.addedColumn() : group.columnCount();
    repeat(type, chunk, 0, chunk.size(), 0, columns);
  }

  /** Replaces the value of a component, or throws first if the entity lacks it. */
  void replace(StoredType type, Object value, long entity) {
    ComponentCursor cursor = store.point(cursorOf(type), entity, type);
    store.grantWrite(cursor, type, store.stamp());
    write(type, value, 0, cursor, false);
  }

  private ComponentCursor cursorOf(StoredType type) {
    ComponentCursor known = type.id() < cursors.length ? cursors[type.id()] : null;
    return known != null ? known : newCursor(type.id());
  }

  private ComponentCursor newCursor(int id) {
    if (id >= cursors.length) {
      cursors = Arrays.copyOf(cursors, 2 * id + 1);
    }
    ComponentCursor cursor = new ComponentCursor(new RowPointer(store), true);
    cursors[id] = cursor;
    return cursor;
  }

  private static void write(
      StoredType type, Object value, int place, ComponentCursor cursor, boolean isNew) {
    ColumnGroup group = type.group();
    if (value instanceof PackedValues packed) {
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
    if (group.isTracked()) {
      cursor.markChanged(group.changedColumn());
      if (isNew) {
        cursor.markChanged(group.addedColumn());
      }
    }
  }

  /** Returns how many columns that fills. */
  private static int unpack(
      StoredType type, PackedValues packed, TableChunk chunk, int firstRow, int rows) {
    ColumnGroup group = type.group();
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
  private static void repeat(
      StoredType type, TableChunk chunk, int firstRow, int rows, int from, int to) {
    int firstColumn = EntityTable.of(chunk).firstColumnOf(type);
    for (int column = from; column < to; column++) {
      int stride = type.group().stride(column);
      long start = chunk.offsets()[firstColumn + column] + (long) firstRow * stride;
      Segments.repeatCell(chunk.memory(), start, stride, rows);
    }
  }
}
