package dev.gatun.internal.query;

import dev.gatun.internal.value.AccessScope;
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
}
