package dev.gatun.persist.load;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.persist.error.FileError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A store's next entities, built in its memory beside the present ones. Closing it drops them. */
final class DraftStore implements AutoCloseable {
  private final EntityStore store;
  private final EntityIndex index;
  private final Map<EntityTable, List<TableChunk>> tables = new LinkedHashMap<>();
  private final Map<StoredType, SparseSet> sets = new LinkedHashMap<>();

  DraftStore(EntityStore store) {
    this.store = store;
    this.index = new EntityIndex(store.budget(), store.chunks());
  }

  EntityStore store() {
    return store;
  }

  EntityIndex index() {
    return index;
  }

  Map<EntityTable, List<TableChunk>> tables() {
    return tables;
  }

  Map<StoredType, SparseSet> sets() {
    return sets;
  }

  /** Returns whether an entity that is in the draft has the type. */
  boolean has(long entity, StoredType type) {
    if (type.sparse() == null) {
      return EntityTable.of(index.chunk(index.locate(entity))).has(type);
    }
    SparseSet set = sets.get(type);
    return set != null && set.rowOf(entity) >= 0;
  }

  boolean allHave(EntityTable table, List<TableChunk> chunks, StoredType type) {
    return table.has(type)
        || chunks.stream()
            .allMatch(chunk ->
                IntStream.range(0, chunk.size()).allMatch(row -> has(chunk.entity(row), type)));
  }

  /** Adds a table after the others, and returns its chunks for the caller to fill. */
  List<TableChunk> addTable(EntityTable table, int rows, boolean zeroed) {
    if (table.types().stream().filter(type -> type.type().archetype() != null).count() > 1) {
      throw FileError.MIGRATION_FAILED.exception(
          "The saved entities with %s would have two archetypes. Rename one of those types."
              .formatted(table));
    }
    List<TableChunk> chunks = table.draft(rows, zeroed);
    tables.put(table, chunks);
    return chunks;
  }

  /** Returns a type's set, with room for more rows. */
  SparseSet setOf(StoredType type, int more) {
    SparseSet set = sets.computeIfAbsent(type, _ -> requireNonNull(type.sparse()).draft());
    set.reserve(more, index.slotCount());
    return set;
  }

  /** Replaces the store's entities. It cannot fail. */
  void install() {
    store.tables().useOnly(List.copyOf(tables.keySet()));
    tables.forEach(EntityTable::adopt);
    tables.clear();
    store.index().adopt(index);
    for (StoredType type : store.types().sparse()) {
      SparseSet set = sets.remove(type);
      if (set == null) {
        requireNonNull(type.sparse()).clear();
      } else {
        requireNonNull(type.sparse()).adopt(set);
      }
    }
  }

  /** Raises a group's stamps to at least these. */
  static void raiseStamps(TableChunk chunk, int group, long changed, long added) {
    chunk.restoreStamps(
        group,
        Math.max(changed, chunk.changedStamp(group)),
        Math.max(added, chunk.addedStamp(group)));
  }

  @Override
  public void close() {
    tables.forEach(EntityTable::discard);
    tables.clear();
    sets.values().forEach(SparseSet::close);
    index.close();
  }
}
