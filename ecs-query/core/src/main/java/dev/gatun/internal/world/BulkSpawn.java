package dev.gatun.internal.world;

import dev.gatun.entity.Initializer;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.query.RowViews;
import dev.gatun.internal.query.ViewReuse;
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
    core.spawner()
        .spawnMany(
            count,
            bundle,
            (chunk, from, to, firstIndex) -> {
              for (int row = from; row < to; ) {
                int end = ViewReuse.allows(Initializer.class, initializer, 1) ? to : row + 1;
                RowViews<R> views = new RowViews<>(plan, rowType, core.store());
                initialize(views, chunk, row, end, firstIndex + row - from, initializer);
                row = end;
              }
            });
  }

  private static <R> void initialize(
      RowViews<R> views,
      TableChunk chunk,
      int from,
      int to,
      int firstIndex,
      Initializer<? super R> initializer) {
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
