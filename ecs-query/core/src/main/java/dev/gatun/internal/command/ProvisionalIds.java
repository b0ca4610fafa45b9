package dev.gatun.internal.command;

import dev.gatun.internal.state.object.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A world's provisional ids, from a spawn's recording to the end of its barrier or flush.
 *
 * <p>Systems may store such an id in a component, and later systems may copy it from there. So
 * before the first command is applied, all that was written since is searched. Each field then gets
 * the real id as its spawn is applied, before any observer runs. If the search found any, a second
 * one at the end gets the rest: those that were copied meanwhile, those in heap components, and
 * those of spawns that were dropped, which become none. Resources get theirs at the end too.
 */
public final class ProvisionalIds {
  private static final long NEVER = Long.MAX_VALUE;

  private final EntityStore store;
  private final StoredIds stored;
  private final StoredInResources resources;

  /** Guarded by this object's monitor while systems run. */
  private final List<Spawns> open = new ArrayList<>();

  private final StoredIds.Visitor noteUse = this::noteUse;
  private final LongUnaryOperator noteOnHeap = this::noteOnHeap;
  private final LongUnaryOperator realIfApplied = this::realIfApplied;
  private final StoredIds.Visitor replaceEnding = this::replaceEnding;
  private final LongUnaryOperator realIfEnding = this::realIfEnding;

  /** Whose ids are being ended. As fields, they spare each barrier two lambdas. */
  private boolean endingOwn;

  private boolean endingSystems;

  /** Where the last id was found, as they come in runs. */
  private int lastFound;

  /** Whether systems have spawns that were not searched for. */
  private boolean unsearched;

  private boolean searchingSystems;

  /** Whether a component may hold an id of an open batch. */
  private boolean anyStored;

  /** The stamp after the last barrier, or flush that spawned. No open loop has an earlier one. */
  private long settledAt;

  ProvisionalIds(EntityStore store, StoredInResources resources) {
    this.resources = resources;
    this.store = store;
    this.stored = new StoredIds(store);
  }

  StoredIds stored() {
    return stored;
  }

  boolean anyOpen() {
    return !open.isEmpty();
  }

  /** Returns the id of one more spawn. {@code stamp} is that of the system, if one records it. */
  long next(Spawns spawns, long stamp) {
    boolean first = spawns.isEmpty();
    long provisional = spawns.add(spawns.ofSystem ? stamp : settledAt);
    if (!spawns.ofSystem && store.guard().isTicking()) {
      stored.searchOnly(Entities.NONE);
      // An exclusive system declares nothing of what it changes.
      stored.includeAllUnstamped();
    }
    if (first) {
      synchronized (this) {
        open.add(spawns);
        unsearched |= spawns.ofSystem;
      }
    }
    return provisional;
  }

  /** Returns whether the id is from a system whose commands go before those with this stamp. */
  synchronized boolean isFromEarlierSystem(long provisional, long stamp) {
    Spawns spawns = find(provisional);
    return spawns != null && spawns.ofSystem && spawns.since() < stamp;
  }

  /** Returns the real id for any id in a command. A spawn that was not applied is no entity. */
  long resolve(long entity, Spawns own) {
    if (!Entities.isProvisional(entity)) {
      return entity;
    }
    Spawns spawns = own.contains(entity) ? own : find(entity);
    long real = spawns == null ? entity : spawns.get(entity);
    return Entities.isProvisional(real) ? Entities.NONE : real;
  }

  /** Returns a heap value of a command with the real ids that there are by now. */
  Object resolveIn(Object value) {
    return open.isEmpty() ? value : ObjectValues.replaceIds(value, realIfApplied);
  }

  /** Says that entities are copied, perhaps with ids that are not real yet. */
  void copying() {
    if (anyStored) {
      stored.searchOnly(Entities.NONE);
    }
  }

  /** Notes the entity that a spawn made, or none, and stores it where the id was found. */
  void applied(Spawns spawns, long provisional, long entity) {
    spawns.set(provisional, entity);
    spawns.replaceUses(provisional, stored);
  }

  /** Does so for consecutive spawns, which made the last rows of a chunk. */
  void applied(Spawns spawns, long first, int count, TableChunk chunk) {
    spawns.setAll(first, count, chunk);
    for (int i = 0; spawns.haveUses() && i < count; i++) {
      spawns.replaceUses(first + i, stored);
    }
  }

  /** Looks for the systems' ids, or the world's own, unless that has been done. */
  void search(boolean ofSystems) {
    long since = NEVER;
    for (int i = 0; (unsearched || !ofSystems) && i < open.size(); i++) {
      Spawns spawns = open.get(i);
      if (spawns.ofSystem == ofSystems && !spawns.wereSearched()) {
        since = Math.min(since, spawns.since());
      }
    }
    unsearched &= !ofSystems;
    if (since == NEVER) {
      return;
    }
    searchingSystems = ofSystems;
    stored.forEach(since, noteUse);
    if (stored.replaceOnHeap(since, false, noteOnHeap, null) != null) {
      // An accessor that threw does so again in the second search, which reports it.
      anyStored = true;
    }
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i).ofSystem == ofSystems) {
        open.get(i).markSearched();
      }
    }
  }

  /**
   * Ends the world's own ids, the systems' or both, and leaves none of them in a component or a
   * resource. Returns the earlier failure, joined with any new one.
   */
  @Nullable Throwable end(boolean own, boolean systems, @Nullable Throwable failure) {
    long since = NEVER;
    boolean anyEnded = false;
    boolean ownEnded = false;
    for (int i = 0; i < open.size(); i++) {
      Spawns spawns = open.get(i);
      if (spawns.ofSystem ? systems : own) {
        since = anyStored || spawns.haveUnsearched() ? Math.min(since, spawns.since()) : since;
        anyEnded = true;
        ownEnded |= !spawns.ofSystem;
      }
    }
    try {
      return anyEnded ? replaceAll(since, own, systems, failure) : failure;
    } finally {
      clear(own, systems);
      if (anyEnded && open.isEmpty()) {
        stored.forgetUnstamped();
        resources.markSearched();
      }
      if (ownEnded) {
        // Without a new stamp, each flush would search all that the earlier ones have spawned.
        var _ = store.takeStamps(1);
      }
      if (ownEnded || (own && systems)) {
        markSettled();
      }
    }
  }

  /** Notes that no loop is open and no id is, so that earlier writes need not be searched. */
  void markSettled() {
    settledAt = store.stamp();
  }

  /** Forgets all ids, since a restore has replaced the components and the clock. */
  void restored() {
    clear(true, true);
    markSettled();
  }

  private @Nullable Throwable replaceAll(
      long since, boolean own, boolean systems, @Nullable Throwable failure) {
    endingOwn = own;
    endingSystems = systems;
    if (since != NEVER) {
      stored.forEach(since, replaceEnding);
    }
    failure = stored.replaceOnHeap(since, true, realIfEnding, failure);
    return resources.replaceIds(realIfEnding, stored.includesAllUnstamped(), failure);
  }

  private void replaceEnding(long id, long entity, int type, int field) {
    long real = realIfEnding(id);
    if (real != id) {
      stored.replace(entity, type, field, id, real);
    }
  }

  private long realIfEnding(long id) {
    Spawns spawns = Entities.isProvisional(id) ? find(id) : null;
    return spawns != null && (spawns.ofSystem ? endingSystems : endingOwn)
        ? resolve(id, spawns)
        : id;
  }

  private void clear(boolean own, boolean systems) {
    for (int i = open.size() - 1; i >= 0; i--) {
      if (open.get(i).ofSystem ? systems : own) {
        open.remove(i).clear();
      }
    }
    unsearched &= !systems;
    anyStored &= !open.isEmpty();
  }

  private void noteUse(long provisional, long entity, int type, int field) {
    Spawns spawns = find(provisional);
    if (spawns != null) {
      anyStored = true;
      if (spawns.ofSystem == searchingSystems) {
        spawns.addUse(provisional, entity, type, field);
      }
    }
  }

  private long noteOnHeap(long id) {
    anyStored |= Entities.isProvisional(id);
    return id;
  }

  private long realIfApplied(long id) {
    Spawns spawns = Entities.isProvisional(id) ? find(id) : null;
    return noteOnHeap(spawns == null ? id : spawns.get(id));
  }

  private @Nullable Spawns find(long provisional) {
    for (int i = 0; i < open.size(); i++) {
      int place = (lastFound + i) % open.size();
      if (open.get(place).contains(provisional)) {
        lastFound = place;
        return open.get(place);
      }
    }
    return null;
  }

  /** The entity fields of a world's record resources, which may hold provisional ids. */
  public interface StoredInResources {
    /**
     * Maps the ids of those that were written since {@link #markSearched}, or of all. Returns the
     * earlier failure, joined with those of the records' accessors and constructors.
     */
    @Nullable Throwable replaceIds(LongUnaryOperator ids, boolean all, @Nullable Throwable failure);

    /** Notes that none holds a provisional id that could still be resolved. */
    void markSearched();
  }
}
