package dev.gatun.internal.query;

import dev.gatun.error.WorldError;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.memory.Lease;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Query}. A world's query runs its plan from the start of a loop
 * until no loop is open, so loops that nest or that overlap on several threads share a run. A
 * system's query finds it running, as the schedule begins it before the system.
 */
public final class CachedQuery<R> implements Query<R> {
  private final QueryPlan plan;
  private final RowType<R> rowType;
  private final EntityStore store;
  private final AccessScope scope;
  private final @Nullable QueryScope direct;
  private final boolean writes;

  /** Whether the caller of {@link #rows} may use the loop, or its views, after closing it. */
  private final boolean callerKeeps;

  /** Guarded by the plan's monitor in a world's query, and confined to its worker in a system's. */
  private final ArrayDeque<RowWalker<R>> idle = new ArrayDeque<>();

  private int depth;
  private boolean chunkwise;

  private CachedQuery(QueryPlan plan, RowType<R> rowType, AccessScope scope, boolean callerKeeps) {
    this.plan = plan;
    this.callerKeeps = callerKeeps;
    this.rowType = rowType;
    this.store = plan.store();
    this.scope = scope;
    this.direct = scope instanceof QueryScope own ? own : null;
    this.writes = plan.terms().written.length > 0;
    plan.expectLoops();
  }

  /** Returns a query for direct calls. */
  public static <R> CachedQuery<R> direct(
      EntityStore store, EventQueues events, RowType<R> rowType) {
    QueryPlan plan = new QueryPlan(store, events, rowType.spec());
    return new CachedQuery<>(plan, rowType, new QueryScope(store), true);
  }

  /**
   * Returns a query for one thread of a system. The threads of a system share the plan.
   *
   * @param outlivesLoops whether the system's bytecode may use a loop or its views once it is
   *     closed
   */
  public static <R> CachedQuery<R> inSystem(
      QueryPlan plan, RowType<R> rowType, AccessScope scope, boolean outlivesLoops) {
    return new CachedQuery<>(plan, rowType, scope, outlivesLoops);
  }

  /** Returns the plan of one of the store's queries, and refuses any other. */
  public static QueryPlan planOf(Query<?> query, EntityStore store) {
    CachedQuery<?> cached = of(query, store);
    cached.scope.check();
    return cached.plan;
  }

  /** Returns one of the store's queries, whether or not it may be used now. */
  public static CachedQuery<?> of(Query<?> query, EntityStore store) {
    if (query instanceof CachedQuery<?> cached && cached.store.equals(store)) {
      return cached;
    }
    throw WorldError.OTHER_WORLD.exception(
        "The query %s belongs to another world. Use one from this world.".formatted(query.spec()));
  }

  public QueryPlan plan() {
    return plan;
  }

  @Override
  public QuerySpec spec() {
    return plan.spec();
  }

  @Override
  public void forEach(Consumer<? super R> action) {
    try (RowWalker<R> rows = open(true)) {
      rows.forEach(action);
    }
  }

  @Override
  public boolean forEachWhile(Predicate<? super R> action) {
    try (RowWalker<R> rows = open(true)) {
      while (rows.advance()) {
        if (!action.test(rows.rowFor(Predicate.class, action))) {
          rows.countAsVisited();
          return false;
        }
      }
      return true;
    }
  }

  @Override
  public void forEachPair(BiConsumer<? super R, ? super R> action) {
    try (RowWalker<R> first = open(true);
        RowWalker<R> second = open(true)) {
      try {
        while (first.advance()) {
          second.startAfter(first);
          while (second.advance()) {
            action.accept(
                first.rowFor(BiConsumer.class, action), second.rowFor(BiConsumer.class, action));
          }
        }
      } finally {
        // A row has been in all of its pairs only once it has been the first of them.
        second.rewind();
      }
    }
  }

  @Override
  public void forEachChunk(Consumer<? super Chunk> action) {
    if (!chunkwise) {
      plan.checkChunkwise();
      chunkwise = true;
    }
    try (RowWalker<R> rows = open(true)) {
      rows.forEachChunk(action);
    }
  }

  @Override
  public RowWalker<R> rows() {
    return open(!callerKeeps);
  }

  @Override
  public int count() {
    if (direct == null) {
      ask();
      return plan.count();
    }
    long seen = store.guard().beginRead();
    try {
      synchronized (plan) {
        return plan.count();
      }
    } finally {
      store.guard().endRead(seen);
    }
  }

  @Override
  public boolean contains(long entity) {
    if (direct == null) {
      ask();
      return plan.contains(entity);
    }
    long seen = store.guard().beginRead();
    try {
      if (!plan.watchesChanges()) {
        return plan.contains(entity);
      }
      synchronized (plan) {
        return plan.contains(entity);
      }
    } finally {
      store.guard().endRead(seen);
    }
  }

  @Override
  public R single() {
    if (direct == null) {
      return viewsOf(onlyMatch());
    }
    return store
        .guard()
        .read(() -> {
          synchronized (plan) {
            return viewsOf(onlyMatch());
          }
        });
  }

  @Override
  public R get(long entity) {
    R row = viewsIfMatch(entity);
    if (row == null) {
      throw store.isAlive(entity)
          ? WorldError.MISSING_COMPONENT.exception(explain(entity) + " Use find if that may be so.")
          : store.dead(entity);
    }
    return row;
  }

  @Override
  public Optional<R> find(long entity) {
    return Optional.ofNullable(viewsIfMatch(entity));
  }

  @Override
  public String explain(long entity) {
    if (direct == null) {
      scope.check();
      return "The query " + plan.explain(entity);
    }
    return store
        .guard()
        .read(() -> {
          synchronized (plan) {
            return "The query " + plan.explain(entity);
          }
        });
  }

  @Override
  public Lease lease(Lease.Reader reader) {
    scope.check();
    StoredType[] accessed = plan.terms().accessed;
    int[] ids = new int[accessed.length];
    for (int i = 0; i < ids.length; i++) {
      if (accessed[i].sparse() != null) {
        plan.checkChunkwise();
      }
      if (direct != null && store.guard().isWriting(accessed[i])) {
        throw WorldError.CHANGE_DURING_ITERATION.exception(
            "An open loop writes %s, so a lease could not keep it unchanged. Take the lease after that loop."
                .formatted(accessed[i]));
      }
      ids[i] = accessed[i].id();
    }
    if (direct != null) {
      store.endWrites();
    }
    return store.leases().take(ids, reader);
  }

  void recycle(RowWalker<R> walker) {
    if (direct != null) {
      synchronized (plan) {
        idle.add(walker);
      }
    } else if (walker.isConfined() && scope.isConfined()) {
      idle.add(walker);
    }
  }

  void leave(RowWalker<R> walker) {
    if (direct == null) {
      return;
    }
    try {
      store.guard().loopStopped(walker);
      synchronized (plan) {
        if (writes && direct.wasObserved()) {
          plan.markWritten(direct.stamp());
        }
        if (--depth == 0 && store.guard().isClosed()) {
          plan.abandon();
        } else if (depth == 0) {
          plan.end();
        }
      }
    } finally {
      store.endIteration();
    }
  }

  /** Starts a loop, with a walker that later loops may use again if it is {@code pooled}. */
  private RowWalker<R> open(boolean pooled) {
    checkUse();
    if (direct != null) {
      return openLoop(direct, pooled);
    }
    // In a parallel loop each use has a walker of its own.
    boolean confined = scope.isConfined();
    RowWalker<R> walker =
        pooled && confined && !idle.isEmpty() ? idle.removeLast() : newWalker(pooled);
    walker.start(confined);
    return walker;
  }

  /** The iteration begins first, so that no change can start while the chunks are selected. */
  private RowWalker<R> openLoop(QueryScope own, boolean pooled) {
    RowWalker<R> walker;
    store.beginIteration();
    try {
      own.check();
      synchronized (plan) {
        walker = pooled ? idle.pollLast() : null;
        walker = walker != null && walker.isOfThisThread() ? walker : newWalker(pooled);
        if (depth == 0) {
          plan.begin(own.begin(plan.watchesChanges()));
        }
        depth++;
      }
    } catch (RuntimeException | Error e) {
      store.endIteration();
      throw e;
    }
    walker.start(false);
    store.guard().loopOpened(walker);
    return walker;
  }

  private RowWalker<R> newWalker(boolean pooled) {
    return new RowWalker<>(this, plan, rowType, scope, pooled);
  }

  /** Blocks of a parallel loop that wrote through one query could meet in a row. */
  private void checkUse() {
    if (writes) {
      scope.checkConfined();
    } else {
      scope.check();
    }
  }

  private void ask() {
    scope.check();
    plan.asked();
  }

  private long onlyMatch() {
    int count = count();
    if (count != 1) {
      throw WorldError.NOT_SINGLE.exception(
          "The query %s has %s matches, and one is needed. Narrow it, or use forEach."
              .formatted(spec(), count));
    }
    TableChunk chunk = plan.chunk(0);
    return chunk.entity(plan.nextMatch(chunk, 0, chunk.size()));
  }

  private @Nullable R viewsIfMatch(long entity) {
    if (direct == null) {
      return contains(entity) ? viewsOf(entity) : null;
    }
    long seen = store.guard().beginRead();
    try {
      return contains(entity) ? viewsOf(entity) : null;
    } finally {
      store.guard().endRead(seen);
    }
  }

  private R viewsOf(long entity) {
    checkUse();
    long location = store.locate(entity);
    TableChunk chunk = store.index().chunk(location);
    if (direct != null) {
      for (StoredType type : plan.terms().written) {
        store.awaitWrite(type);
      }
      plan.markWritten(chunk, store.stamp());
    }
    RowViews<R> views = new RowViews<>(plan, rowType, direct != null ? store : scope, true);
    views.binder().enter(chunk);
    views.binder().moveTo(EntityIndex.row(location));
    return views.row();
  }
}
