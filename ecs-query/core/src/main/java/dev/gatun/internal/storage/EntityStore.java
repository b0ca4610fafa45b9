package dev.gatun.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.Entities;
import dev.gatun.memory.SlabSource;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.SlabAllocator;
import dev.gatun.memory.table.AddressFinder;
import dev.gatun.memory.table.ChunkPool;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Leases;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Owns a world's memory, types and clock, and finds the components of its entities. */
public final class EntityStore implements AccessScope {
  private final Guard guard = new Guard();
  private final Leases leases;
  private final Listeners listeners = new Listeners();
  private final List<SavedState> states = new ArrayList<>();
  private final ObjectValues objects = new ObjectValues();
  private final Budget budget;
  private final SlabAllocator slabs;
  private final ChunkPool chunks;
  private final EntityIndex index;
  private final AddressFinder addresses;
  private final TypeTable types;
  private final Tables tables;
  private final ComponentCursor scratch;
  private long now = 1;
  private long restores;

  public EntityStore(long budgetBytes, @Nullable SlabSource slabSource) {
    budget = Budget.ofWorld(budgetBytes);
    slabs = new SlabAllocator(budget, slabSource);
    leases = new Leases(slabs);
    chunks = new ChunkPool(slabs);
    index = new EntityIndex(budget, chunks);
    addresses = new AddressFinder(index);
    types = new TypeTable(budget, guard);
    tables = new Tables(chunks);
    scratch = newCursor();
  }

  public Guard guard() {
    return guard;
  }

  public Leases leases() {
    return leases;
  }

  public Listeners listeners() {
    return listeners;
  }

  public ObjectValues objects() {
    return objects;
  }

  public Budget budget() {
    return budget;
  }

  public SlabAllocator slabs() {
    return slabs;
  }

  public ChunkPool chunks() {
    return chunks;
  }

  public EntityIndex index() {
    return index;
  }

  public AddressFinder addresses() {
    return addresses;
  }

  public TypeTable types() {
    return types;
  }

  public Tables tables() {
    return tables;
  }

  /** Makes the state part of the hash, snapshots and saves, and closes it with the world. */
  public void attach(SavedState state) {
    states.add(state);
  }

  public List<SavedState> states() {
    return states;
  }

  /** Returns the state with this name, or null. */
  public @Nullable SavedState state(String name) {
    for (int i = 0; i < states.size(); i++) {
      if (states.get(i).name().equals(name)) {
        return states.get(i);
      }
    }
    return null;
  }

  @Override
  public void check() {
    guard.checkAccess();
  }

  /** Returns the logical time of direct calls, which is later than every reader's last run. */
  @Override
  public long stamp() {
    return now;
  }

  @Override
  public void checkConfined() {
    guard.checkAccess();
  }

  @Override
  public boolean isConfined() {
    return guard.isHome();
  }

  @Override
  public Lifetime lifetime(boolean writes) {
    return guard.lifetime(writes);
  }

  /** Returns a number that changes with each structural change, and each stamp that is taken. */
  public long epoch() {
    return lifetime(true).epoch();
  }

  /**
   * Returns the first of {@code count} stamps for runs of systems or queries, in their order.
   * Reading threads may call it at the same time.
   */
  public long takeStamps(int count) {
    synchronized (guard) {
      return takeStampsAlone(count);
    }
  }

  /** Does the same without the lock, for the thread that holds the world in a tick. */
  public long takeStampsAlone(int count) {
    endWrites();
    now += count;
    guard.restampLoops(now);
    return now - count;
  }

  /** Ends the views given out so far. Call it before rows move. */
  public void endViews() {
    guard.endViews();
  }

  /**
   * Ends those that write, which counted as written only when they were given out. Call it whenever
   * somebody notes stamps or versions, or takes a lease.
   */
  public void endWrites() {
    lifetime(true).end();
  }

  /** Sets the clock to a saved time, which may be earlier. */
  public void restoreClock(long stamp) {
    now = stamp;
    restores++;
    endViews();
  }

  /** Returns how often the world was restored or loaded. Stamps from before then mean nothing. */
  public long restores() {
    return restores;
  }

  public void beginIteration() {
    guard.beginLoop();
  }

  public void endIteration() {
    guard.endLoop();
    if (listeners.isEmpty() || guard.isChanging() || guard.isTicking()) {
      runDeferred();
    } else {
      // Reading threads end their loops at the same time.
      synchronized (listeners) {
        runDeferred();
      }
    }
  }

  /** Lets listeners react to the changes so far, unless an iteration forbids that for now. */
  public void runDeferred() {
    if (!listeners.isEmpty() && !guard.isIterating()) {
      listeners.runDeferred();
    }
  }

  public boolean isAlive(long entity) {
    return index.locate(entity) != EntityIndex.NOWHERE;
  }

  /** Returns the location of a living entity, or throws. */
  public long locate(long entity) {
    long location = index.locate(entity);
    if (location == EntityIndex.NOWHERE) {
      throw dead(entity);
    }
    return location;
  }

  /** Returns the table of a living entity, or throws. */
  public EntityTable tableOf(long entity) {
    return EntityTable.of(index.chunk(locate(entity)));
  }

  /** Returns whether the entity is alive and has the component. */
  public boolean has(long entity, StoredType type) {
    long location = index.locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    SparseSet sparse = type.sparse();
    return sparse != null
        ? sparse.rowOf(entity) >= 0
        : EntityTable.of(index.chunk(location)).has(type);
  }

  /** Returns all types of a living entity: those in its table, then sparse ones by stable id. */
  public List<StoredType> typesOf(long entity) {
    return Stream.concat(tableOf(entity).types().stream(), types.sparseOf(entity).stream())
        .toList();
  }

  /** Points a cursor, which has a pointer of its own, at a component. False if there is none. */
  public boolean tryPoint(ComponentCursor cursor, long entity, StoredType type) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      int row = sparse.find(entity);
      if (row < 0) {
        return false;
      }
      cursor.pointer().pointAt(sparse, row);
      cursor.firstColumn(SparseSet.FIRST_COLUMN);
      return true;
    }
    long location = index.locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = index.chunk(location);
    cursor.pointer().pointAt(chunk, EntityIndex.row(location));
    cursor.firstColumn(EntityTable.of(chunk).firstColumnOf(type));
    return cursor.isPresent();
  }

  /** Points a cursor at a component, or throws. */
  public ComponentCursor point(ComponentCursor cursor, long entity, StoredType type) {
    if (!tryPoint(cursor, entity, type)) {
      cursor.pointer().release();
      throw absent(entity, type);
    }
    return cursor;
  }

  /** Returns a cursor at a component, for a direct call on any thread to use at once. */
  public ComponentCursor peek(long entity, StoredType type) {
    return point(isConfined() ? scratch : newCursor(), entity, type);
  }

  /** Waits for leases on the component at the cursor, and counts it as written. */
  public void grantWrite(ComponentCursor cursor, StoredType type, long stamp) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      sparse.markWritten(stamp);
    } else {
      grantWrite(cursor.pointer().chunk(), type, stamp);
    }
  }

  /** Waits for leases on a component, which the caller is about to write in place. */
  public void awaitWrite(StoredType type) {
    leases.awaitWrite(type.id());
    type.noteWriteInPlace();
  }

  void grantWrite(TableChunk chunk, StoredType type, long stamp) {
    grantAnnouncedWrite(chunk, type, stamp);
    type.noteWriteInPlace();
  }

  /** Grants a write that the listeners will hear of, or that is a listener's own. */
  public void grantAnnouncedWrite(TableChunk chunk, StoredType type, long stamp) {
    leases.awaitWrite(type.id());
    chunk.markWritten(chunk.table().placeOf(type.id()), stamp);
  }

  /** Gives unused slabs back to their source, and shrinks what lies outside the tables. */
  public void trim() {
    try (var _ = guard.structuralChange()) {
      leases.awaitAll();
      tables.releaseSpares();
      slabs.trim();
      endViews();
      states.forEach(state -> unlessFull(state::trim));
      types.sparse().forEach(type -> unlessFull(requireNonNull(type.sparse())::trim));
    }
  }

  /** Shrinking needs room for the smaller copy. Where there is none, the larger one stays. */
  private static void unlessFull(Runnable shrink) {
    try {
      shrink.run();
    } catch (GatunException e) {
      if (!(e.code() instanceof MemoryError)) {
        throw e;
      }
    }
  }

  public void close() {
    if (guard.isClosed()) {
      return;
    }
    if (guard.isTicking()) {
      throw WorldError.WORLD_BUSY.exception(
          "The world is in a tick. Close it after the tick ends.");
    }
    try (var _ = guard.change()) {
      leases.awaitAll();
      guard.close();
      endViews();
      slabs.close();
      states.forEach(SavedState::close);
      types.sparse().forEach(type -> requireNonNull(type.sparse()).close());
      index.close();
      budget.close();
    }
  }

  private ComponentCursor newCursor() {
    return new ComponentCursor(new RowPointer(this), true);
  }

  public GatunException dead(long entity) {
    if (Entities.isProvisional(entity)) {
      return WorldError.FOREIGN_PROVISIONAL_ID.exception(
          "Entity %s stands for a deferred spawn. Use it only with the commands that returned it, before they are applied."
              .formatted(Entities.format(entity)));
    }
    return WorldError.DEAD_ENTITY.exception(
        "Entity %s is not alive in this world. Check isAlive, or use find."
            .formatted(Entities.format(entity)));
  }

  /** Returns the error for an entity that is dead or lacks the component. */
  public GatunException absent(long entity, StoredType type) {
    if (!isAlive(entity)) {
      return dead(entity);
    }
    return WorldError.MISSING_COMPONENT.exception(
        "Entity %s has no %s; it has %s. Add it first, or use find."
            .formatted(Entities.format(entity), type, typesOf(entity)));
  }
}
