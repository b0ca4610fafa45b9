package dev.gatun.internal.query;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.OpenLoop;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Chunk;
import dev.gatun.query.Rows;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Steps through the matches of a running plan, and tells it how far it got. */
final class RowWalker<R> implements Rows<R>, OpenLoop {
  private final CachedQuery<R> query;
  private final QueryPlan plan;
  private final Selection selection;
  private final AccessScope scope;
  private final RowType<R> rowType;
  private final boolean pooled;
  private final RowViews<R> reusedViews;
  private final long thread = Thread.currentThread().threadId();

  private RowViews<R> views;
  private @Nullable TableChunk chunk;

  /** The chunk whose columns are handed out. */
  private @Nullable TableChunk columns;

  private long run;
  private int step;
  private int row;
  private int end;
  private boolean stepping;

  /** Whether the action of this loop is known to keep no view. */
  private boolean reusing;

  /** Whether the current row counts as visited, as those before it do. */
  private boolean visited;

  /** Whether it belongs to the one thread that runs a system's worker. */
  private boolean confined;

  /**
   * Taken from the pool. An iteration that ran out stays taken, as its owner may still close it.
   */
  private boolean taken;

  RowWalker(
      CachedQuery<R> query, QueryPlan plan, RowType<R> rowType, AccessScope scope, boolean pooled) {
    this.query = query;
    this.plan = plan;
    this.selection = plan.selection();
    this.scope = scope;
    this.rowType = rowType;
    this.pooled = pooled;
    this.reusedViews = newViews();
    this.views = reusedViews;
  }

  boolean isOfThisThread() {
    return thread == Thread.currentThread().threadId();
  }

  boolean isConfined() {
    return confined;
  }

  void start(boolean inWorker) {
    confined = inWorker;
    run = plan.runs();
    plan.reached(0);
    taken = pooled;
    stepping = true;
    reusing = false;
    views = reusedViews;
    rewind();
  }

  /** Goes back to before the first match, so that nothing counts as visited. */
  void rewind() {
    chunk = null;
    step = -1;
  }

  /** Continues from where another walker is. */
  void startAfter(RowWalker<R> other) {
    chunk = requireNonNull(other.chunk);
    step = other.step;
    row = other.row;
    end = other.end;
    views.binder().enter(chunk);
  }

  @Override
  public boolean next() {
    if (stepping) {
      if (run != plan.runs()) {
        throw WorldError.STALE_VIEW.exception(
            "A loop over %s was left open by an earlier run of its system. Close it, and open one in each run."
                .formatted(plan.spec()));
      } else if (confined) {
        scope.checkConfined();
      }
      visited = false;
      if (advance()) {
        return true;
      }
      stop();
    }
    return false;
  }

  /** Moves to the next match, but does not end the iteration if there is none. */
  boolean advance() {
    scope.check();
    TableChunk current = chunk;
    if (current != null) {
      row = selection.nextMatch(current, row + 1, end);
    }
    while (current == null || row == end) {
      if (++step >= selection.stepCount()) {
        chunk = null;
        return false;
      }
      current = selection.chunkAt(step);
      chunk = current;
      end = selection.endOf(step);
      views.binder().enter(current);
      row = selection.nextMatch(current, selection.startOf(step), end);
    }
    views.binder().moveTo(row);
    return true;
  }

  void forEach(Consumer<? super R> action) {
    while (advance()) {
      R current = rowFor(Consumer.class, action);
      RowPointer pointer = views.binder().pointer();
      // Mostly the rest of the chunk matches too, and only the row's number changes.
      boolean plain =
          reusing && !views.binder().hasSparse() && !selection.testsRows(requireNonNull(chunk));
      int last = plain ? end - 1 : row;
      action.accept(current);
      while (row < last) {
        scope.check();
        pointer.setRow(++row);
        action.accept(current);
      }
    }
  }

  void forEachChunk(Consumer<? super Chunk> action) {
    row = 0;
    for (step = 0; step < selection.chunkCount(); step++) {
      scope.check();
      columns = selection.chunkAt(step);
      if (!reusing) {
        chooseViews(ViewReuse.allows(Consumer.class, action, columns.size()));
      }
      views.binder().enterColumns(columns);
      action.accept(views.chunk());
    }
    step = selection.stepCount();
  }

  /** Returns the current match for one call of an action, in views that it is free to keep. */
  <T> R rowFor(Class<? super T> type, T action) {
    if (!reusing && chooseViews(ViewReuse.allows(type, action, 1))) {
      views.binder().enter(requireNonNull(chunk));
      views.binder().moveTo(row);
    }
    return views.row();
  }

  void countAsVisited() {
    visited = true;
  }

  @Override
  public R get() {
    var _ = views.binder().pointer().chunk();
    visited = true;
    return views.row();
  }

  @Override
  public long entity() {
    long entity = views.binder().pointer().entity();
    visited = true;
    return entity;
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
    // Another thread's loop only reads, and is left alone.
    if (plan.terms().written.length > 0) {
      plan.markWritten(stamp);
      if (columns != null) {
        views.binder().enterColumns(columns);
      }
    }
  }

  @Override
  public boolean writes(StoredType type) {
    for (StoredType written : plan.terms().written) {
      if (written.equals(type)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean onlyReadsElsewhere() {
    return plan.terms().written.length == 0 && !isOfThisThread();
  }

  @Override
  public void stop() {
    if (stepping) {
      stepping = false;
      columns = null;
      views.binder().release();
      if (run == plan.runs()) {
        plan.reached(progress());
      }
      visited = false;
      query.leave(this);
    }
  }

  /** Takes the reused views or new ones, and returns whether that ended the earlier ones. */
  @SuppressWarnings("ReferenceEquality")
  private boolean chooseViews(boolean reuse) {
    reusing = reuse;
    if (reuse && views == reusedViews) {
      return false;
    }
    views.binder().release();
    views = reuse ? reusedViews : newViews();
    return true;
  }

  /** Nothing closes a loop that a system leaves open, so its views end with the run. */
  private RowViews<R> newViews() {
    return new RowViews<>(plan, rowType, scope, !(scope instanceof QueryScope));
  }

  private long progress() {
    if (step < 0) {
      return 0;
    }
    return step >= selection.stepCount()
        ? Selection.END
        : Selection.progress(step, visited ? row + 1 : row);
  }
}
