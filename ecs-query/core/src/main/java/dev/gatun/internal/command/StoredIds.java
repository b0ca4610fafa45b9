package dev.gatun.internal.command;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Failures;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.EntityFields;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Field;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds and replaces the provisional ids in a world's components. Views, lanes, column segments and
 * native pointers all stamp what they may write, so it goes by stamps, and no setter needs a check.
 * Only a mutable heap value can change without one.
 */
final class StoredIds {
  /** Hears of a provisional id in a component's entity field, counted from 0. */
  @FunctionalInterface
  interface Visitor {
    void found(long provisional, long entity, int type, int field);
  }

  /** One entity field, or one element of an array of them, at an offset in its column's cells. */
  private record Cell(int column, int offset, int stride) {}

  private record Holder(StoredType type, List<Cell> cells) {}

  private record InTable(EntityTable table, Holder holder, int place) {}

  private final EntityStore store;
  private final ComponentCursor cursor;

  /** One for each type, by id. */
  private final List<Holder> holders = new ArrayList<>();

  private final List<Holder> sparse = new ArrayList<>();
  private final List<StoredType> heap = new ArrayList<>();
  private final List<InTable> inTables = new ArrayList<>();

  /** The ids of the heap types whose values may have changed in place. */
  private final BitSet unstamped = new BitSet(0);

  private boolean allUnstamped;

  /** The one entity whose components may have got an id, if that is known. */
  private long only = Entities.NONE;

  private int tablesSeen;
  private int reorderingsSeen;

  StoredIds(EntityStore store) {
    this.store = store;
    this.cursor = new ComponentCursor(new RowPointer(store), true);
  }

  void includeUnstamped(StoredType heapType) {
    unstamped.set(heapType.id());
  }

  void searchOnly(long entity) {
    only = entity;
  }

  void includeAllUnstamped() {
    allUnstamped = true;
  }

  boolean includesAllUnstamped() {
    return allUnstamped;
  }

  void forgetUnstamped() {
    unstamped.clear();
    allUnstamped = false;
  }

  /** Visits those off the heap, in what was written at the stamp or later. */
  void forEach(long since, Visitor visitor) {
    refresh();
    if (only != Entities.NONE) {
      search(only, visitor);
      return;
    }
    for (int i = 0; i < inTables.size(); i++) {
      InTable each = inTables.get(i);
      int firstColumn = each.table.firstColumn(each.place);
      for (int c = 0; c < each.table.chunkCount(); c++) {
        TableChunk chunk = each.table.chunk(c);
        if (chunk.changedStamp(each.place) >= since) {
          search(each.holder, chunk, firstColumn, visitor);
        }
      }
    }
    for (int i = 0; i < sparse.size(); i++) {
      SparseSet set = requireNonNull(sparse.get(i).type.sparse());
      if (set.changedStamp() >= since) {
        search(sparse.get(i), set, visitor);
      }
    }
  }

  /** Changes a field, if the entity still has the component and the field still holds the id. */
  void replace(long entity, int type, int field, long provisional, long real) {
    Holder holder = holders.get(type);
    Cell cell = holder.cells.get(field);
    if (store.tryPoint(cursor, entity, holder.type)) {
      long offset = cursor.offset(cell.column, cell.stride) + cell.offset;
      if (Segments.getLong(cursor.memory(), offset) == provisional) {
        markWritten(holder.type);
        Segments.setLong(cursor.memory(), offset, real);
      }
    }
  }

  /**
   * Maps the ids in the heap components that were written at the stamp or later, and with {@code
   * inPlace} in those that may have changed without one. Returns the earlier failure, joined with
   * those of the records' accessors and constructors.
   */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Throwable replaceOnHeap(
      long since, boolean inPlace, LongUnaryOperator ids, @Nullable Throwable failure) {
    refresh();
    for (int i = 0; i < heap.size(); i++) {
      StoredType type = heap.get(i);
      SparseSet set = requireNonNull(type.sparse());
      boolean written = set.changedStamp() >= since || (inPlace && mayHaveChangedInPlace(type));
      for (int row = set.nextRow(0); written && row >= 0; row = set.nextRow(row + 1)) {
        Object value = requireNonNull(set.objects()[row]);
        try {
          Object replaced = ObjectValues.replaceIds(value, ids);
          if (replaced != value) {
            store.point(cursor, set.entity(row), type).object(replaced);
            markWritten(type);
          }
        } catch (RuntimeException e) {
          failure = Failures.join(failure, e);
        }
      }
    }
    return failure;
  }

  private boolean mayHaveChangedInPlace(StoredType type) {
    return (allUnstamped || unstamped.get(type.id()))
        && !ObjectValues.isImmutable(type.type().valueClass());
  }

  /** Systems that ran since may have seen the provisional id, so the real one is a change. */
  private void markWritten(StoredType type) {
    store.grantWrite(cursor, type, store.stamp());
    if (type.group().isTracked()) {
      cursor.markChanged(type.group().changedColumn());
    }
  }

  private void search(long entity, Visitor visitor) {
    for (Holder holder : holders) {
      for (int field = 0;
          field < holder.cells.size() && store.tryPoint(cursor, entity, holder.type);
          field++) {
        Cell cell = holder.cells.get(field);
        long id =
            Segments.getLong(
                cursor.memory(), cursor.offset(cell.column, cell.stride) + cell.offset);
        if (Entities.isProvisional(id)) {
          visitor.found(id, entity, holder.type.id(), field);
        }
      }
    }
  }

  private static void search(Holder holder, TableChunk chunk, int firstColumn, Visitor visitor) {
    MemorySegment memory = chunk.memory();
    for (int field = 0; field < holder.cells.size(); field++) {
      Cell cell = holder.cells.get(field);
      long start = chunk.offsets()[firstColumn + cell.column] + cell.offset;
      long stride = cell.stride;
      for (int row = 0, rows = chunk.size(); row < rows; row++) {
        long id = Segments.getLong(memory, start + row * stride);
        if (Entities.isProvisional(id)) {
          visitor.found(id, chunk.entity(row), holder.type.id(), field);
        }
      }
    }
  }

  private static void search(Holder holder, SparseSet set, Visitor visitor) {
    for (int row = set.nextRow(0); row >= 0; row = set.nextRow(row + 1)) {
      long start = set.offset(row, SparseSet.FIRST_COLUMN);
      for (int field = 0; field < holder.cells.size(); field++) {
        long id = Segments.getLong(set.memory(), start + holder.cells.get(field).offset);
        if (Entities.isProvisional(id)) {
          visitor.found(id, set.entity(row), holder.type.id(), field);
        }
      }
    }
  }

  /** Only a refused load takes types away, and those it has made itself. */
  private void refresh() {
    List<StoredType> types = store.types().all();
    while (holders.size() < types.size()) {
      add(types.get(holders.size()));
    }
    if (reorderingsSeen != store.tables().reorderings()) {
      reorderingsSeen = store.tables().reorderings();
      tablesSeen = 0;
      inTables.clear();
    }
    List<EntityTable> tables = store.tables().inUse();
    for (; tablesSeen < tables.size(); tablesSeen++) {
      EntityTable table = tables.get(tablesSeen);
      for (int place = 0; place < table.types().size(); place++) {
        Holder holder = holders.get(table.types().get(place).id());
        if (!holder.cells.isEmpty()) {
          inTables.add(new InTable(table, holder, place));
        }
      }
    }
  }

  private void add(StoredType type) {
    Holder holder = new Holder(type, cellsOf(type));
    holders.add(holder);
    if (type.sparse() != null && !holder.cells.isEmpty()) {
      sparse.add(holder);
    } else if (EntityFields.mayBeOnHeap(type.type())) {
      heap.add(type);
    }
  }

  private static List<Cell> cellsOf(StoredType type) {
    boolean split = type.type().storage() == Storage.SPLIT;
    List<Field> fields = type.type().layout().fields();
    List<Cell> cells = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      int column = split ? i : 0;
      for (int at = 0; field.type() == FieldType.ENTITY && at < field.length(); at++) {
        int offset = (split ? 0 : field.offset()) + at * Long.BYTES;
        cells.add(new Cell(column, offset, type.group().stride(column)));
      }
    }
    return cells;
  }
}
