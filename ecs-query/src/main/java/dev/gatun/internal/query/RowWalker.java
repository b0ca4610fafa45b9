package dev.gatun.internal.query;

import static java.util.Objects.requireNonNull;

import dev.gatun.internal.storage.OpenLoop;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Chunk;
import dev.gatun.query.Rows;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Steps through the matches of a running plan. */
final class RowWalker<R> implements Rows<R>, OpenLoop {
  private final CachedQuery<R> query;
  private final QueryPlan plan;
  private final RowViews<R> views;
  private @Nullable BoundChunk chunkView;
  private @Nullable TableChunk chunk;

  /** The chunk whose columns are handed out. */
  private @Nullable TableChunk columns;

  private int chunkIndex;
  private int row;
  private boolean stepping;

  /**
   * Taken from the pool. An iteration that ran out stays taken, as its owner may still close it.
   */
  private boolean taken;

  RowWalker(CachedQuery<R> query, QueryPlan plan, RowViews<R> views) {
    this.query = query;
    this.plan = plan;
    this.views = views;
  }

  void start() {
    taken = true;
    stepping = true;
    chunk = null;
    chunkIndex = -1;
  }

  /** Continues from where another walker is. */
  void startAfter(RowWalker<R> other) {
    chunk = requireNonNull(other.chunk);
    chunkIndex = other.chunkIndex;
    row = other.row;
    views.binder().enter(chunk);
  }

  @Override
  public boolean next() {
    if (stepping) {
      if (advance()) {
        return true;
      }
      stop();
    }
    return false;
  }

  /** Moves to the next match, but does not end the iteration if there is none. */
  boolean advance() {
    query.checkPermit();
    TableChunk current = chunk;
    if (current != null) {
      row = plan.nextMatch(current, row + 1, current.size());
    }
    while (current == null || row == current.size()) {
      if (chunkIndex + 1 == plan.chunkCount()) {
        chunk = null;
        return false;
      }
      current = plan.chunk(++chunkIndex);
      chunk = current;
      views.binder().enter(current);
      row = plan.nextMatch(current, 0, current.size());
    }
    views.binder().moveTo(row);
    return true;
  }

  void forEachChunk(Consumer<? super Chunk> action) {
    if (chunkView == null) {
      chunkView = new BoundChunk(views.binder());
    }
    for (int i = 0; i < plan.chunkCount(); i++) {
      query.checkPermit();
      columns = plan.chunk(i);
      views.binder().enterColumns(columns);
      action.accept(chunkView);
    }
  }

  @Override
  public R get() {
    var _ = views.binder().pointer().chunk();
    return views.row();
  }

  @Override
  public long entity() {
    return views.binder().pointer().entity();
  }

  @Override
  public void close() {
    try {
      stop();
    } finally {
      if (taken) {
        taken = false;
        query.recycle(this);
      }
    }
  }

  @Override
  public void restamp(long stamp) {
    plan.markWritten(stamp);
    if (columns != null) {
      views.binder().enterColumns(columns);
    }
  }

  @Override
  public void stop() {
    if (stepping) {
      stepping = false;
      columns = null;
      views.binder().release();
      query.leave(this);
    }
  }
}
