package dev.gatun.internal.world;

import dev.gatun.entity.Initializer;
import dev.gatun.error.WorldError;
import dev.gatun.internal.change.Bundle;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.query.RowBinder;
import dev.gatun.internal.query.RowType;
import dev.gatun.internal.query.RowViews;
import dev.gatun.internal.query.ViewReuse;
import dev.gatun.internal.storage.DirectLocator;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.ViewType;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;

/** Makes the views and lookups that a world hands out outside of queries, also to a bulk spawn. */
public final class DirectViews {
  private DirectViews() {}

  public static <V> V view(EntityStore store, long entity, Class<V> viewClass) {
    ViewType view = ViewType.of(viewClass);
    if (view.kind().isLookup() || view.isArchetype()) {
      throw WorldError.BAD_ARGUMENT.exception(
          "%s is no view of one component. Use lookup() for a lookup, and the store's query for an archetype."
              .formatted(viewClass.getSimpleName()));
    }
    StoredType type = store.types().of(view.shown());
    boolean writes = view.kind().isMutable();
    RowPointer pointer = new RowPointer(store, store.lifetime(writes));
    ComponentCursor cursor = store.point(new ComponentCursor(pointer, writes), entity, type);
    if (writes) {
      store.grantWrite(cursor, type, store.stamp());
    }
    return viewClass.cast(view.newView(cursor));
  }

  public static <L> L lookup(EntityStore store, Class<L> lookupClass) {
    ViewType view = ViewType.of(lookupClass);
    StoredType type = store.types().of(view.shown());
    return lookupClass.cast(view.newLookup(DirectLocator.of(store, type, view.kind().isMutable())));
  }

  /**
   * Spawns entities that the initializer sees as a {@link Row} that writes all of their components.
   */
  public static void spawnMany(
      WorldCore core, int count, Bundle bundle, Initializer<Row> initializer) {
    bundle.addRequirements();
    QuerySpec.Builder spec = QuerySpec.builder();
    for (int i = 0; i < bundle.size(); i++) {
      spec.term(QuerySpec.Kind.WRITE, bundle.type(i).type());
    }
    spawnMany(core, count, bundle, RowType.of(spec.build()), initializer);
  }

  public static <R> void spawnMany(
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
