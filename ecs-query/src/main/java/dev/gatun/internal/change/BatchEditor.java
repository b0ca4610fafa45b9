package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.PackedValues;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import org.jspecify.annotations.Nullable;

/**
 * Changes the first entities of a {@link Batch} by column, with the result that an {@link Editor}
 * would have one by one. Each call returns how many it changed. That is none where a listener must
 * hear of each, or where they lie apart. Only the first may allocate or be refused, so a call that
 * throws has failed for that one. Callers check the guard.
 */
public final class BatchEditor {
  private final EntityStore store;
  private final Editor editor;
  private final Transitions transitions;
  private final ValueWriters writers;

  public BatchEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.transitions = editor.transitions();
    this.writers = editor.writers();
  }

  /** Adds a component with all that it requires. Null stands for its default. */
  @SuppressWarnings("ReferenceEquality")
  public int add(Batch batch, StoredType type, @Nullable PackedValues values) {
    TableChunk from = TableEditor.worksByColumn(type) ? firstChunk(batch) : null;
    if (from == null || type.isArchetypeTag() || EntityTable.of(from).has(type)) {
      return 0;
    }
    Transition way = transitions.adding(EntityTable.of(from), type);
    if (way.isWatched()) {
      return 0;
    }
    for (StoredType gained : way.gained) {
      var _ = gained == type && values != null ? values : gained.defaultValue();
    }
    int count = move(way, from, batch);
    TableChunk to = way.target().last();
    for (StoredType gained : way.gained) {
      Object value = gained == type && values != null ? values : gained.defaultValue();
      writers.of(gained).initializeRows(value, to, to.size() - count, count);
    }
    return count;
  }

  public int remove(Batch batch, StoredType type) {
    TableChunk from = type.sparse() == null ? firstChunk(batch) : null;
    if (from == null || type.isWatched() || !EntityTable.of(from).has(type)) {
      return 0;
    }
    Editor.checkRemovable(EntityTable.of(from), type);
    return move(transitions.toggling(EntityTable.of(from), type), from, batch);
  }

  public int despawn(Batch batch) {
    TableChunk from = firstChunk(batch);
    if (from == null) {
      return 0;
    }
    Transition exit = transitions.outOf(EntityTable.of(from));
    if (!store.listeners().isEmpty()) {
      batch.size = exit.isWatched() ? 0 : countUnheard(batch);
    }
    return batch.size == 0 ? 0 : move(exit, from, batch);
  }

  private int countUnheard(Batch batch) {
    int count = 0;
    while (count < batch.size
        && store.isAlive(batch.entities[count])
        && !editor.isHeardOutsideTables(batch.entities[count])) {
      count++;
    }
    return count;
  }

  private int move(Transition way, TableChunk from, Batch batch) {
    way.reserve(1);
    store.endViews();
    return way.moveBatch(from, batch);
  }

  /** Returns the chunk of the first two entities, if they are alive and share one. */
  private @Nullable TableChunk firstChunk(Batch batch) {
    EntityIndex index = store.index();
    long first = index.locate(batch.entities[0]);
    long second = batch.size > 1 ? index.locate(batch.entities[1]) : EntityIndex.NOWHERE;
    boolean together =
        first != EntityIndex.NOWHERE
            && second != EntityIndex.NOWHERE
            && EntityIndex.chunkNumber(first) == EntityIndex.chunkNumber(second);
    return together ? index.chunk(first) : null;
  }
}
