package dev.gatun.internal.storage;

import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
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
  private final ValueWriter writer;

  public TableEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.writer = new ValueWriter(store);
  }

  /** Returns whether {@link #add} and {@link #remove} can handle the type and its requirements. */
  public static boolean worksByColumn(StoredType type) {
    return type.sparse() == null
        && Stream.of(type.required()).allMatch(required -> required.sparse() == null);
  }

  /** Adds a component, or replaces it. A null value is the default, and replaces nothing. */
  public void add(List<EntityTable> tables, StoredType type, @Nullable Object value) {
    Object given = value == null ? type.defaultValue() : value;
    Map<EntityTable, EntityTable> moves = new LinkedHashMap<>();
    for (EntityTable table : tables) {
      if (!table.has(type)) {
        List<StoredType> types = new ArrayList<>(table.types());
        types.add(type);
        for (StoredType required : type.required()) {
          var _ = required.defaultValue();
          types.add(required);
        }
        moves.put(table, store.tables().tableOf(types));
      }
    }
    store.leases().awaitWrite(type.id());
    reserve(moves);
    for (EntityTable table : tables) {
      if (value != null && table.has(type)) {
        for (int i = 0; i < table.chunkCount(); i++) {
          writer.replaceRows(type, value, table.chunk(i));
        }
        announce(table, 0, type, store.listeners()::replaced);
      }
    }
    moves.forEach((from, to) ->
        moveAll(from, to, gained -> gained.equals(type) ? given : gained.defaultValue()));
    store.settle();
  }

  public void remove(List<EntityTable> tables, StoredType type) {
    Map<EntityTable, EntityTable> moves = new LinkedHashMap<>();
    for (EntityTable table : tables) {
      Editor.checkRemovable(table, type);
      if (table.has(type)) {
        moves.put(table, store.tables().toggle(table, type));
      }
    }
    reserve(moves);
    moves.forEach((from, to) -> {
      announce(from, 0, type, store.listeners()::removing);
      moveAll(from, to, StoredType::defaultValue);
    });
    store.settle();
  }

  public void despawn(List<EntityTable> tables) {
    for (EntityTable table : tables) {
      store.leases().awaitRows(table);
      if (!store.listeners().isEmpty()) {
        Spawner.forEachEntity(table, 0, this::proposeDespawn);
      }
    }
    checkDespawns();
    for (EntityTable table : tables) {
      Spawner.forEachEntity(table, 0, entity -> editor.release(entity, table));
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

  private void reserve(Map<EntityTable, EntityTable> moves) {
    Map<EntityTable, Integer> arriving = new LinkedHashMap<>();
    moves.forEach((from, to) -> {
      store.leases().awaitRows(from);
      store.leases().awaitRows(to);
      arriving.merge(to, from.size(), Integer::sum);
    });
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

  private void moveAll(EntityTable from, EntityTable to, Function<StoredType, Object> values) {
    List<StoredType> gained = to.types().stream().filter(type -> !from.has(type)).toList();
    int rowsBefore = to.size();
    for (int i = 0; i < from.chunkCount(); i++) {
      TableChunk source = from.chunk(i);
      for (int done = 0; done < source.size(); ) {
        TableChunk target = to.tail();
        int rows = Math.min(source.size() - done, target.capacity() - target.size());
        int first = to.append(target, rows);
        to.copyRows(source, done, target, first, rows, store.stamp());
        for (StoredType type : gained) {
          writer.initializeRows(type, values.apply(type), target, first, rows);
        }
        store.index().placeRows(target, first, first + rows);
        done += rows;
      }
    }
    from.truncate(0);
    gained.forEach(type -> announce(to, rowsBefore, type, store.listeners()::added));
  }

  private static void announce(
      EntityTable table, int skipped, StoredType type, Announcement announcement) {
    if (type.isWatched()) {
      Spawner.forEachEntity(table, skipped, entity -> announcement.tell(entity, type));
    }
  }

  @FunctionalInterface
  private interface Announcement {
    void tell(long entity, StoredType type);
  }
}
