package dev.gatun.internal.relation;

import dev.gatun.error.WorldError;
import dev.gatun.internal.value.Permit;
import java.util.function.LongConsumer;

/** What the facades share: the right to read, and loops that notice a change under them. */
abstract class GraphReader {
  final EntityGraph graph;
  final Permit permit;

  GraphReader(EntityGraph graph, Permit permit) {
    this.graph = graph;
    this.permit = permit;
  }

  /** Checks that a structural change is allowed now. */
  final EntityGraph changing() {
    graph.store().guard().checkStructural();
    return graph;
  }

  /**
   * A direct loop locks the world's structure. Systems run at once, and must not touch the lock.
   */
  final void beginLoop() {
    if (permit.equals(graph.store())) {
      graph.store().beginIteration();
    }
  }

  final void endLoop() {
    if (permit.equals(graph.store())) {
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
