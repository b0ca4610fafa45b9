package dev.gatun.internal.query;

import dev.gatun.error.WorldError;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.internal.value.Permit;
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
 * The one implementation of {@link Query}. A world's query runs its plan for each outermost
 * iteration. A system's query finds it running, as the schedule begins it before the system.
 */
public final class CachedQuery<R> implements Query<R> {
  private final QueryPlan plan;
  private final RowType<R> rowType;
  private final EntityStore store;
  private final Permit permit;
  private final boolean direct;
  private final ArrayDeque<RowWalker<R>> idle = new ArrayDeque<>(2);
  private boolean chunkwise;
  private int depth;
  private long runStamp;
  private long clockAtStart;

  private CachedQuery(QueryPlan plan, RowType<R> rowType, @Nullable Permit systemPermit) {
    this.plan = plan;
    this.rowType = rowType;
    this.store = plan.store();
    this.direct = systemPermit == null;
    this.permit = systemPermit == null ? new DirectPermit() : systemPermit;
  }

  /** Returns a query for direct calls. */
  public static <R> CachedQuery<R> direct(
      EntityStore store, EventQueues events, RowType<R> rowType) {
    return new CachedQuery<>(new QueryPlan(store, events, rowType.spec()), rowType, null);
  }

  /** Returns a query for one thread of a system. The threads of a system share the plan. */
  public static <R> CachedQuery<R> inSystem(QueryPlan plan, RowType<R> rowType, Permit permit) {
    return new CachedQuery<>(plan, rowType, permit);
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
    try (RowWalker<R> rows = rows()) {
      while (rows.advance()) {
        action.accept(rows.get());
      }
    }
  }

  @Override
  public boolean forEachWhile(Predicate<? super R> action) {
    try (RowWalker<R> rows = rows()) {
      while (rows.advance()) {
        if (!action.test(rows.get())) {
          return false;
        }
      }
      return true;
    }
  }

  @Override
  public void forEachPair(BiConsumer<? super R, ? super R> action) {
    try (RowWalker<R> first = rows();
        RowWalker<R> second = rows()) {
      while (first.advance()) {
        second.startAfter(first);
        while (second.advance()) {
          action.accept(first.get(), second.get());
        }
      }
    }
  }

  @Override
  public void forEachChunk(Consumer<? super Chunk> action) {
    if (!chunkwise) {
      plan.checkChunkwise();
      chunkwise = true;
    }
    try (RowWalker<R> rows = rows()) {
      rows.forEachChunk(action);
    }
  }

  @Override
  public RowWalker<R> rows() {
    permit.check();
    RowWalker<R> walker = idle.poll();
    if (walker == null) {
      walker = new RowWalker<>(this, plan, new RowViews<>(plan, rowType, permit));
    }
    if (direct && depth == 0) {
      runStamp = plan.watchesChanges() ? store.takeStamps(1) : store.stamp();
      clockAtStart = store.stamp();
      plan.begin(runStamp);
      store.beginIteration();
    }
    if (direct) {
      store.guard().loopOpened(walker);
    }
    depth++;
    walker.start();
    return walker;
  }

  @Override
  public int count() {
    permit.check();
    return plan.count();
  }

  @Override
  public boolean contains(long entity) {
    permit.check();
    return plan.contains(entity);
  }

  @Override
  public R single() {
    int count = count();
    if (count != 1) {
      throw WorldError.NOT_SINGLE.exception(
          "The query %s has %s matches, and one is needed. Narrow it, or use forEach."
              .formatted(spec(), count));
    }
    TableChunk chunk = plan.chunk(0);
    return open(chunk.entity(plan.nextMatch(chunk, 0, chunk.size())));
  }

  @Override
  public R get(long entity) {
    if (!contains(entity)) {
      throw store.isAlive(entity)
          ? WorldError.MISSING_COMPONENT.exception(explain(entity) + " Use find if that may be so.")
          : store.dead(entity);
    }
    return open(entity);
  }

  @Override
  public Optional<R> find(long entity) {
    return contains(entity) ? Optional.of(open(entity)) : Optional.empty();
  }

  @Override
  public String explain(long entity) {
    permit.check();
    return "The query " + plan.explain(entity);
  }

  @Override
  public Lease lease(Lease.Reader reader) {
    permit.check();
    StoredType[] accessed = plan.terms().accessed;
    int[] ids = new int[accessed.length];
    for (int i = 0; i < ids.length; i++) {
      if (accessed[i].sparse() != null) {
        plan.checkChunkwise();
      }
      ids[i] = accessed[i].id();
    }
    if (direct) {
      store.endViews();
    }
    return store.leases().take(ids, reader);
  }

  void checkPermit() {
    permit.check();
  }

  void recycle(RowWalker<R> walker) {
    idle.push(walker);
  }

  void leave(RowWalker<R> walker) {
    if (direct) {
      store.guard().loopStopped(walker);
    }
    if (--depth == 0 && direct) {
      plan.end();
      store.endIteration();
    }
  }

  private R open(long entity) {
    long location = store.locate(entity);
    TableChunk chunk = store.index().chunk(location);
    if (direct) {
      for (StoredType type : plan.terms().written) {
        store.leases().awaitWrite(type.id());
      }
      plan.markWritten(chunk, store.stamp());
    }
    RowViews<R> views = new RowViews<>(plan, rowType, direct ? store : permit);
    views.binder().enter(chunk);
    views.binder().moveTo(EntityIndex.row(location));
    return views.row();
  }

  /** Its views need no epoch, as they are released when their iteration ends. */
  private final class DirectPermit implements Permit {
    @Override
    public void check() {
      store.check();
    }

    @Override
    public long stamp() {
      return store.stamp() == clockAtStart ? runStamp : store.stamp();
    }

    @Override
    public void checkConfined() {
      store.checkConfined();
    }

    @Override
    public boolean isConfined() {
      return store.isConfined();
    }

    @Override
    public Lifetime lifetime(boolean writes) {
      return store.lifetime(writes);
    }
  }
}
