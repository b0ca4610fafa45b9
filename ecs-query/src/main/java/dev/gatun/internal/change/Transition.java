package dev.gatun.internal.change;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Leases;
import dev.gatun.memory.table.SparseSets;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.memory.table.Toggles;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way of rows from one table to another, for one row or many. A spawn has no source, and a
 * despawn no target. Rows arrive at the target's end, and the source's last row fills each hole.
 *
 * <p>Only {@link #reserve} can fail. The caller writes the values of what the rows gain.
 */
final class Transition {
  final @Nullable EntityTable source;
  final @Nullable EntityTable target;

  /** The types that only the target has, in its order. */
  final StoredType[] gained;

  /** The types that only the source has, in its order. */
  final StoredType[] lost;

  private final EntityStore store;
  private final EntityIndex index;
  private final SparseSets sets;
  private final Leases leases;
  private final RowCopier copier;

  /** For each group of the target, its place in the source, or -1. */
  private final int[] sourcePlaces;

  /** Those of the gained and lost types. */
  private final Toggles[] toggles;

  Transition(EntityStore store, @Nullable EntityTable source, @Nullable EntityTable target) {
    this.store = store;
    this.index = store.index();
    this.sets = store.types().sets();
    this.leases = store.leases();
    this.source = source;
    this.target = target;
    this.gained = onlyIn(target, source);
    this.lost = onlyIn(source, target);
    this.copier = new RowCopier(source, target);
    this.sourcePlaces = new int[target == null ? 0 : target.groupCount()];
    for (int place = 0; target != null && place < sourcePlaces.length; place++) {
      sourcePlaces[place] = source == null ? -1 : source.placeOf(target.group(place).id());
    }
    this.toggles = new Toggles[lost.length + gained.length];
    Arrays.setAll(
        toggles, i -> (i < lost.length ? lost[i] : gained[i - lost.length]).group().toggles());
  }

  EntityTable source() {
    return requireNonNull(source);
  }

  EntityTable target() {
    return requireNonNull(target);
  }

  /** Waits for the leases on both tables, and makes room for so many rows in the target. */
  void reserve(int rows) {
    if (source != null) {
      leases.awaitRows(source);
    }
    if (target != null) {
      leases.awaitRows(target);
      target.reserve(rows);
    }
  }

  /** Returns whether a listener hears of a type that the rows gain or lose. */
  boolean isWatched() {
    return isAnyWatched(gained) || isAnyWatched(lost);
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

  /** Moves an entity to the target's last row, and returns its chunk. */
  TableChunk move(long entity, TableChunk from, int row) {
    TableChunk to = target().tail();
    int toRow = append(to, 1);
    copier.copyOut(from, row, to, toRow);
    to.setEntity(toRow, entity);
    index.place(entity, to, toRow);
    for (Toggles each : toggles) {
      each.flip(entity);
    }
    copyStamps(from, to);
    fillHole(from, row);
    return to;
  }

  /** Ends an entity. */
  void despawn(long entity, TableChunk from, int row) {
    end(entity);
    fillHole(from, row);
  }

  /**
   * Moves or despawns a batch's entities by column, as if one by one, for as long as they are in
   * one chunk, go to one chunk, and are replaced from one chunk. Returns how many, at least one.
   */
  @SuppressWarnings("ReferenceEquality")
  int moveBatch(TableChunk from, Batch batch) {
    TableChunk last = source().last();
    TableChunk to = target == null ? null : target.tail();
    int toRow = to == null ? 0 : to.size();
    int most = Math.min(batch.size, last.size());
    int count = takeOut(from, batch, to == null ? most : Math.min(most, to.room()), last);
    copier.replay(from, batch.rows, count, last, to, toRow);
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
    return count;
  }

  /** Moves all rows of the source in their order, and has the filler write what they gain. */
  void moveAll(Spawner.RowInitializer filler) {
    EntityTable all = source();
    for (int i = 0, moved = 0; i < all.chunkCount(); i++) {
      TableChunk from = all.chunk(i);
      for (int done = 0; done < from.size(); ) {
        TableChunk to = target().tail();
        int rows = Math.min(from.size() - done, to.room());
        int first = append(to, rows);
        copier.copyOut(from, done, to, first, rows);
        arrive(to, first, rows);
        copyStamps(from, to);
        filler.initialize(to, first, first + rows, moved);
        done += rows;
        moved += rows;
      }
    }
    all.truncate(0);
  }

  /**
   * Does the part of a batch that decides where rows go, on the entity column alone. The index may
   * be out of date meanwhile, so it only suggests a row. Returns how many entities have left.
   */
  private int takeOut(TableChunk from, Batch batch, int most, TableChunk last) {
    MemorySegment entities = Segments.pin(from.memory());
    MemorySegment ends = Segments.pin(last.memory());
    int lastRow = last.size() - 1;
    int size = from.size();
    int shrinking = from.equals(last) ? 1 : 0;
    int count = 0;
    while (count < most) {
      int row = EntityIndex.row(index.locate(batch.entities[count]));
      // Systems name rows in order, and those that filled holes are then in the opposite order.
      int step = count > 0 && row < batch.rows[count - 1] ? -1 : 1;
      int start = count;
      for (; count < most && row >= 0 && row < size; count++, row += step, size -= shrinking) {
        if (Segments.getLong(entities, row * 8L) != batch.entities[count]) {
          break;
        }
        long filler = Segments.getLong(ends, (lastRow - count) * 8L);
        Segments.setLong(entities, row * 8L, filler);
        batch.rows[count] = row;
        batch.fillers[count] = filler;
      }
      if (count == start) {
        break;
      }
    }
    return count;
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
    for (Toggles each : toggles) {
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
    for (int place = 0; place < sourcePlaces.length; place++) {
      if (sourcePlaces[place] < 0) {
        to.markAdded(place, store.stamp());
      } else {
        to.inheritStamps(place, from, sourcePlaces[place]);
      }
    }
  }

  private static boolean isAnyWatched(StoredType[] types) {
    for (StoredType type : types) {
      if (type.isWatched()) {
        return true;
      }
    }
    return false;
  }

  private static StoredType[] onlyIn(@Nullable EntityTable table, @Nullable EntityTable other) {
    return (table == null ? Stream.<StoredType>empty() : table.types().stream())
        .filter(type -> other == null || !other.has(type))
        .toArray(StoredType[]::new);
  }
}
