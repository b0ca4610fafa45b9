package dev.gatun.internal.query;

import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.ViewType;
import dev.gatun.query.Chunk;
import dev.gatun.query.Row;
import org.jspecify.annotations.Nullable;

/**
 * The views that a {@link Row} or {@link Chunk} has made, so that asking again allocates nothing.
 */
final class ViewCache {
  private final RowBinder binder;

  /** Entries never change, so the blocks of a parallel loop at worst make one twice. */
  private @Nullable Entry newest;

  /** {@code component} is null for an archetype's view. */
  private record Entry(
      Class<?> viewClass,
      Object view,
      @Nullable ComponentType<?> component,
      @Nullable ComponentCursor cursor,
      @Nullable Entry older) {}

  ViewCache(RowBinder binder) {
    this.binder = binder;
  }

  <V> V get(Class<V> viewClass) {
    var _ = binder.pointer().chunk();
    Entry entry = entryOf(viewClass);
    if (entry.cursor() != null && entry.component() != null && !entry.cursor().isPresent()) {
      var _ = binder.presentCursor(entry.component(), false);
    }
    return viewClass.cast(entry.view());
  }

  private Entry entryOf(Class<?> viewClass) {
    for (Entry entry = newest; entry != null; entry = entry.older()) {
      if (entry.viewClass() == viewClass) {
        return entry;
      }
    }
    ViewType type = ViewType.of(viewClass);
    if (type.kind().isLookup()) {
      throw WorldError.UNDECLARED_ACCESS.exception(
          "A row has no lookups, as they reach other entities. Get %s from the world, or as a parameter."
              .formatted(viewClass.getSimpleName()));
    }
    ComponentType<?> component = type.isArchetype() ? null : type.component();
    ComponentCursor cursor = component == null ? null : binder.cursor(component, false);
    Entry made = new Entry(viewClass, binder.newView(type), component, cursor, newest);
    newest = made;
    return made;
  }
}
