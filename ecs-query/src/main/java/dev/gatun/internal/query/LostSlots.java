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
    if (readFrom == reader.position() && readTo == reader.ring().end() && epoch == store.epoch()) {
      return;
    }
    readFrom = reader.position();
    epoch = store.epoch();
    slots.clear();
    while (reader.next()) {
      if (store.isAlive(reader.entity())) {
        slots.set(Entities.index(reader.entity()));
      }
    }
    readTo = reader.position();
    reader.seek(readFrom);
  }

  /** Counts the removals that were last read as seen. */
  void pass() {
    reader.seek(readTo);
  }

  boolean isEmpty() {
    return slots.isEmpty();
  }

  boolean contains(long entity) {
    return slots.get(Entities.index(entity));
  }
}
