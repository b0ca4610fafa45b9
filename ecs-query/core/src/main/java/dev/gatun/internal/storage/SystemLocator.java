package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.Directory;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.spi.Cursor;
import dev.gatun.spi.Locator;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds one component of any entity, for a system's lookup. One thread at a time moves it, and any
 * number may ask it about an entity.
 *
 * <p>A move has two halves: finding an address in a {@link Directory}, and showing it through the
 * cursor. A system's compiled loop reads from the address itself, and so mostly needs only the
 * first.
 */
public final class SystemLocator extends Locator {
  private static final long[] NO_GRANTS = {};
  private static final int[] NO_REGIONS = {};

  private final EntityStore store;
  private final EntityIndex index;
  private final StoredType type;
  private final AccessScope scope;
  private final Directory directory;
  private final boolean writable;
  private final ComponentCursor moving;
  private final ComponentCursor peeking;
  private final List<long[]> buffers = new ArrayList<>();

  /** The set that knows the rows, if the component is not in the tables. */
  private final @Nullable SparseSet sparse;

  /** The same set, unless the values are read from a copy. It moves when it grows. */
  private final @Nullable SparseSet liveSet;

  private ValuesBySlot.@Nullable Reader bySlot;

  /** By region, the run of a system in which it last counted as written. */
  private long[] grants = NO_GRANTS;

  private long run;
  private int[] touched = NO_REGIONS;
  private int touchedCount;
  private long shown = Directory.ABSENT;

  private SystemLocator(
      EntityStore store,
      StoredType type,
      boolean writable,
      AccessScope scope,
      Lifetime position,
      @Nullable Directory copy) {
    this.store = store;
    this.index = store.index();
    this.type = type;
    this.scope = scope;
    this.writable = writable;
    this.sparse = type.sparse();
    this.liveSet = copy == null ? sparse : null;
    if (copy != null) {
      this.directory = copy;
    } else if (sparse != null) {
      this.directory = new Directory(type.group());
    } else {
      this.directory = store.chunks().directoryOf(type.group());
    }
    this.moving = newCursor(writable, position);
    this.peeking = newCursor(false, scope.lifetime(false));
  }

  /** Returns a locator of the world's own values. It is nowhere whenever {@code position} ends. */
  public static SystemLocator of(
      EntityStore store, StoredType type, boolean writable, AccessScope scope, Lifetime position) {
    return new SystemLocator(store, type, writable, scope, position, null);
  }

  /** Returns a locator of copied values. No entity may have moved since they were copied. */
  public static SystemLocator ofCopy(
      EntityStore store, StoredType type, AccessScope scope, Lifetime position, Directory copy) {
    return new SystemLocator(store, type, false, scope, position, copy);
  }

  /** Lets lanes read a copy of the same values, in the runs for which it is prepared. */
  public SystemLocator withCopy(@Nullable ValuesBySlot values) {
    bySlot = values == null ? null : values.new Reader();
    return this;
  }

  @Override
  public Cursor cursor() {
    return moving;
  }

  @Override
  public boolean has(long entity) {
    scope.check();
    return find(entity) >= 0;
  }

  @Override
  public void moveTo(long entity) {
    if (!tryMoveTo(entity)) {
      throw store.absent(entity, type);
    }
  }

  @Override
  public boolean tryMoveTo(long entity) {
    scope.checkConfined();
    long address = find(entity);
    int region = Directory.region(address);
    if (writable && address >= 0 && (region >= grants.length || grants[region] != currentRun())) {
      grant(region);
    }
    show(address);
    return address >= 0;
  }

  @Override
  public Cursor peek(long entity) {
    return pointAt(scope.isConfined() ? peeking : newCursor(false, scope.lifetime(false)), entity);
  }

  @Override
  public Cursor open(long entity) {
    return pointAt(newCursor(writable, scope.lifetime(writable)), entity);
  }

  /** Starts a system's compiled loop, and returns the memory of each region. */
  public MemorySegment[] beginLoop() {
    if (writable) {
      store.awaitWrite(type);
      beginGrants();
    }
    if (liveSet != null) {
      directory.setOnlyRegion(liveSet.memory(), liveSet.offsets(), SparseSet.FIRST_COLUMN);
    }
    return directory.memories();
  }

  /** Returns an entity's address, if the component is in the tables. */
  public long findInTables(long entity) {
    return index.address(entity, directory.firstRows());
  }

  /** Returns an entity's address, if the component is sparse. */
  public long findInSet(long entity) {
    return requireNonNull(sparse).find(entity);
  }

  /** Finds the addresses of many entities, which may be any values. */
  public void findAll(long[] entities, int count, long[] addresses) {
    if (sparse == null) {
      store.addresses().find(entities, count, directory.firstRows(), addresses);
    } else {
      for (int i = 0; i < count; i++) {
        addresses[i] = sparse.find(entities[i]);
      }
    }
  }

  /** Returns the words of the copy by slot, or an empty array if this run has none. */
  public int[] words() {
    return bySlot == null ? ValuesBySlot.UNUSED : bySlot.words();
  }

  /** Finds where many entities are among the {@link #words}, or without those their addresses. */
  public void findOnLanes(long[] entities, int count, long[] found) {
    if (bySlot == null || !bySlot.find(entities, count, found)) {
      findAll(entities, count, found);
    }
  }

  /** Returns an array that a loop may use, and that is the same one each time. */
  public long[] buffer(int number, int length) {
    while (buffers.size() <= number) {
      buffers.add(new long[length]);
    }
    return buffers.get(number);
  }

  /**
   * Notes that a loop may write a region. It calls nothing, because a call anywhere in a loop makes
   * the JIT repeat every check in each round.
   */
  public void touch(int region) {
    if (grants[region] != run) {
      grants[region] = run;
      touched[touchedCount++] = region;
    }
  }

  /** Counts what the loop has touched as written. */
  public void endLoop() {
    while (touchedCount > 0) {
      markWritten(touched[--touchedCount]);
    }
  }

  /** Moves the cursor to an address, which may be none. */
  public void show(long address) {
    shown = address;
    if (address < 0) {
      moving.pointer().release();
    } else {
      var _ = point(moving, address);
    }
  }

  /** Returns the address that the cursor was moved to for this row, or none. */
  public long shown() {
    return moving.pointer().hasEnded() ? Directory.ABSENT : shown;
  }

  /** Returns {@link Directory#starts}. */
  public long[] starts() {
    return directory.starts();
  }

  private long find(long entity) {
    return sparse == null ? index.address(entity, directory.firstRows()) : sparse.find(entity);
  }

  private Cursor pointAt(ComponentCursor cursor, long entity) {
    scope.check();
    return point(cursor, require(cursor, entity));
  }

  /** Returns an entity's address, and counts it as written if the cursor writes. */
  private long require(ComponentCursor cursor, long entity) {
    long address = find(entity);
    if (address < 0) {
      throw store.absent(entity, type);
    }
    if (cursor.isWritable()) {
      scope.checkConfined();
      grant(Directory.region(address));
    }
    return address;
  }

  private Cursor point(ComponentCursor cursor, long address) {
    int region = Directory.region(address);
    int row = Directory.row(address);
    if (liveSet != null) {
      cursor.pointer().pointAt(liveSet, row);
    } else if (sparse != null) {
      long start = (long) row * sparse.cellBytes();
      cursor.pointer().pointAtCell(directory.memories()[0], directory.starts(), start);
      cursor.firstColumn(0);
    } else {
      cursor.pointer().jumpTo(directory, region, row);
      cursor.firstColumn(region * directory.columns());
    }
    return cursor;
  }

  private void grant(int region) {
    store.awaitWrite(type);
    markWritten(region);
    beginGrants();
    grants[region] = run;
  }

  private void beginGrants() {
    run = currentRun();
    if (grants.length < directory.memories().length) {
      grants = new long[directory.memories().length];
      touched = new int[grants.length];
    }
  }

  private void markWritten(int region) {
    if (sparse != null) {
      sparse.markWritten(scope.stamp());
    } else {
      TableChunk chunk = store.chunks().chunk(region);
      chunk.markWritten(chunk.table().placeOf(type.id()), scope.stamp());
    }
  }

  private long currentRun() {
    return scope.lifetime(true).epoch() + 1;
  }

  private ComponentCursor newCursor(boolean writes, Lifetime lifetime) {
    ComponentCursor cursor = new ComponentCursor(new RowPointer(scope, lifetime), writes);
    cursor.firstColumn(liveSet == null ? ComponentCursor.ABSENT : SparseSet.FIRST_COLUMN);
    return cursor;
  }
}
