package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.memory.table.SparseSet;
import java.util.LinkedHashMap;
import java.util.Map;

/** The rows that several plans need together, so that all of them are carried out or none. */
final class Reservation {
  private final EntityStore store;
  private final Map<EntityTable, Integer> rows = new LinkedHashMap<>();
  private final Map<SparseSet, Integer> values = new LinkedHashMap<>();

  Reservation(EntityStore store) {
    this.store = store;
  }

  /** Counts so many entities that follow a plan, and waits for the leases in their way. */
  void count(Bundle plan, int entities) {
    if (plan.transition().moves()) {
      plan.transition().awaitLeases();
      rows.merge(plan.transition().target(), entities, Integer::sum);
    }
    for (int i = 0; i < plan.size(); i++) {
      SparseSet sparse = plan.type(i).sparse();
      if (sparse != null && plan.gains(i)) {
        values.merge(sparse, entities, Integer::sum);
      }
    }
  }

  /** Makes the room, for entities in so many slots, and ends the views. */
  void reserve(int slots) {
    try {
      rows.forEach(EntityTable::reserve);
      values.forEach((sparse, count) -> sparse.reserve(count, slots));
    } catch (RuntimeException e) {
      rows.keySet().forEach(table -> table.releaseSpares(0));
      store.slabs().trim();
      throw e;
    }
    store.endViews();
  }
}
