package dev.gatun.internal.world;

import dev.gatun.entity.Initializer;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.query.RowViews;
import dev.gatun.internal.storage.Bundle;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;

/** Joins a bulk spawn to the views through which a caller fills it in. */
public final class BulkSpawn {
  private BulkSpawn() {}

  /**
   * Spawns entities that the initializer sees as a {@link Row} that writes all of their components.
   */
  public static void throughRows(
      WorldCore core, int count, Bundle bundle, Initializer<Row> initializer) {
    bundle.addRequirements();
    QuerySpec.Builder spec = QuerySpec.builder();
    for (int i = 0; i < bundle.size(); i++) {
      spec.term(QuerySpec.Kind.WRITE, bundle.type(i).type());
    }
    through(core, count, bundle, RowType.of(spec.build()), initializer);
  }

  public static <R> void through(
      WorldCore core,
      int count,
      Bundle bundle,
      RowType<R> rowType,
      Initializer<? super R> initializer) {
    QueryPlan plan = new QueryPlan(core.store(), core.events(), rowType.spec());
    // The first entity has views of its own, so that code which keeps them for the next one throws.
    RowViews<R> first = new RowViews<>(plan, rowType, core.store());
    RowViews<R> others = count > 1 ? new RowViews<>(plan, rowType, core.store()) : first;
    core.spawner()
        .spawnMany(
            count,
            bundle,
            (chunk, from, to, firstIndex) -> {
              int second = firstIndex == 0 ? from + 1 : from;
              initialize(first, chunk, from, second, firstIndex, initializer);
              initialize(others, chunk, second, to, firstIndex + second - from, initializer);
            });
  }

  private static <R> void initialize(
      RowViews<R> views,
      TableChunk chunk,
      int from,
      int to,
      int firstIndex,
      Initializer<? super R> initializer) {
    if (from == to) {
      return;
    }
    RowBinder binder = views.binder();
    try {
      binder.enter(chunk);
      binder.moveTo(from);
      // The new entities all have the same components, so one row shows them all.
      R view = views.row();
      for (int row = from; row < to; row++) {
        binder.moveTo(row);
        initializer.initialize(firstIndex + row - from, view);
      }
    } finally {
      binder.release();
    }
  }
}
