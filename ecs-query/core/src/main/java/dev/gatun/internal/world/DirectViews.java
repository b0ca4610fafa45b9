package dev.gatun.internal.world;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.DirectLocator;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.internal.value.ViewType;

/** Makes the views and lookups that a world hands out outside of queries. */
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
}
