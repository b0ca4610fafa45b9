package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.block.NativeBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes all entities of whole tables, by column. Room for all of them is reserved first, so that
 * a refused call changes nothing. Callers check the guard.
 */
public final class TableEditor {
  private final EntityStore store;
  private final Editor editor;
  private final Transitions transitions;
  private final ValueWriters writers;

  public TableEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.transitions = editor.transitions();
    this.writers = editor.writers();
  }

  /** Returns whether a type and all that it requires are in tables. */
  public static boolean worksByColumn(StoredType type) {
    boolean inTables = type.sparse() == null;
    for (StoredType required : type.required()) {
      inTables &= required.sparse() == null;
    }
    return inTables;
  }

  /** Adds a component, or replaces it. A null value is the default, and replaces nothing. */
  public void add(List<EntityTable> tables, StoredType type, @Nullable Object value) {
    Object given = value == null ? type.defaultValue() : value;
    List<Transition> moves = new ArrayList<>();
    for (EntityTable table : tables) {
      if (!table.has(type)) {
        Stream.of(type.required()).forEach(StoredType::defaultValue);
        moves.add(transitions.adding(table, type));
      }
    }
    store.leases().awaitWrite(type.id());
    reserve(moves);
    for (EntityTable table : tables) {
      if (value != null && table.has(type)) {
        for (int i = 0; i < table.chunkCount(); i++) {
          writers.of(type).replaceRows(value, table.chunk(i));
        }
        announce(table, 0, type, store.listeners()::replaced);
      }
    }
    moves.forEach(
        way -> moveAll(way, gained -> gained.equals(type) ? given : gained.defaultValue()));
    store.settle();
  }

  public void remove(List<EntityTable> tables, StoredType type) {
    List<Transition> moves = new ArrayList<>();
    for (EntityTable table : tables) {
      Editor.checkRemovable(table, type);
      if (table.has(type)) {
        moves.add(transitions.toggling(table, type));
      }
    }
    reserve(moves);
    for (Transition way : moves) {
      announce(way.source(), 0, type, store.listeners()::removing);
      moveAll(way, StoredType::defaultValue);
    }
    store.settle();
  }

  public void despawn(List<EntityTable> tables) {
    for (EntityTable table : tables) {
      store.leases().awaitRows(table);
      if (!store.listeners().isEmpty()) {
        table.forEachEntity(0, this::proposeDespawn);
      }
    }
    checkDespawns();
    for (EntityTable table : tables) {
      Transition exit = transitions.outOf(table);
      table.forEachEntity(
          0,
          entity -> {
            if (!store.listeners().isEmpty()) {
              editor.announceDespawn(entity, table);
            }
            exit.end(entity);
          });
      table.truncate(0);
    }
    store.endViews();
    store.settle();
  }

  /**
   * Applies a change to chosen entities one by one. Observers wait until the end, as they do for
   * whole tables.
   */
  public void forEach(NativeBuffer entities, int count, LongConsumer change) {
    store.beginIteration();
    try {
      for (int i = 0; i < count; i++) {
        change.accept(entities.getLong((long) i * Long.BYTES));
      }
    } finally {
      store.endIteration();
    }
  }

  /** Names an entity for the next {@link #checkDespawns}. */
  public void proposeDespawn(long entity) {
    store.listeners().proposeDespawn(entity);
  }

  /** Throws if a listener refuses the proposed despawns. */
  public void checkDespawns() {
    store.listeners().checkDespawns();
  }

  private void reserve(List<Transition> moves) {
    Map<EntityTable, Integer> arriving = new LinkedHashMap<>();
    for (Transition way : moves) {
      way.reserve(0);
      arriving.merge(way.target(), way.source().size(), Integer::sum);
    }
    reserveRows(store, arriving);
  }

  /** Makes room for so many rows in each table, or in none. */
  static void reserveRows(EntityStore store, Map<EntityTable, Integer> arriving) {
    try {
      arriving.forEach(EntityTable::reserve);
    } catch (RuntimeException e) {
      arriving.keySet().forEach(table -> table.releaseSpares(0));
      store.slabs().trim();
      throw e;
    }
    arriving.keySet().forEach(store.tables()::use);
    store.endViews();
  }

  private void moveAll(Transition way, Function<StoredType, Object> values) {
    int rowsBefore = way.target().size();
    way.moveAll((chunk, from, to, _) -> {
      for (StoredType type : way.gained) {
        writers.of(type).initializeRows(values.apply(type), chunk, from, to - from);
      }
    });
    for (StoredType type : way.gained) {
      announce(way.target(), rowsBefore, type, store.listeners()::added);
    }
  }

  private static void announce(
      EntityTable table, int skipped, StoredType type, Announcement announcement) {
    if (type.isWatched()) {
      table.forEachEntity(skipped, entity -> announcement.tell(entity, type));
    }
  }

  @FunctionalInterface
  private interface Announcement {
    void tell(long entity, StoredType type);
  }
}
