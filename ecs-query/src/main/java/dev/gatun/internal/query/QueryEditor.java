package dev.gatun.internal.query;

import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.change.Room;
import dev.gatun.internal.change.TableEditor;
import dev.gatun.internal.plain.ObjectValues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.Storage;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Query;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Changes all matches of a query: by column where they are whole tables, and else one by one. */
public final class QueryEditor {
  private final EntityStore store;
  private final Editor editor;
  private final TableEditor tables;

  public QueryEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.tables = new TableEditor(store, editor);
  }

  /** Returns the number of matches. */
  public int add(Query<?> query, Object component) {
    QueryPlan plan = CachedQuery.planOf(query, store);
    StoredType type = store.types().ofValue(component);
    Editor.checkNotArchetype(type);
    Object value = Values.standsForDefault(component) ? null : component;
    Bundle bundle = new Bundle(store.types()).add(type, value);
    if (!plan.testsRows() && TableEditor.worksByColumn(type)) {
      return byTable(plan, matched -> tables.add(matched, type, value));
    }
    Room room = new Room(store, editor);
    // No two entities may share mutable data, and a copy can fail, so all are made beforehand.
    boolean copied =
        value != null
            && type.type().storage() == Storage.HEAP
            && !ObjectValues.isImmutable(value.getClass());
    Queue<Object> copies = new ArrayDeque<>();
    return byEntity(
        plan,
        entity -> {
          room.toAdd(entity, type);
          if (copied) {
            copies.add(store.objects().copy(component, type.type().valueClass()));
          }
        },
        () -> room.reserve(bundle),
        entity -> editor.put(entity, bundle.clear().add(type, copied ? copies.remove() : value)));
  }

  /** Returns the number of matches. */
  public int remove(Query<?> query, StoredType type) {
    QueryPlan plan = CachedQuery.planOf(query, store);
    if (!plan.testsRows() && type.sparse() == null) {
      return byTable(plan, matched -> tables.remove(matched, type));
    }
    Room room = new Room(store, editor);
    return byEntity(
        plan,
        entity -> room.toRemove(entity, type),
        () -> room.reserve(new Bundle(store.types())),
        entity -> editor.remove(entity, type));
  }

  /** Returns the number of matches. */
  public int despawn(Query<?> query) {
    QueryPlan plan = CachedQuery.planOf(query, store);
    return plan.testsRows()
        ? byEntity(plan, tables::proposeDespawn, tables::checkDespawns, editor::despawn)
        : byTable(plan, tables::despawn);
  }

  private static int byTable(QueryPlan plan, Consumer<List<EntityTable>> change) {
    List<EntityTable> matched = plan.tables().stream().filter(table -> table.size() > 0).toList();
    int count = matched.stream().mapToInt(EntityTable::size).sum();
    change.accept(matched);
    return count;
  }

  /** All that can refuse the call happens in {@code check}, for each match, and {@code prepare}. */
  private int byEntity(QueryPlan plan, LongConsumer check, Runnable prepare, LongConsumer change) {
    int count = plan.count();
    // Outside the budget, since a despawn must work in a world that has reached it.
    try (NativeBuffer entities =
        new NativeBuffer(store.budget().unlimited(), "a query's entities")) {
      entities.reserve((long) count * Long.BYTES);
      long offset = 0;
      for (int i = 0; i < plan.chunkCount(); i++) {
        TableChunk chunk = plan.chunk(i);
        int end = chunk.size();
        for (int row = plan.nextMatch(chunk, 0, end);
            row < end;
            row = plan.nextMatch(chunk, row + 1, end)) {
          check.accept(chunk.entity(row));
          entities.setLong(offset, chunk.entity(row));
          offset += Long.BYTES;
        }
      }
      prepare.run();
      if (plan.watchesChanges() && !plan.isRunning()) {
        plan.selection().useUp(Selection.END, store.takeStamps(1));
      }
      tables.forEach(entities, count, change);
    }
    return count;
  }
}
