package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** A copy of all values of one component. One thread captures it, and then any number read it. */
public final class PreviousValues implements AutoCloseable {
  private static final long[] NO_COLUMNS = {};

  private final EntityStore store;
  private final StoredType type;
  private final NativeBuffer copy;

  /** By chunk number, where the chunk's columns are in the copy. A sparse set counts as chunk 0. */
  private long[][] offsets = {};

  private long end;

  public PreviousValues(EntityStore store, StoredType type) {
    this.store = store;
    this.type = type;
    this.copy = new NativeBuffer(store.budget(), "the previous values of " + type);
  }

  public void capture() {
    end = 0;
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      copy.reserve(bytesOf(sparse.size()));
      append(0, sparse.memory(), sparse.offsets(), SparseSet.FIRST_COLUMN, sparse.size());
      return;
    }
    List<EntityTable> tables = store.tables().inUse();
    long rows = 0;
    for (int t = 0; t < tables.size(); t++) {
      rows += tables.get(t).has(type) ? tables.get(t).size() : 0;
    }
    copy.reserve(bytesOf(rows));
    for (int t = 0; t < tables.size(); t++) {
      EntityTable table = tables.get(t);
      for (int i = 0; table.has(type) && i < table.chunkCount(); i++) {
        TableChunk chunk = table.chunk(i);
        append(
            chunk.number(),
            chunk.memory(),
            chunk.offsets(),
            table.firstColumnOf(type),
            chunk.size());
      }
    }
  }

  /** Returns a locator for one thread. */
  public Locator newLocator(Permit permit) {
    return new CopyLocator(permit);
  }

  @Override
  public void close() {
    copy.close();
  }

  private long bytesOf(long rows) {
    return rows * type.type().layout().byteSize();
  }

  private void append(int number, MemorySegment source, long[] columns, int first, int rows) {
    ColumnGroup group = type.group();
    if (number >= offsets.length) {
      int known = offsets.length;
      offsets = Arrays.copyOf(offsets, 2 * number + 1);
      Arrays.fill(offsets, known, offsets.length, NO_COLUMNS);
    }
    if (offsets[number].length == 0) {
      offsets[number] = new long[group.valueColumns()];
    }
    for (int column = 0; rows > 0 && column < group.valueColumns(); column++) {
      long bytes = (long) rows * group.stride(column);
      MemorySegment.copy(source, columns[first + column], copy.memory(), end, bytes);
      offsets[number][column] = end;
      end += bytes;
    }
  }

  /** Entities do not move while a system runs, so the world says where each is in the copy. */
  private final class CopyLocator extends Locator {
    private final Permit permit;
    private final ComponentCursor moving;
    private final ComponentCursor peeking;

    CopyLocator(Permit permit) {
      this.permit = permit;
      this.moving = newCursor(permit);
      this.peeking = newCursor(permit);
    }

    @Override
    public Cursor cursor() {
      return moving;
    }

    @Override
    public boolean has(long entity) {
      permit.check();
      return store.has(entity, type);
    }

    @Override
    public void moveTo(long entity) {
      var _ = point(moving, entity);
    }

    @Override
    public boolean tryMoveTo(long entity) {
      return tryPoint(moving, entity);
    }

    @Override
    public Cursor peek(long entity) {
      return point(peeking, entity);
    }

    @Override
    public Cursor open(long entity) {
      return point(newCursor(permit), entity);
    }

    private Cursor point(ComponentCursor cursor, long entity) {
      // Where the copy has nothing, neither has the store, which throws with the reason.
      return tryPoint(cursor, entity) ? cursor : store.point(newCursor(permit), entity, type);
    }

    private boolean tryPoint(ComponentCursor cursor, long entity) {
      permit.check();
      long location = store.index().locate(entity);
      if (location != EntityIndex.NOWHERE) {
        SparseSet sparse = type.sparse();
        TableChunk chunk = store.index().chunk(location);
        int row = sparse == null ? EntityIndex.row(location) : sparse.rowOf(entity);
        if (sparse == null ? EntityTable.of(chunk).has(type) : row >= 0) {
          cursor
              .pointer()
              .pointAt(copy.memory(), offsets[sparse == null ? chunk.number() : 0], row);
          return true;
        }
      }
      cursor.pointer().release();
      return false;
    }

    private static ComponentCursor newCursor(Permit permit) {
      ComponentCursor cursor = new ComponentCursor(new RowPointer(permit), false);
      cursor.firstColumn(0);
      return cursor;
    }
  }
}
