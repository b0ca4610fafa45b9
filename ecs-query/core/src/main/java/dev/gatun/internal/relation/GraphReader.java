package dev.gatun.internal.relation;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.value.AccessScope;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the facades share: the right to read, and loops that notice a change under them. */
abstract class GraphReader {
  final EntityGraph graph;
  final AccessScope scope;

  /** The guard of the world's own calls, and null in a system, which the schedule guards. */
  private final @Nullable Guard guard;

  GraphReader(EntityGraph graph, AccessScope scope) {
    this.graph = graph;
    this.scope = scope;
    this.guard = scope.equals(graph.store()) ? graph.store().guard() : null;
  }

  /** Checks that a structural change is allowed, and keeps other threads out until it is closed. */
  final Guard.Change change() {
    return graph.store().guard().structuralChange();
  }

  /** Checks the right to read, and returns what a {@code finally} passes to {@link #endRead}. */
  final long beginRead() {
    if (guard != null) {
      return guard.beginRead();
    }
    scope.check();
    return 0;
  }

  /** Throws if another thread's change has overlapped the read. */
  final void endRead(long seen) {
    if (guard != null) {
      guard.endRead(seen);
    }
  }

  /**
   * A direct loop locks the world's structure. Systems run at once, and must not touch the lock.
   */
  final void beginLoop() {
    if (guard != null) {
      graph.store().beginIteration();
    }
  }

  final void endLoop() {
    if (guard != null) {
      graph.store().endIteration();
    }
  }

  final void forEachOther(LinkTable table, long entity, Side side, LongConsumer action) {
    long version = table.version();
    beginLoop();
    try {
      for (int link = table.first(entity, side);
          link != LinkTable.NONE;
          link = table.next(link, side)) {
        action.accept(table.end(link, side.opposite()));
        checkUnchanged(table, version);
      }
    } finally {
      endLoop();
    }
  }

  /**
   * Only closing the world, or an exclusive system that has both it and a reader, gets this far.
   */
  final void checkUnchanged(LinkTable table, long version) {
    graph.store().guard().checkOpen();
    if (table.version() != version) {
      throw WorldError.CHANGE_DURING_ITERATION.exception(
          "The links of %s changed during a loop over them. Loop over a copy, or use commands."
              .formatted(table.relation().name()));
    }
  }
}
