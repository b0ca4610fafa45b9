package dev.gatun.internal.query;

import dev.gatun.internal.event.RemovalReader;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Entities;
import java.util.BitSet;

/** The slots of the living entities that lost a component since a query last ran. */
final class LostSlots {
  private final EntityStore store;
  private final RemovalReader<?> reader;
  private final BitSet slots = new BitSet();
  private long readFrom = -1;
  private long readTo;
  private long epoch;

  LostSlots(EntityStore store, RemovalReader<?> reader) {
    this.store = store;
    this.reader = reader;
  }

  /** Costs nothing if nothing has changed, as each lookup by entity calls it. */
  void read() {
    long first = reader.firstUnread();
    long structure = store.lifetime(false).epoch();
    if (readFrom == first && readTo == reader.ring().end() && epoch == structure) {
      return;
    }
    readFrom = first;
    readTo = reader.ring().end();
    epoch = structure;
    slots.clear();
    for (long entry = readFrom; entry < readTo; entry++) {
      long entity = reader.entityAt(entry);
      if (store.isAlive(entity)) {
        slots.set(Entities.index(entity));
      }
    }
  }

  /** Counts the removals that were last read as seen. */
  void pass() {
    reader.seek(readTo);
  }

  /** Returns the first slot from this one on, or -1. */
  int next(int slot) {
    return slots.nextSetBit(slot);
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  boolean contains(long entity) {
    return slots.get(Entities.index(entity));
  }
}
