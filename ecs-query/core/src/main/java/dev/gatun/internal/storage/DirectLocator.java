package dev.gatun.internal.storage;

import dev.gatun.error.GatunException;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.LookupOwner;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.Directory;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;

/**
 * Finds one component of any entity, for a lookup of the world. It stays where it is for as long as
 * a view would.
 *
 * <p>The processor overlaps the cache misses of several lookups only if each is a few dozen
 * instructions. So a move is short enough to be inlined, with a class for each kind of storage, and
 * has nothing that keeps the JIT from lifting its checks out of the caller's loop.
 */
public abstract sealed class DirectLocator extends Locator {
  final EntityStore store;
  final StoredType type;
  private final boolean writable;
  private final LookupOwner turns;
  private final ComponentCursor own;
  private final ComponentCursor peeking;

  private DirectLocator(EntityStore store, StoredType type, boolean writable) {
    this.store = store;
    this.type = type;
    this.writable = writable;
    this.own = newCursor(writable);
    this.peeking = newCursor(false);
    this.turns = new LookupOwner(own, store.lifetime(writable), () -> newCursor(writable));
  }

  public static DirectLocator of(EntityStore store, StoredType type, boolean writable) {
    SparseSet set = type.sparse();
    return set == null
        ? new InTables(store, type, writable)
        : new InSet(store, type, writable, set);
  }

  @Override
  public final Cursor cursor() {
    return own;
  }

  @Override
  public final boolean has(long entity) {
    store.check();
    return store.has(entity, type);
  }

  @Override
  public final Cursor peek(long entity) {
    return read(store.isConfined() ? peeking : newCursor(false), entity);
  }

  @Override
  public final Cursor open(long entity) {
    return read(newCursor(writable), entity);
  }

  /** Points a cursor at an entity, and counts it as written if the cursor writes. */
  abstract boolean point(ComponentCursor cursor, long entity);

  /** Returns the cursor that this thread may move. */
  final ComponentCursor toMove() {
    store.guard().checkAccessInLoop();
    return turns.take();
  }

  final GatunException absent(long entity) {
    return store.absent(entity, type);
  }

  /** A change that another thread began meanwhile would not end the cursor. */
  private Cursor read(ComponentCursor cursor, long entity) {
    long seen = store.guard().beginRead();
    try {
      if (!point(cursor, entity)) {
        throw absent(entity);
      }
      return cursor;
    } finally {
      store.guard().endRead(seen);
    }
  }

  private ComponentCursor newCursor(boolean writes) {
    ComponentCursor cursor =
        new ComponentCursor(new RowPointer(store, store.lifetime(writes)), writes);
    // A first move that stored references would put them in the profile of all moves.
    SparseSet set = type.sparse();
    if (set == null) {
      cursor.pointer().follow(store.chunks().directoryOf(type.group()));
    } else {
      cursor.pointer().follow(set);
      cursor.firstColumn(SparseSet.FIRST_COLUMN);
    }
    return cursor;
  }

  private static final class InTables extends DirectLocator {
    private final EntityIndex index;
    private final Directory directory;

    InTables(EntityStore store, StoredType type, boolean writable) {
      super(store, type, writable);
      this.index = store.index();
      this.directory = store.chunks().directoryOf(type.group());
    }

    @Override
    public void moveTo(long entity) {
      if (!point(toMove(), entity)) {
        throw absent(entity);
      }
    }

    @Override
    public boolean tryMoveTo(long entity) {
      return point(toMove(), entity);
    }

    @Override
    boolean point(ComponentCursor cursor, long entity) {
      long location = index.locate(entity);
      int chunk = EntityIndex.chunkNumber(location);
      if (location == EntityIndex.NOWHERE || directory.firstRows()[chunk] < 0) {
        cursor.pointer().release();
        return false;
      }
      if (cursor.isWritable()) {
        store.grantWrite(index.chunk(location), type, store.stamp());
      }
      cursor.pointer().jumpTo(directory, chunk, EntityIndex.row(location));
      cursor.firstColumn(chunk * directory.columns());
      return true;
    }
  }

  private static final class InSet extends DirectLocator {
    private final SparseSet set;

    InSet(EntityStore store, StoredType type, boolean writable, SparseSet set) {
      super(store, type, writable);
      this.set = set;
    }

    @Override
    public void moveTo(long entity) {
      if (!point(toMove(), entity)) {
        throw absent(entity);
      }
    }

    @Override
    public boolean tryMoveTo(long entity) {
      return point(toMove(), entity);
    }

    @Override
    boolean point(ComponentCursor cursor, long entity) {
      int row = set.find(entity);
      if (row < 0) {
        cursor.pointer().release();
        return false;
      }
      if (cursor.isWritable()) {
        set.markWritten(store.stamp());
      }
      cursor.pointer().jumpTo(set, row);
      return true;
    }
  }
}
