package dev.gatun.internal.query;

import dev.gatun.internal.change.BulkEditor;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.change.Editor;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Values;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Query;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Changes all matches of a query: by column where they are whole tables, and else one by one. */
public final class QueryEditor {
  private final EntityStore store;
  private final BulkEditor bulk;

  public QueryEditor(EntityStore store, Editor editor) {
    this.store = store;
    this.bulk = new BulkEditor(store, editor);
  }

  /** Returns the number of matches, as the other calls do. */
  public int add(Query<?> query, Object component) {
    QueryPlan plan = CachedQuery.planOf(query, store);
    StoredType type = store.types().ofValue(component);
    Editor.checkNotArchetype(type);
    if (Values.standsForDefault(component)) {
      return put(plan, type, null);
    }
    type.check(component);
    return put(plan, type, component);
  }

  public int remove(Query<?> query, StoredType type) {
    return put(CachedQuery.planOf(query, store), type, Bundle.REMOVAL);
  }

  public int despawn(Query<?> query) {
    QueryPlan plan = CachedQuery.planOf(query, store);
    return plan.testsRows() ? byEntity(plan, bulk::prepareDespawn) : byTable(plan, bulk::despawn);
  }

  private int put(QueryPlan plan, StoredType type, @Nullable Object value) {
    return plan.testsRows() || !BulkEditor.worksByColumn(type, value)
        ? byEntity(plan, matches -> bulk.preparePut(matches, type, value))
        : byTable(plan, tables -> bulk.put(tables, type, value));
  }

  private static int byTable(QueryPlan plan, Consumer<List<EntityTable>> change) {
    List<EntityTable> matched = plan.tables().stream().filter(table -> table.size() > 0).toList();
    int count = matched.stream().mapToInt(EntityTable::size).sum();
    change.accept(matched);
    return count;
  }

  private int byEntity(QueryPlan plan, Function<Supplier<LongStream>, Runnable> prepare) {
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
          entities.setLong(offset, chunk.entity(row));
          offset += Long.BYTES;
        }
      }
      Runnable change =
          prepare.apply(
              () -> LongStream.range(0, count).map(i -> entities.getLong(i * Long.BYTES)));
      if (plan.watchesChanges() && !plan.isRunning()) {
        plan.selection().useUp(Selection.END, store.takeStamps(1));
      }
      change.run();
    }
    return count;
  }
}
