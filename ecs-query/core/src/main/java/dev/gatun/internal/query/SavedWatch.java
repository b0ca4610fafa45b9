package dev.gatun.internal.query;

import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Saves a {@link ChangeWatch}'s held entities, and sets its place in a world that was restored.
 *
 * <p>The blob is of longs: the floor and the entity to resume at, and then an entity, its stamp and
 * its removed terms for each entry. It is empty if all of that is zero or none.
 */
final class SavedWatch {
  private static final int HEADER = 2;
  private static final int ENTRY = 3;

  /** An untracked filter may report neighbours, so it takes all rather than hold more. */
  private static final int MOST_UNTRACKED_HELD = 4096;

  private SavedWatch() {}

  static void save(ChangeWatch watch, StateBuffer out) {
    // A file's bytes must not depend on when the dead were dropped, or in which order entries came.
    long[] sorted = out.isPortable() ? livingEntities(watch) : null;
    int count = sorted != null ? sorted.length : watch.waiting.size() + watch.away.size();
    if (count == 0 && watch.floor == 0 && watch.resumeAt == Entities.NONE) {
      var _ = out.putBlob(null, 0);
      return;
    }
    MemorySegment memory = out.putBlob(null, offsetOf(count)).memory();
    Segments.setLong(memory, 0, watch.floor);
    Segments.setLong(memory, Long.BYTES, watch.resumeAt);
    for (int i = 0; i < count; i++) {
      boolean waits =
          sorted != null ? watch.waiting.find(sorted[i]) >= 0 : i < watch.waiting.size();
      HeldChanges held = waits ? watch.waiting : watch.away;
      int place = sorted != null ? held.find(sorted[i]) : waits ? i : i - watch.waiting.size();
      Segments.setLong(memory, offsetOf(i), held.entity(place));
      Segments.setLong(memory, offsetOf(i) + Long.BYTES, held.since(place));
      Segments.setLong(memory, offsetOf(i) + 2 * Long.BYTES, held.lost(place));
    }
  }

  /** Takes a saved place as it is. With no blob, nothing before the stamp is unseen. */
  static void restore(ChangeWatch watch, long since, @Nullable Blob blob) {
    watch.reset(Math.clamp(since, 0, watch.store.stamp() - 1));
    if (blob != null) {
      merge(watch, blob);
    }
  }

  /**
   * Takes a saved place, but leaves unseen what an earlier restore rolled back. Only changed terms
   * can keep anything, as what was added or removed in the abandoned future has not happened.
   */
  static void rewind(ChangeWatch watch, long since, @Nullable Blob blob) {
    if (!watch.terms.watchesOnlyChanged()) {
      restore(watch, since, blob);
      return;
    }
    watch.since = Math.min(watch.since, since);
    watch.floor = Math.min(watch.floor, watch.since);
    watch.resumeAt = Entities.NONE;
    keepWhollyUnseen(watch, watch.waiting, watch.away);
    keepWhollyUnseen(watch, watch.away, watch.waiting);
    watch.waitingChunks.invalidate();
    if (blob != null) {
      merge(watch, blob);
    }
  }

  /** Holds the entities that pass the filters if the values at these slots count as changed. */
  static void holdRolledBack(ChangeWatch watch, Map<StoredType, BitSet> rolledBack) {
    for (StoredType type : watch.terms.changed) {
      BitSet slots = rolledBack.get(type);
      if (slots == null || watch.since == 0) {
        continue;
      } else if (watch.terms.watchesOnlyChanged()
          && !watch.terms.watchesTracked
          && slots.cardinality() > MOST_UNTRACKED_HELD) {
        watch.reset(0);
        return;
      }
      for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
        long entity = watch.store.index().entityAt(slot);
        if (passes(watch, entity, watch.terms.added, null)
            && passes(watch, entity, watch.terms.changed, rolledBack)) {
          watch.holderOf(entity).hold(entity, 0, 0);
        }
      }
    }
    watch.waitingChunks.invalidate();
  }

  /** Without {@code rolledBack}, the types are those of added terms. */
  private static boolean passes(
      ChangeWatch watch,
      long entity,
      StoredType[] types,
      @Nullable Map<StoredType, BitSet> rolledBack) {
    long location = watch.store.locate(entity);
    TableChunk chunk = watch.store.index().chunk(location);
    for (StoredType type : types) {
      BitSet slots = rolledBack == null ? null : rolledBack.get(type);
      if ((slots == null || !slots.get(Entities.index(entity)))
          && (!watch.store.has(entity, type)
              || ChangeWatch.stampOf(type, chunk, EntityIndex.row(location), rolledBack == null)
                  <= watch.sinceOf(entity))) {
        return false;
      }
    }
    return true;
  }

  /** The blob may come from a hostile file, so whatever makes no sense is left out. */
  private static void merge(ChangeWatch watch, Blob blob) {
    MemorySegment memory = blob.memory();
    if (blob.byteSize() < offsetOf(0)) {
      watch.floor = 0;
      return;
    }
    watch.floor = Math.clamp(Segments.getLong(memory, 0), 0, watch.floor);
    watch.resumeAt = Segments.getLong(memory, Long.BYTES);
    for (int i = 0; offsetOf(i + 1) <= blob.byteSize(); i++) {
      long entity = Segments.getLong(memory, offsetOf(i));
      long since = Segments.getLong(memory, offsetOf(i) + Long.BYTES);
      long lost = Segments.getLong(memory, offsetOf(i) + 2 * Long.BYTES);
      if (watch.store.isAlive(entity)) {
        watch.holderOf(entity).hold(entity, Math.clamp(since, 0, watch.since), lost);
      }
    }
  }

  /** Drops the entries with a stamp, which means nothing any more, and sorts the others anew. */
  @SuppressWarnings("ReferenceEquality")
  private static void keepWhollyUnseen(ChangeWatch watch, HeldChanges held, HeldChanges other) {
    for (int place = held.size() - 1; place >= 0; place--) {
      long entity = held.entity(place);
      if (held.since(place) != 0 || !watch.store.isAlive(entity)) {
        held.remove(place);
      } else if (watch.holderOf(entity) != held) {
        held.moveTo(other, place);
      }
    }
  }

  private static long[] livingEntities(ChangeWatch watch) {
    int waiting = watch.waiting.size();
    long[] entities = new long[waiting + watch.away.size()];
    Arrays.setAll(
        entities, i -> i < waiting ? watch.waiting.entity(i) : watch.away.entity(i - waiting));
    return Arrays.stream(entities).filter(watch.store::isAlive).sorted().toArray();
  }

  private static long offsetOf(int entry) {
    return (HEADER + (long) ENTRY * entry) * Long.BYTES;
  }
}
