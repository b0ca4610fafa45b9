package dev.gatun.spatial.grid;

import dev.gatun.component.ComponentType;
import dev.gatun.error.GatunException;
import dev.gatun.internal.addon.Engine;
import dev.gatun.query.Query;
import dev.gatun.spatial.error.GridError;
import dev.gatun.system.Parallel;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Owns one grid's memory, and refuses uses that come at the wrong time. */
final class GridState implements AutoCloseable {
  private enum Status {
    UNBUILT("has not been built yet. Call rebuild() first, in a system that runs before this one"),
    BUILDING(
        "is being rebuilt. The system that rebuilds it must write it: take the grid itself as a"
            + " resource, without @ReadOnly, and not a record around it"),
    READY("is ready"),
    OUTDATED(
        "was built from a state that a restore or a load has replaced. Call rebuild() before you"
            + " search or refresh it"),
    CLOSED("is closed, or its world is. Use it only before close()");

    private final String description;

    Status(String description) {
      this.description = description;
    }
  }

  private final AtomicReference<Status> status = new AtomicReference<>(Status.UNBUILT);
  private final String name;
  private final CellIndex index;
  private final CellSort sort;
  private final Engine engine;
  private final List<ComponentType<?>> components;

  /** What it was built from, so that a grid of what never moves outlasts a restore. */
  private @Nullable Query<?> source;

  private long sourceVersion;
  private int skipped;

  GridState(GridSpec spec, Engine engine, String name) {
    this.name = name;
    this.engine = engine;
    this.index = new CellIndex(spec, engine.budget(), "the grid " + name);
    this.sort = new CellSort(index, engine.budget(), "the grid " + name);
    this.components = List.copyOf(spec.components());
    index.ownedBy(this);
  }

  int size() {
    return index.size();
  }

  int skipped() {
    return skipped;
  }

  CellIndex index() {
    return index;
  }

  boolean isReady() {
    return status.get() == Status.READY;
  }

  CellIndex ready() {
    Status now = status.get();
    if (now != Status.READY) {
      throw notReady(now);
    }
    return index;
  }

  void rebuild(Query<?> query, Parallel parallel) {
    Status after = claim();
    int version = index.version();
    try {
      engine.check(query);
      skipped = sort.rebuild(query, parallel);
      source = query;
      sourceVersion = engine.introspection().version(query, components);
      after = Status.READY;
    } catch (RuntimeException | Error e) {
      // The caller's Parallel may fail with the entries half sorted.
      if (index.version() != version) {
        empty();
        after = Status.UNBUILT;
      }
      throw e;
    } finally {
      status.set(after);
    }
  }

  void refresh(Query<?> query, Parallel parallel) {
    Status before = claim();
    try {
      if (before != Status.READY) {
        throw notReady(before);
      }
      engine.check(query);
      sort.refresh(query, parallel);
      source = null;
    } finally {
      status.set(before);
    }
  }

  /** Drops the entries, unless a rebuild would give the same. */
  void worldRestored() {
    boolean unchanged =
        isReady()
            && source != null
            && sourceVersion == engine.introspection().version(source, components);
    if (!unchanged && status.compareAndSet(Status.READY, Status.OUTDATED)) {
      empty();
    }
  }

  @Override
  public void close() {
    if (status.get() != Status.CLOSED) {
      var _ = claim();
      status.set(Status.CLOSED);
      empty();
      index.close();
      sort.close();
    }
  }

  private void empty() {
    skipped = 0;
    source = null;
    index.discard();
  }

  /** Takes the grid for the calling thread, and returns the status that it was in. */
  private Status claim() {
    Status before = status.get();
    if (before == Status.CLOSED) {
      throw notReady(before);
    }
    if (before == Status.BUILDING || !status.compareAndSet(before, Status.BUILDING)) {
      throw notReady(Status.BUILDING);
    }
    return before;
  }

  private GatunException notReady(Status now) {
    return GridError.GRID_NOT_READY.exception("The grid %s %s.".formatted(name, now.description));
  }
}
