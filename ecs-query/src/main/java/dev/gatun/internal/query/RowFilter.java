package dev.gatun.internal.query;

import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.RemovalReader;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Permit;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tests what differs between the chunks and rows of a table: sparse terms and change filters. */
final class RowFilter {
  private final EntityStore store;
  private final Terms terms;
  private final boolean testsRows;
  private final List<RemovalReader<?>> removals = new ArrayList<>();
  private final LostSlots[] lost;

  /** Changes after this stamp are unseen. */
  private long since;

  private long restoresSeen;

  RowFilter(EntityStore store, EventQueues events, Terms terms) {
    this.store = store;
    this.terms = terms;
    this.lost = new LostSlots[terms.removed.length];
    for (int i = 0; i < lost.length; i++) {
      removals.add(events.removals(terms.removed[i].type(), Permit.NONE));
      lost[i] = new LostSlots(store, removals.getLast());
    }
    this.testsRows =
        lost.length > 0
            || terms.sparseFilter().isPresent()
            || Stream.of(terms.added, terms.changed)
                .flatMap(Stream::of)
                .anyMatch(type -> type.group().isTracked());
  }

  boolean testsRows() {
    return testsRows;
  }

  boolean watchesChanges() {
    return terms.added.length + terms.changed.length + lost.length > 0;
  }

  long since() {
    noticeRestore();
    return since;
  }

  void since(long stamp) {
    since = stamp;
    restoresSeen = store.restores();
  }

  List<RemovalReader<?>> removals() {
    return removals;
  }

  /** Reads the unseen removals, which stay unseen until {@link #passRemovals}. */
  void readRemovals() {
    noticeRestore();
    for (LostSlots slots : lost) {
      slots.read();
    }
  }

  void passRemovals() {
    for (LostSlots slots : lost) {
      slots.pass();
    }
  }

  boolean admits(TableChunk chunk) {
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

  /** Tests a row of a chunk that is admitted. */
  boolean admits(TableChunk chunk, int row) {
    long entity = chunk.entity(row);
    for (StoredType type : terms.required) {
      if (type.sparse() != null && !has(type, chunk, entity)) {
        return false;
      }
    }
    for (StoredType type : terms.excluded) {
      if (type.sparse() != null && has(type, chunk, entity)) {
        return false;
      }
    }
    for (StoredType[] any : terms.anyOf) {
      if (!hasAny(any, chunk, entity)) {
        return false;
      }
    }
    for (int i = 0; i < lost.length; i++) {
      if (!wasLost(i, entity)) {
        return false;
      }
    }
    return areFresh(terms.added, chunk, row, true) && areFresh(terms.changed, chunk, row, false);
  }

  boolean wasLost(int term, long entity) {
    return lost[term].contains(entity);
  }

  /** Returns whether a component that the row has passes an added or changed filter. */
  boolean isFresh(StoredType type, TableChunk chunk, int row, boolean added) {
    ColumnGroup group = type.group();
    if (!group.isTracked()) {
      return coarseStamp(type, chunk, added) > since;
    }
    int column = added ? group.addedColumn() : group.changedColumn();
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      long start = sparse.offsets()[SparseSet.FIRST_COLUMN + column];
      return Segments.getLong(
              sparse.memory(), start + (long) sparse.rowOf(chunk.entity(row)) * Long.BYTES)
          > since;
    }
    long start = chunk.offsets()[EntityTable.of(chunk).firstColumnOf(type) + column];
    return Segments.getLong(chunk.memory(), start + (long) row * Long.BYTES) > since;
  }

  void close() {
    removals.forEach(RemovalReader::close);
  }

  /** After a restore anything may differ, unless the restore has set this reader's place too. */
  private void noticeRestore() {
    if (restoresSeen != store.restores()) {
      since(0);
    }
  }

  private boolean areFresh(StoredType[] types, TableChunk chunk, int row, boolean added) {
    for (StoredType type : types) {
      if (type.group().isTracked() && !isFresh(type, chunk, row, added)) {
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

  private static boolean hasAny(StoredType[] types, TableChunk chunk, long entity) {
    for (StoredType type : types) {
      if (has(type, chunk, entity)) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(StoredType type, TableChunk chunk, long entity) {
    SparseSet sparse = type.sparse();
    return sparse != null ? sparse.rowOf(entity) >= 0 : EntityTable.of(chunk).has(type);
  }
}
