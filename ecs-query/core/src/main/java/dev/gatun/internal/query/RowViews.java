package dev.gatun.internal.query;

import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.ViewType;
import dev.gatun.query.Chunk;
import dev.gatun.query.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binder with the row object that shows its views. */
public final class RowViews<R> {
  private final RowBinder binder;
  private final RowType<R> type;

  /** A record holds its optional views, so each pattern of presence needs a record of its own. */
  private long[] patterns = {};

  private final List<R> rows = new ArrayList<>();
  private int latest = -1;
  private @Nullable BoundChunk chunk;

  public RowViews(QueryPlan plan, RowType<R> type, AccessScope scope) {
    this(plan, type, scope, false);
  }

  /** Views that are {@code kept} end with the scope's lifetime, released or not. */
  RowViews(QueryPlan plan, RowType<R> type, AccessScope scope, boolean kept) {
    this.type = type;
    this.binder = new RowBinder(plan, scope, type.parameters().size(), kept);
    for (int i = 0; i < type.parameters().size(); i++) {
      binder.bind(i, type.parameters().get(i));
    }
  }

  public RowBinder binder() {
    return binder;
  }

  /** Returns the binder's current chunk. */
  BoundChunk chunk() {
    if (chunk == null) {
      chunk = new BoundChunk(binder);
    }
    return chunk;
  }

  /** Returns the row for the binder's current place. */
  public R row() {
    if (binder.optionalCount() > Long.SIZE) {
      return type.factory().newRow(binder.arguments());
    }
    long pattern = binder.presence();
    if (latest < 0 || patterns[latest] != pattern) {
      latest = placeOf(pattern);
    }
    return rows.get(latest);
  }

  private int placeOf(long pattern) {
    int found = Arrays.binarySearch(patterns, pattern);
    if (found >= 0) {
      return found;
    }
    int place = -found - 1;
    rows.add(place, type.factory().newRow(binder.arguments()));
    patterns = Arrays.copyOf(patterns, rows.size());
    patterns[patterns.length - 1] = pattern;
    Arrays.sort(patterns);
    return place;
  }

  /**
   * The views that a {@link Row} or {@link Chunk} has made, so that asking again allocates nothing.
   */
  static final class ViewCache {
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
}
