package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.internal.value.RecordWriter;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.Values;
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

  /** Checks a value for a new row, where an accessor that throws does no harm. */
  public void checkNew(Object value) {
    if (records != null && records.needsCheck) {
      type.check(value);
    }
  }

  /** Fills in a table component, in a row that is new or still free. */
  public void initialize(Object value, TableChunk chunk, int row) {
    if (group.columnCount() > 0) {
      cursor.pointer().pointAt(chunk, row);
      write(value, 0, true);
    }
  }

  /** Adds a row to the type's set unless the entity has one. Packed values have a place. */
  public boolean addSparse(long entity, Object value, int place) {
    SparseSet set = requireNonNull(sparse);
    int row = set.addIfAbsent(entity, store.stamp(), store.index().slotCount());
    if (row < 0) {
      return false;
    }
    cursor.pointer().pointAt(set, row);
    try {
      write(value, place, true);
    } catch (RuntimeException | Error e) {
      set.remove(row, entity);
      throw e;
    }
    return true;
  }

  /** Fills in what a run of entities gains, by column if it is in tables. Null is the default. */
  public void initializeRows(@Nullable Object given, TableChunk chunk, int first, int rows) {
    if (sparse == null) {
      Object value = valueFor(given);
      initialize(value, chunk, first);
      spread(value, chunk, first, rows, group.columnCount());
    }
    for (int i = 0; sparse != null && i < rows; i++) {
      var _ = addSparse(chunk.entity(first + i), valueFor(given), i);
    }
  }

  /** Replaces the value of a component, or throws first if the entity lacks it. */
  public void replace(Object value, long entity) {
    var _ = store.point(cursor, entity, type);
    if (sparse != null) {
      sparse.markWritten(store.stamp());
    } else {
      store.grantAnnouncedWrite(cursor.pointer().chunk(), type, store.stamp());
    }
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
      store.guard().beginIteration(); // The record's accessors must not move the row.
      try {
        records.writeChecked(value);
      } finally {
        store.guard().endIteration();
      }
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
