package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import java.util.LinkedHashMap;
import java.util.Map;

/** The rows that changing some entities one by one will need, so that none of the changes fails. */
public final class Room {
  private final EntityStore store;
  private final Transitions transitions;
  private final Map<EntityTable, Integer> arriving = new LinkedHashMap<>();
  private final Map<StoredType, Integer> gained = new LinkedHashMap<>();

  public Room(EntityStore store, Editor editor) {
    this.store = store;
    this.transitions = editor.transitions();
  }

  /** Counts an entity that is given a component, with all that it requires. */
  public void toAdd(long entity, StoredType type) {
    if (store.has(entity, type)) {
      return;
    }
    EntityTable from = store.tableOf(entity);
    EntityTable to = gain(from, type);
    for (StoredType required : type.required()) {
      to = store.has(entity, required) ? to : gain(to, required);
    }
    move(from, to);
  }

  /** Counts an entity that is to lose a component, or throws if its archetype promises that. */
  public void toRemove(long entity, StoredType type) {
    EntityTable from = store.tableOf(entity);
    Editor.checkRemovable(from, type);
    if (from.has(type)) {
      move(from, transitions.toggling(from, type).target());
    }
  }

  /**
   * Makes the room, and tries the default of each gained type that {@code given} has no value for.
   */
  public void reserve(Bundle given) {
    gained.forEach((type, count) -> {
      if (!given.hasValue(type)) {
        var _ = type.defaultValue();
      }
    });
    store.endViews();
    gained.forEach((type, count) -> {
      if (type.sparse() != null) {
        type.sparse().reserve(count, store.index().slotCount());
      }
    });
    TableEditor.reserveRows(store, arriving);
  }

  private EntityTable gain(EntityTable table, StoredType type) {
    gained.merge(type, 1, Integer::sum);
    return type.sparse() == null ? transitions.toggling(table, type).target() : table;
  }

  private void move(EntityTable from, EntityTable to) {
    if (!to.equals(from)) {
      arriving.merge(to, 1, Integer::sum);
    }
  }
}
