package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.schedule.model.Access;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import org.jspecify.annotations.Nullable;

/**
 * The edges of one system, in groups that are kept for as long as the world lets them be.
 *
 * <p>One thread calls {@link #begin} and {@link #store}. Between them any number may run the
 * batches of one group, each through an {@link EdgeLoop} of its own. The serial group comes after
 * that.
 */
public final class EdgePlan implements AutoCloseable {
  /** Sorting takes time for each entity beside an end, so it needs an edge for so many of them. */
  private static final int ROWS_PER_SORTED_EDGE = 16;

  /** Sorting pays only for groups that last, so it waits until they are used so many times. */
  private static final int RUNS_BEFORE_SORTING = 3;

  final EntityStore store;
  final QueryPlan query;
  final EdgeShape shape;
  final EdgeList edges;
  final GatherBuffer gatherBuffer;
  private final Groups groups;
  private final ParallelChunks parallel;
  private final ParallelChunks.Task loadingEdges = (_, place) -> loadEdges(place);
  private final ParallelChunks.Task storingEdges;
  private final ParallelChunks.Task loadingEnds;
  private final ParallelChunks.Task storingEnds;
  private int runsOfGroups;
  private boolean placed;
  private boolean gathered;

  public EdgePlan(EntityStore store, QueryPlan query, Access access, ParallelChunks parallel) {
    this.store = store;
    this.query = query;
    this.parallel = parallel;
    this.shape = new EdgeShape(access, query.spec(), store.types());
    this.edges = new EdgeList(store, query, shape, parallel);
    this.groups = new Groups(edges, shape);
    this.gatherBuffer =
        new GatherBuffer(
            shape, edges, groups, store.budget(), access.definition().name, parallel.threads());
    this.storingEdges = (_, place) -> gatherBuffer.storeEdges(place);
    this.loadingEnds = (_, place) -> gatherBuffer.ends.mirror(gatherBuffer.memory(), place, true);
    this.storingEnds = (_, place) -> gatherBuffer.ends.mirror(gatherBuffer.memory(), place, false);
  }

  public Groups groups() {
    return groups;
  }

  /** Returns how many edges of the last run had a dead end. */
  public int skipped() {
    return edges.skipped();
  }

  /** Returns why the system can never run on lanes, as a clause, or null. */
  public @Nullable String obstacle() {
    return shape.whyNotGathered;
  }

  /** Returns why most edges of the last run kept off the system's kernel, as a clause, or null. */
  public @Nullable String whyNotGathered() {
    if (shape.whyNotGathered != null || groups.size(Groups.SERIAL) <= groups.grouped()) {
      return shape.whyNotGathered;
    }
    return groups.count() < Groups.LIMIT
        ? "most of its edges have two ends on one entity; to use lanes, give those a system of their own"
        : "most of its edges meet at a few entities that it writes; to use lanes, write those in a system of their own, or use a Sum";
  }

  /**
   * Groups and gathers the edges that the query has selected, and counts what they write as
   * written. Throws if an end lacks a component, or if there is no memory.
   */
  public void begin(long stamp) {
    boolean changed = edges.update();
    // A run that failed here may have left half a plan.
    if (changed || !placed) {
      placed = false;
      runsOfGroups = 0;
      groups.build();
      gathered = shape.whyNotGathered == null && groups.grouped() > 0;
    }
    if (runsOfGroups < RUNS_BEFORE_SORTING
        && ++runsOfGroups == RUNS_BEFORE_SORTING
        && !shape.ordered
        && (long) groups.grouped() * ROWS_PER_SORTED_EDGE > edges.rowsBesideEnds()
        && groups.sort()) {
      placed = false;
    }
    if (!placed) {
      gatherBuffer.forget();
    }
    if (!gathered) {
      gatherBuffer.layOutEntities(shape.usesEntity);
    }
    if ((gathered && !gatherBuffer.layOutEdges()) || !placed) {
      parallel.forEach(edges.edgeRows, loadingEdges);
    }
    placed = true;
    if (gathered) {
      gatherBuffer.keep();
      gatherBuffer.layOutEnds();
    }
    if (gathered && gatherBuffer.ends.isMirrored()) {
      parallel.forEach(edges.endRows, loadingEnds);
    }
    for (Port port : shape.ports) {
      if (port.writes() && !port.isOfEdge() && groups.size() > 0) {
        markWritten(port, stamp);
      }
    }
  }

  /** Puts what the groups before the serial one wrote into the world, also if one failed. */
  public void store() {
    if (gathered && gatherBuffer.ends.isMirrored()) {
      parallel.forEach(edges.endRows, storingEnds);
    }
    if (gathered && gatherBuffer.writesEdges()) {
      parallel.forEach(edges.edgeRows, storingEdges);
    }
  }

  @Override
  public void close() {
    gatherBuffer.close();
  }

  boolean isGathered(int batch) {
    return gathered && batch < groups.firstBatch(Groups.SERIAL);
  }

  private void loadEdges(int place) {
    if (!placed) {
      int first = edges.edgeRows.first(place);
      groups.place(first, first + edges.edgeRows.chunk(place).size(), gathered);
    }
    if (gathered) {
      gatherBuffer.loadEdges(place);
    }
  }

  private void markWritten(Port port, long stamp) {
    SparseSet sparse = port.type().sparse();
    if (sparse != null) {
      sparse.markWritten(stamp);
      return;
    }
    store.awaitWrite(port.type());
    for (int place = 0; place < edges.endRows.chunkCount(); place++) {
      TableChunk chunk = edges.endRows.chunk(place);
      int group = chunk.table().placeOf(port.type().id());
      if (group >= 0 && (edges.users(place) & 1 << port.end()) != 0) {
        chunk.markWritten(group, stamp);
      }
    }
  }
}
