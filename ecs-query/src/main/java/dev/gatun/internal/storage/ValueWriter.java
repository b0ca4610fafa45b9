package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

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
 * Stores checked values of one type in rows that exist or have been reserved, and stamps them. A
 * value is what {@link Values} writes, or {@link PackedValues}.
 */
public final class ValueWriter {
  public final StoredType type;
  public final @Nullable SparseSet sparse;

  /** It mostly stays in its chunk or set, and then stores no reference. */
  public final ComponentCursor cursor;

  private final EntityStore store;
  private final ColumnGroup group;
  private final boolean tracked;
  private final @Nullable RecordWriter records;

  /** Makes a writer for new rows in which the type starts at this column. */
  public ValueWriter(EntityStore store, StoredType type, RowPointer pointer, int firstColumn) {
    this.store = store;
    this.type = type;
    this.sparse = type.sparse();
    this.group = type.group();
    this.tracked = group.isTracked();
    this.cursor = new ComponentCursor(pointer, true);
    this.records =
        type.type().descriptor() == null ? null : new RecordWriter(type.type(), pointer, cursor);
    cursor.firstColumn(firstColumn);
  }

  /** Returns the type's own writer, which replaces values and fills in the rows of its set. */
  public static ValueWriter of(EntityStore store, StoredType type) {
    if (type.writer == null) {
      type.writer = new ValueWriter(store, type, new RowPointer(store), SparseSet.FIRST_COLUMN);
    }
    return type.writer;
  }

  /** Throws if the value could not be written whole. */
  public void check(Object value) {
    if (records != null && value instanceof Record) {
      records.check(value);
    } else {
      Values.check(type.type(), value);
    }
  }

  /** Fills in a component that the entity is gaining. For a sparse one it adds the row too. */
  public void initialize(Object value, long entity, TableChunk chunk, int row) {
    if (sparse != null) {
      initializeSparse(sparse.add(entity, store.stamp()), value, 0);
    } else if (group.columnCount() > 0) {
      cursor.pointer().pointAt(chunk, row);
      write(value, 0, true);
    }
  }

  /** Fills in a new row of the type's set. Packed values have a {@code place}. */
  public void initializeSparse(int row, Object value, int place) {
    cursor.pointer().pointAt(requireNonNull(sparse), row);
    write(value, place, true);
  }

  /** Does so for a run of entities, by column if they are in tables. Null is the default. */
  public void initializeRows(@Nullable Object given, TableChunk chunk, int first, int rows) {
    if (sparse == null) {
      Object value = valueFor(given);
      initialize(value, Entities.NONE, chunk, first);
      spread(value, chunk, first, rows, group.columnCount());
    }
    for (int i = 0; sparse != null && i < rows; i++) {
      Object value = valueFor(given);
      initializeSparse(sparse.add(chunk.entity(first + i), store.stamp()), value, i);
    }
  }

  /** Replaces the value of a component, or throws first if the entity lacks it. */
  public void replace(Object value, long entity) {
    store.grantWrite(store.point(cursor, entity, type), type, store.stamp());
    write(value, 0, false);
  }

  /** Replaces a table component in all rows of a chunk, by column. */
  public void replaceRows(Object value, TableChunk chunk) {
    replace(value, chunk.entity(0));
    spread(value, chunk, 0, chunk.size(), tracked ? group.addedColumn() : group.columnCount());
  }

  /** No two entities may share mutable data. */
  private Object valueFor(@Nullable Object given) {
    if (given == null) {
      return type.defaultValue();
    }
    boolean copied = type.isOnHeap() && type.type().descriptor() != null;
    return copied ? store.objects().copy(given, type.type().valueClass()) : given;
  }

  private void write(Object value, int place, boolean isNew) {
    if (records != null && value instanceof Record) {
      records.writeChecked(value);
    } else if (value instanceof PackedValues packed) {
      long struct = packed.offset() + place * packed.step();
      MemorySegment row = cursor.memory();
      for (int column = 0; column < group.valueColumns(); column++) {
        int bytes = group.stride(column);
        long from = struct + group.structOffset(column);
        Segments.copyCell(packed.memory(), from, row, cursor.offset(column, bytes), bytes);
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

  /** Fills the type's first columns in a run of rows, of which the first has been written. */
  private void spread(Object value, TableChunk chunk, int first, int rows, int columns) {
    for (int column = 0; column < columns; column++) {
      int bytes = group.stride(column);
      long to = chunk.offsets()[cursor.firstColumn() + column] + (long) first * bytes;
      if (value instanceof PackedValues packed && column < group.valueColumns()) {
        long from = packed.offset() + group.structOffset(column);
        Segments.gatherCells(packed.memory(), from, packed.step(), chunk.memory(), to, bytes, rows);
      } else {
        Segments.repeatCell(chunk.memory(), to, bytes, rows);
      }
    }
  }
}
