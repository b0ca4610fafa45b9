package dev.gatun.spatial.grid;

import dev.gatun.error.GatunException;
import dev.gatun.memory.block.Budget;
import dev.gatun.query.Query;
import dev.gatun.spatial.error.GridError;
import dev.gatun.system.Parallel;
import java.util.concurrent.atomic.AtomicReference;

/** Owns one grid's memory, and refuses uses that come at the wrong time. */
final class GridState implements AutoCloseable {
  private enum Stage {
    UNBUILT("has not been built yet. Call rebuild() first, in a system that runs before this one"),
    BUILDING(
        "is being rebuilt. The system that rebuilds it must write it: take the grid itself as a"
            + " resource, without @ReadOnly, and not a record around it"),
    READY("is ready"),
    CLOSED("is closed, or its world is. Use it only before close()");

    private final String description;

    Stage(String description) {
      this.description = description;
    }
  }

  private final AtomicReference<Stage> stage = new AtomicReference<>(Stage.UNBUILT);
  private final String name;
  private final CellIndex index;
  private final CellSort sort;
  private int skipped;

  GridState(GridSpec spec, Budget budget, String name) {
    this.name = name;
    this.index = new CellIndex(spec, budget, "the grid " + name);
    this.sort = new CellSort(index, budget, "the grid " + name);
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
    return stage.get() == Stage.READY;
  }

  CellIndex ready() {
    Stage now = stage.get();
    if (now != Stage.READY) {
      throw notReady(now);
    }
    return index;
  }

  void rebuild(Query<?> query, Parallel parallel) {
    Stage after = claim();
    try {
      skipped = sort.rebuild(query, parallel);
      after = Stage.READY;
    } finally {
      stage.set(after);
    }
  }

  void refresh(Query<?> query, Parallel parallel) {
    Stage before = claim();
    try {
      if (before != Stage.READY) {
        throw notReady(before);
      }
      sort.refresh(query, parallel);
    } finally {
      stage.set(before);
    }
  }

  @Override
  public void close() {
    if (stage.get() != Stage.CLOSED) {
      var _ = claim();
      stage.set(Stage.CLOSED);
      skipped = 0;
      index.close();
      sort.close();
    }
  }

  /** Takes the grid for the calling thread, and returns the stage that it was in. */
  private Stage claim() {
    Stage before = stage.get();
    if (before == Stage.CLOSED) {
      throw notReady(before);
    }
    if (before == Stage.BUILDING || !stage.compareAndSet(before, Stage.BUILDING)) {
      throw notReady(Stage.BUILDING);
    }
    return before;
  }

  private GatunException notReady(Stage now) {
    return GridError.GRID_NOT_READY.exception("The grid %s %s.".formatted(name, now.description));
  }
}
