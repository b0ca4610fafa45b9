package dev.gatun.internal.query;

import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.RemovalReader;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.List;

/**
 * What the change filters of one query have seen, and so which rows pass them.
 *
 * <p>One stamp stands for most entities. The others are held with an earlier one: those that do not
 * meet the query's other terms, those that have just begun to, and those that a loop did not reach.
 *
 * <p>Another thread may save it at any time between ticks, so a run changes it under its monitor.
 */
final class ChangeWatch {
  private static final int FEWEST_TO_PRUNE = 1024;

  final EntityStore store;
  final Terms terms;
  final List<RemovalReader<?>> removals = new ArrayList<>();

  /** Those that meet the other terms, which the next run tests. */
  final HeldChanges waiting = new HeldChanges();

  /** Those that do not. */
  final HeldChanges away = new HeldChanges();

  final HeldChunks waitingChunks;

  /** Changes after this stamp are unseen. */
  long since;

  /** Stands in for that with the entities that have never met the other terms. */
  long floor;

  /** The first match that the last run left unvisited, where the next loop starts. */
  long resumeAt = Entities.NONE;

  /** The matches that the current run passes over, and that wait once it has ended. */
  final HeldChanges passedOver = new HeldChanges();

  private final LostSlots[] lost;
  private int pruneAt = FEWEST_TO_PRUNE;

  ChangeWatch(EntityStore store, EventQueues events, Terms terms) {
    this.store = store;
    this.terms = terms;
    this.waitingChunks = new HeldChunks(store.index(), waiting);
    this.lost = new LostSlots[terms.removed.length];
    for (int i = 0; i < lost.length; i++) {
      removals.add(events.removals(terms.removed[i].type(), AccessScope.NONE));
      lost[i] = new LostSlots(store, removals.getLast());
    }
  }

  /** Reads the unseen removals, which stay unseen until {@link #pass}. */
  void readRemovals() {
    for (LostSlots slots : lost) {
      slots.read();
    }
  }

  /** Finds the chunks of the entities that wait, before a run selects. */
  void findWaiting() {
    if (!waitingChunks.isCurrent()) {
      synchronized (this) {
        waitingChunks.refresh();
      }
    }
  }

  /** Returns whether rows of the chunk that are not held may pass. */
  boolean isFresh(TableChunk chunk) {
    for (StoredType type : terms.added) {
      if (coarseStamp(type, chunk, true) <= since) {
        return false;
      }
    }
    for (StoredType type : terms.changed) {
      if (coarseStamp(type, chunk, false) <= since) {
        return false;
      }
    }
    for (LostSlots slots : lost) {
      if (slots.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Tests a row that meets the other terms. {@code fresh} is what its chunk was found to be. */
  boolean admits(TableChunk chunk, int row, boolean fresh) {
    long entity = chunk.entity(row);
    int place = waiting.find(entity);
    if (place < 0 && !fresh) {
      return false;
    }
    long met = place < 0 ? 0 : waiting.lost(place);
    for (int term = 0; term < lost.length; term++) {
      if ((met & (1L << term)) == 0 && !lost[term].contains(entity)) {
        return false;
      }
    }
    long seen = place < 0 ? since : waiting.since(place);
    return areLater(terms.added, chunk, row, true, seen)
        && areLater(terms.changed, chunk, row, false, seen);
  }

  /** Returns the stamp after which a living entity's changes are unseen. */
  long sinceOf(long entity) {
    HeldChanges held = holderOf(entity);
    int place = held.find(entity);
    return place >= 0 ? held.since(place) : terms.admits(store, entity) ? since : floor;
  }

  boolean wasLost(int term, long entity) {
    HeldChanges held = holderOf(entity);
    int place = held.find(entity);
    return lost[term].contains(entity) || (place >= 0 && (held.lost(place) & (1L << term)) != 0);
  }

  /** Returns where a living entity is held, if it is. */
  HeldChanges holderOf(long entity) {
    return terms.admits(store, entity) ? waiting : away;
  }

  /** Keeps a match's changes for the next run. */
  void keep(long entity) {
    if (waiting.find(entity) < 0) {
      waiting.hold(entity, since, lostTermsOf(entity));
      waitingChunks.invalidate();
    }
  }

  /** Keeps a match's changes through {@link #passAll}. */
  void passOver(long entity) {
    int place = waiting.find(entity);
    passedOver.hold(
        entity, place < 0 ? since : waiting.since(place), place < 0 ? 0 : waiting.lost(place));
  }

  /** Counts all up to the stamp as seen, apart from what is held. */
  void pass(long stamp) {
    for (int term = 0; term < lost.length; term++) {
      LostSlots slots = lost[term];
      for (int slot = slots.next(0); slot >= 0; slot = slots.next(slot + 1)) {
        long entity = store.index().entityAt(slot);
        if (!terms.admits(store, entity)) {
          away.hold(entity, floor, 1L << term);
        } else if (waiting.find(entity) >= 0) {
          waiting.hold(entity, since, 1L << term);
        }
      }
      slots.pass();
    }
    since = stamp;
    prune();
  }

  /** Does so after a run that went through all of its matches. */
  void passAll(long stamp) {
    if (waiting.size() > 0 || passedOver.size() > 0) {
      waiting.clear();
      while (passedOver.size() > 0) {
        passedOver.moveTo(waiting, passedOver.size() - 1);
      }
      waitingChunks.invalidate();
    }
    resumeAt = Entities.NONE;
    pass(stamp);
  }

  /** Follows a living entity that may have begun or ceased to meet the other terms. */
  void moved(long entity, List<StoredType> toggled) {
    boolean meets = terms.admits(store, entity);
    if (meets == terms.admitted(store, entity, toggled)) {
      return;
    }
    HeldChanges from = meets ? away : waiting;
    HeldChanges to = meets ? waiting : away;
    int outdated = to.find(entity);
    if (outdated >= 0) {
      to.remove(outdated);
    }
    int place = from.find(entity);
    if (place >= 0) {
      from.moveTo(to, place);
    } else if (terms.sole == null ? terms.watchesStamps() : store.has(entity, terms.sole)) {
      to.hold(entity, meets ? floor : since, 0);
    }
    waitingChunks.invalidate();
    prune();
  }

  /** Forgets all, and counts what happened up to the stamp as seen. */
  void reset(long stamp) {
    since = stamp;
    floor = stamp;
    resumeAt = Entities.NONE;
    waiting.clear();
    away.clear();
    waitingChunks.invalidate();
  }

  /** Returns whether everything is unseen, as in a query that has never run. */
  boolean isNew() {
    return since == 0 && waiting.size() == 0 && away.size() == 0;
  }

  /** Returns when a row's component was added or changed, as exactly as that is known. */
  static long stampOf(StoredType type, TableChunk chunk, int row, boolean added) {
    ColumnGroup group = type.group();
    if (!group.isTracked()) {
      return coarseStamp(type, chunk, added);
    }
    int column = added ? group.addedColumn() : group.changedColumn();
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      int at = sparse.rowOf(chunk.entity(row));
      return Segments.getLong(sparse.memory(), sparse.offset(at, SparseSet.FIRST_COLUMN + column));
    }
    long start = chunk.offsets()[EntityTable.of(chunk).firstColumnOf(type) + column];
    return Segments.getLong(chunk.memory(), start + (long) row * Long.BYTES);
  }

  private long lostTermsOf(long entity) {
    long met = 0;
    for (int term = 0; term < lost.length; term++) {
      met |= lost[term].contains(entity) ? 1L << term : 0;
    }
    return met;
  }

  /** Nothing tells of a despawn, so the dead are dropped whenever the entries have doubled. */
  private void prune() {
    if (away.size() + waiting.size() >= pruneAt) {
      for (int place = away.size() - 1; place >= 0; place--) {
        if (!store.isAlive(away.entity(place))) {
          away.remove(place);
        }
      }
      findWaiting();
      pruneAt = Math.max(FEWEST_TO_PRUNE, 2 * (away.size() + waiting.size()));
    }
  }

  private static boolean areLater(
      StoredType[] types, TableChunk chunk, int row, boolean added, long seen) {
    for (StoredType type : types) {
      if (stampOf(type, chunk, row, added) <= seen) {
        return false;
      }
    }
    return true;
  }

  private static long coarseStamp(StoredType type, TableChunk chunk, boolean added) {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      return added ? sparse.addedStamp() : sparse.changedStamp();
    }
    int place = chunk.table().placeOf(type.id());
    return added ? chunk.addedStamp(place) : chunk.changedStamp(place);
  }
}
