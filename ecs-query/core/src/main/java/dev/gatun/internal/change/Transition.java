package dev.gatun.internal.change;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.Listeners;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.storage.ValueWriter;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Leases;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.SparseSets;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.memory.table.Toggles;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The move of rows from one table to another, for one row or many. A spawn has no source, and a
 * despawn no target. Rows arrive at the target's end, and the source's last row fills each hole.
 *
 * <p>Only reserving can fail.
 */
final class Transition {
  final @Nullable EntityTable source;
  final @Nullable EntityTable target;

  /** For the types that only the target has, in its order. */
  final ValueWriter[] gained;

  /** Where those writers write. */
  final RowPointer pointer;

  private final EntityStore store;
  private final EntityIndex index;
  private final SparseSets sets;
  private final Leases leases;
  private final RowCopier copier;

  /** The types that only one of the tables has. */
  private final StoredType[] toggled;

  /** That type, if an entity that moves toggles just one. */
  private final @Nullable StoredType only;

  /** For each group of the target, its place in the source, or else {@code ~} its writer's. */
  private final int[] origins;

  Transition(
      EntityStore store,
      @Nullable EntityTable source,
      @Nullable EntityTable target,
      List<StoredType> toggled) {
    this.store = store;
    this.index = store.index();
    this.sets = store.types().sets();
    this.leases = store.leases();
    this.source = source;
    this.target = target;
    this.toggled = toggled.toArray(new StoredType[0]);
    this.only = target != null && toggled.size() == 1 ? toggled.getFirst() : null;
    this.pointer = new RowPointer(store);
    this.copier = new RowCopier(source, target);
    this.origins = new int[target == null ? 0 : target.groupCount()];
    List<ValueWriter> writers = new ArrayList<>();
    for (int place = 0; target != null && place < origins.length; place++) {
      StoredType type = target.types().get(place);
      origins[place] = source == null ? -1 : source.placeOf(type.id());
      if (origins[place] < 0) {
        origins[place] = ~writers.size();
        writers.add(new ValueWriter(store, type, pointer, target.firstColumn(place)));
      }
    }
    this.gained = writers.toArray(new ValueWriter[0]);
  }

  EntityTable source() {
    return requireNonNull(source);
  }

  EntityTable target() {
    return requireNonNull(target);
  }

  /** Returns false for the transition from a table to itself. */
  @SuppressWarnings("ReferenceEquality")
  boolean moves() {
    return source != target;
  }

  /** Returns whether it toggles just this type, or with none despawns. */
  @SuppressWarnings("ReferenceEquality")
  boolean isFor(Table from, @Nullable StoredType type) {
    return source == from && (type == null ? target == null : only == type);
  }

  /** It compares the types themselves, since a refused load gives the ids of its types back. */
  @SuppressWarnings("ReferenceEquality")
  boolean serves(@Nullable Table from, Bundle plan) {
    boolean same = source == from && target != null;
    int count = 0;
    for (int i = 0; same && i < plan.size(); i++) {
      if (plan.toggles(i)) {
        int place = target().placeOf(plan.type(i).id());
        same =
            plan.loses(i) ? place < 0 : place >= 0 && target().types().get(place) == plan.type(i);
        count++;
      }
    }
    return same && count == toggled.length;
  }

  /** Returns whether a listener hears of a type that the rows gain or lose. */
  boolean isWatched() {
    boolean watched = false;
    for (StoredType type : toggled) {
      watched |= type.isWatched();
    }
    return watched;
  }

  /** Returns the writer of a type that the entities gain, in the target or outside the tables. */
  ValueWriter writerOf(StoredType type) {
    return type.sparse() != null
        ? ValueWriter.of(store, type)
        : gained[~origins[target().placeOf(type.id())]];
  }

  void awaitLeases() {
    if (source != null) {
      leases.awaitRows(source);
    }
    if (target != null) {
      leases.awaitRows(target);
    }
  }

  /** Makes room for one row, and ends the views. */
  Transition reserveRow() {
    awaitLeases();
    if (target != null) {
      target.reserve(1);
    }
    store.endViews();
    return this;
  }

  /** Makes all the room that so many entities need to follow a plan, and ends the views. */
  void reserve(Bundle plan, int entities) {
    int slots = index.slotsFor(source == null ? entities : 0);
    try {
      // The table comes first, as only its memory can be given back.
      if (moves()) {
        awaitLeases();
        target().reserve(entities);
      }
      index.reserveSlots(slots);
      for (int i = 0; i < plan.size(); i++) {
        SparseSet sparse = plan.type(i).sparse();
        if (sparse != null && plan.gains(i)) {
          sparse.reserve(entities, slots);
        }
      }
    } catch (RuntimeException e) {
      target().releaseSpares(0);
      store.slabs().trim();
      throw e;
    }
    store.endViews();
  }

  /** Writes what a plan gains in tables into the next free row, where a failure harms nobody. */
  void writeFreeRow(Bundle plan) {
    for (int i = 0; i < plan.size(); i++) {
      if (plan.gains(i) && plan.type(i).sparse() == null) {
        TableChunk tail = target().tail();
        writerOf(plan.type(i)).initialize(requireNonNull(plan.value(i)), tail, tail.size());
      }
    }
  }

  /** Writes the rest of a plan for an entity that has arrived, and tells the listeners. */
  long complete(Bundle plan, long entity) {
    for (int i = 0; i < plan.size(); i++) {
      if (plan.replaces(i)) {
        ValueWriter.of(store, plan.type(i)).replace(requireNonNull(plan.value(i)), entity);
      } else if (plan.gains(i) && plan.type(i).sparse() != null) {
        var _ = writerOf(plan.type(i)).addSparse(entity, requireNonNull(plan.value(i)), 0);
      }
    }
    return announce(plan, entity);
  }

  /** Writes what a run of rows gains, and tells nobody. */
  void writeRows(Bundle plan, TableChunk chunk, int first, int rows) {
    for (int i = 0; i < plan.size(); i++) {
      if (plan.gains(i)) {
        writerOf(plan.type(i)).initializeRows(plan.value(i), chunk, first, rows);
      }
    }
  }

  /** Tells the listeners what a plan has done to an entity, and returns that. */
  long announce(Bundle plan, long entity) {
    Listeners listeners = store.listeners();
    for (int i = 0; !listeners.isEmpty() && i < plan.size(); i++) {
      if (plan.gains(i)) {
        listeners.added(entity, plan.type(i));
      } else if (plan.replaces(i)) {
        listeners.replaced(entity, plan.type(i));
      }
    }
    store.runDeferred();
    return entity;
  }

  /** Spawns an entity with the values of a plan, and tells the listeners. */
  long spawn(Bundle plan) {
    writeFreeRow(plan);
    return complete(plan, spawn(target().tail()));
  }

  /** Makes the next row of the target's tail an entity, and returns that. */
  long spawn(TableChunk tail) {
    int row = append(tail, 1);
    long entity = index.create(tail, row);
    tail.setEntity(row, entity);
    tail.markSpawned(store.stamp());
    return entity;
  }

  /** Does so for rows that fit in the tail, and returns the first. */
  int spawn(TableChunk tail, int rows) {
    int first = append(tail, rows);
    index.createRows(tail, first, first + rows);
    tail.markSpawned(store.stamp());
    return first;
  }

  /** Does so with the ids that the index has said are next. */
  void spawn(TableChunk tail, long[] ids, int rows) {
    index.createRows(tail, append(tail, rows), ids, rows);
    tail.markSpawned(store.stamp());
  }

  /** Moves an entity to the target's next free row. */
  void move(long entity, TableChunk from, int row) {
    TableChunk to = target().tail();
    int toRow = append(to, 1);
    copier.copyOut(from, row, to, toRow);
    to.setEntity(toRow, entity);
    index.place(entity, to, toRow);
    for (StoredType type : toggled) {
      type.group().toggles().flip(entity);
    }
    copyStamps(from, to);
    fillHole(from, row);
  }

  /** Ends an entity. */
  void despawn(long entity, TableChunk from, int row) {
    end(entity);
    fillHole(from, row);
  }

  /**
   * Moves or despawns a batch's entities by column, as if one by one, for as long as they are in
   * one chunk, go to one chunk, and are replaced from one chunk. Cuts the batch to those, at least
   * one.
   */
  @SuppressWarnings("ReferenceEquality")
  void moveBatch(TableChunk from, Batch batch) {
    TableChunk last = source().last();
    TableChunk to = target == null ? null : target.tail();
    int toRow = to == null ? 0 : to.size();
    int most = Math.min(batch.size, last.size());
    int count = batch.takeOut(from, to == null ? most : Math.min(most, to.room()), last);
    copier.replay(from, batch, last, to, toRow);
    // An entity that filled a hole may have left since, so those that left are placed last.
    index.placeAll(batch.fillers, batch.rows, count, from);
    if (to == null) {
      for (int i = 0; !sets.isEmpty() && i < count; i++) {
        sets.removeAll(batch.entities[i]);
      }
      index.destroyAll(batch.entities, count);
    } else {
      var _ = append(to, count);
      MemorySegment.copy(batch.entities, 0, to.memory(), JAVA_LONG, toRow * 8L, count);
      arrive(to, toRow, count);
      copyStamps(from, to);
    }
    if (last != from) {
      from.markRowsChanged();
      from.inheritStamps(last);
      if (to != null && count > 1) {
        copyStamps(from, to);
      }
    }
    source().drop(last, count);
  }

  /** Moves all rows of the source in their order, and writes what they gain. */
  void moveAll(Bundle plan) {
    EntityTable all = source();
    for (int i = 0; i < all.chunkCount(); i++) {
      TableChunk from = all.chunk(i);
      for (int done = 0; done < from.size(); ) {
        TableChunk to = target().tail();
        int rows = Math.min(from.size() - done, to.room());
        int first = append(to, rows);
        copier.copyOut(from, done, to, first, rows);
        arrive(to, first, rows);
        copyStamps(from, to);
        writeRows(plan, to, first, rows);
        done += rows;
      }
    }
    all.truncate(0);
  }

  private int append(TableChunk tail, int rows) {
    if (tail.size() == 0) {
      store.tables().use(target());
    }
    return tail.table().append(tail, rows);
  }

  /** Notes that the entities of these rows have come from the source. */
  private void arrive(TableChunk to, int first, int rows) {
    index.placeRows(to, first, first + rows);
    for (StoredType type : toggled) {
      Toggles each = type.group().toggles();
      for (int row = first; each.isStarted() && row < first + rows; row++) {
        each.flip(to.entity(row));
      }
    }
  }

  /** Does all of a despawn but removing the row. */
  void end(long entity) {
    if (!sets.isEmpty()) {
      sets.removeAll(entity);
    }
    index.destroy(entity);
  }

  @SuppressWarnings("ReferenceEquality")
  private void fillHole(TableChunk from, int row) {
    TableChunk last = source().last();
    int lastRow = last.size() - 1;
    if (last != from || lastRow != row) {
      long filler = last.entity(lastRow);
      from.setEntity(row, filler);
      index.place(filler, from, row);
      copier.fill(last, lastRow, from, row);
      if (last != from) {
        from.markRowsChanged();
        from.inheritStamps(last);
      }
    }
    source().drop(last, 1);
  }

  /** Brings the stamps of copied groups along, and marks the others as added. */
  private void copyStamps(TableChunk from, TableChunk to) {
    for (int place = 0; place < origins.length; place++) {
      if (origins[place] < 0) {
        to.markAdded(place, store.stamp());
      } else {
        to.inheritStamps(place, from, origins[place]);
      }
    }
  }
}
