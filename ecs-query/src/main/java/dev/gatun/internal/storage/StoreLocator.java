package dev.gatun.internal.storage;

import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Permit;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;
import org.jspecify.annotations.Nullable;

/**
 * Finds one component of any entity, for a lookup. One thread uses it at a time.
 *
 * <p>A lookup waits for memory, and the fewer instructions each takes, the more of them the
 * processor overlaps. So each storage has a subclass that does only what it needs.
 */
public abstract sealed class StoreLocator extends Locator {
  final EntityStore store;
  final StoredType type;
  final Permit permit;
  private final ComponentCursor moving;
  private final ComponentCursor peeking;

  private StoreLocator(EntityStore store, StoredType type, boolean writable, Permit permit) {
    this.store = store;
    this.type = type;
    this.permit = permit;
    this.moving = newCursor(writable);
    this.peeking = newCursor(false);
  }

  public static Locator of(EntityStore store, StoredType type, boolean writable, Permit permit) {
    SparseSet sparse = type.sparse();
    return sparse == null
        ? new InTables(store, type, writable, permit)
        : new InSparseSet(store, type, writable, permit, sparse);
  }

  /** Points the cursor at the component, and grants it if it writes. False if there is none. */
  abstract boolean find(ComponentCursor cursor, long entity);

  @Override
  public final Cursor cursor() {
    return moving;
  }

  @Override
  public final boolean has(long entity) {
    permit.check();
    return store.has(entity, type);
  }

  @Override
  public final void moveTo(long entity) {
    var _ = point(moving, entity);
  }

  @Override
  public final boolean tryMoveTo(long entity) {
    permit.check();
    if (find(moving, entity)) {
      return true;
    }
    moving.pointer().release();
    return false;
  }

  @Override
  public final Cursor peek(long entity) {
    return point(peeking, entity);
  }

  @Override
  public final Cursor open(long entity) {
    return point(newCursor(moving.isWritable()), entity);
  }

  private ComponentCursor newCursor(boolean writable) {
    ComponentCursor cursor = new ComponentCursor(new RowPointer(permit), writable);
    cursor.firstColumn(type.sparse() == null ? ComponentCursor.ABSENT : SparseSet.FIRST_COLUMN);
    return cursor;
  }

  private Cursor point(ComponentCursor cursor, long entity) {
    permit.check();
    if (!find(cursor, entity)) {
      cursor.pointer().release();
      throw store.absent(entity, type);
    }
    return cursor;
  }

  private static final class InTables extends StoreLocator {
    private final EntityIndex index;
    private @Nullable Table lastTable;
    private int lastPlace;
    private int lastColumn;

    InTables(EntityStore store, StoredType type, boolean writable, Permit permit) {
      super(store, type, writable, permit);
      this.index = store.index();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    boolean find(ComponentCursor cursor, long entity) {
      long location = index.locate(entity);
      if (location == EntityIndex.NOWHERE) {
        return false;
      }
      TableChunk chunk = index.chunk(location);
      if (chunk.table() != lastTable && !enter(chunk.table())) {
        return false;
      }
      cursor.pointer().jumpTo(chunk, EntityIndex.row(location));
      cursor.firstColumn(lastColumn);
      if (cursor.isWritable()) {
        store.leases().awaitWrite(type.id());
        chunk.markWritten(lastPlace, permit.stamp());
      }
      return true;
    }

    private boolean enter(Table table) {
      int place = table.placeOf(type.id());
      if (place >= 0) {
        lastTable = table;
        lastPlace = place;
        lastColumn = table.firstColumn(place);
      }
      return place >= 0;
    }
  }

  private static final class InSparseSet extends StoreLocator {
    private final SparseSet set;

    InSparseSet(
        EntityStore store, StoredType type, boolean writable, Permit permit, SparseSet set) {
      super(store, type, writable, permit);
      this.set = set;
    }

    @Override
    boolean find(ComponentCursor cursor, long entity) {
      int row = set.find(entity);
      if (row < 0) {
        return false;
      }
      cursor.pointer().pointAt(set, row);
      if (cursor.isWritable()) {
        set.markWritten(permit.stamp());
      }
      return true;
    }
  }
}
