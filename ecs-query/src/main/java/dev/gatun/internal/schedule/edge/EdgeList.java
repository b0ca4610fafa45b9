package dev.gatun.internal.schedule.edge;

import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.internal.query.QueryPlan;
import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.schedule.model.EndField;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * The edges that a query selects, in the order of their rows, and the row of each of their ends.
 */
final class EdgeList {
  /** In place of the row of an end that is not alive. */
  static final int DEAD = -1;

  final RowNumbers edgeRows = new RowNumbers();
  final RowNumbers endRows = new RowNumbers();

  /** For each edge, its number in {@link #edgeRows}. */
  int[] own = {};

  /** For each end and edge, a number in {@link #endRows}. */
  final int[][] ends;

  private final EntityStore store;
  private final QueryPlan query;
  private final EdgeShape shape;
  private final Versions edgeVersions;
  private final Versions endVersions = new Versions(endRows);

  /** For each end and chunk number, the number of the chunk's first row, or -1. */
  private final int[][] firsts;

  /** For each chunk of {@link #endRows}, a bit for each end that is in it. */
  private int[] users = new int[16];

  private long[] deadIds = {};
  private int deadCount;
  private int count;
  private int skipped;
  private long restores;
  private boolean changed;

  EdgeList(EntityStore store, QueryPlan query, EdgeShape shape) {
    this.store = store;
    this.query = query;
    this.shape = shape;
    this.ends = new int[shape.endCount()][0];
    this.firsts = new int[shape.endCount()][0];
    this.edgeVersions =
        new Versions(
            edgeRows,
            Stream.of(shape.holders)
                .filter(type -> type.sparse() == null)
                .distinct()
                .toArray(StoredType[]::new));
  }

  /** Returns the number of edges, the skipped ones included. */
  int count() {
    return count;
  }

  int skipped() {
    return skipped;
  }

  /** Returns a bit for each end that some live edge has in this chunk of {@link #endRows}. */
  int users(int place) {
    return users[place];
  }

  /**
   * Catches up with the world, and returns whether any number differs from before.
   *
   * @throws GatunException if an end lacks a component, after which all counts as changed
   */
  boolean update() {
    if (isCurrent()) {
      return false;
    }
    edgeVersions.forget();
    listEdges();
    findEnds();
    checkComponents();
    edgeVersions.remember();
    endVersions.remember();
    restores = store.restores();
    boolean result = changed;
    changed = false;
    return result;
  }

  /** Returns the error for an end that lacks a component. */
  GatunException missing(long edge, long entity, Port port) {
    return WorldError.MISSING_COMPONENT.exception(
        "%s of entity %s is entity %s, which has no %s; it has %s. Add it, or take an Optional view."
            .formatted(
                shape.fields[port.end()],
                Entities.format(edge),
                Entities.format(entity),
                port.type(),
                store.typesOf(entity)));
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isCurrent() {
    boolean current =
        !query.testsRows()
            && restores == store.restores()
            && query.chunkCount() == edgeRows.chunkCount();
    for (int i = 0; current && i < edgeRows.chunkCount(); i++) {
      current = query.chunk(i) == edgeRows.chunk(i);
    }
    // An id that was made up, or kept across a restore, may yet be given out.
    for (int i = 0; current && i < deadCount; i++) {
      current = !store.isAlive(deadIds[i]);
    }
    return current && edgeVersions.hold() && endVersions.hold();
  }

  private void listEdges() {
    edgeRows.clear();
    int bound = 0;
    for (int i = 0; i < query.chunkCount(); i++) {
      var _ = edgeRows.add(query.chunk(i));
      bound += query.chunk(i).size();
    }
    if (own.length < bound) {
      own = new int[bound + bound / 8];
      Arrays.setAll(ends, _ -> new int[own.length]);
      changed = true;
    }
    int listed = 0;
    for (int i = 0; i < query.chunkCount(); i++) {
      TableChunk chunk = query.chunk(i);
      int size = chunk.size();
      for (int row = query.nextMatch(chunk, 0, size); row < size; ) {
        int end = query.endOfMatches(chunk, row, size);
        changed |= countUp(own, listed, edgeRows.first(i) + row, end - row);
        listed += end - row;
        row = query.nextMatch(chunk, end, size);
      }
    }
    changed |= listed != count;
    count = listed;
  }

  /** Returns whether the array held anything else. */
  private static boolean countUp(int[] array, int at, int first, int length) {
    int difference = 0;
    for (int i = 0; i < length; i++) {
      difference |= array[at + i] ^ (first + i);
      array[at + i] = first + i;
    }
    return difference != 0;
  }

  private void findEnds() {
    forgetChunks();
    deadCount = 0;
    for (int from = 0; from < count; ) {
      int place = edgeRows.placeOf(own[from]);
      int found = Arrays.binarySearch(own, from, count, edgeRows.first(place + 1));
      int to = found < 0 ? -found - 1 : found;
      for (int end = 0; end < ends.length; end++) {
        findEnds(end, edgeRows.chunk(place), edgeRows.first(place), from, to);
      }
      from = to;
    }
    skipped = 0;
    if (deadCount > 0) {
      countSkipped();
    }
  }

  private void forgetChunks() {
    int limit = store.chunks().numberLimit();
    for (int end = 0; end < firsts.length; end++) {
      if (firsts[end].length < limit) {
        firsts[end] = new int[limit];
        Arrays.fill(firsts[end], -1);
      }
      for (int i = 0; i < endRows.chunkCount(); i++) {
        firsts[end][endRows.chunk(i).number()] = -1;
      }
    }
    endRows.clear();
  }

  private void findEnds(int end, TableChunk chunk, int firstRow, int from, int to) {
    if (end == shape.fields.length) {
      locate(end, chunk.memory(), 0, Long.BYTES, firstRow, from, to);
      return;
    }
    EndField field = shape.fields[end];
    StoredType holder = shape.holders[end];
    boolean split = holder.type().storage() == Storage.SPLIT;
    int column = split ? field.index() : 0;
    int stride = holder.group().stride(column);
    long withinCell = (split ? 0 : field.field().offset()) + (long) field.element() * Long.BYTES;
    SparseSet sparse = holder.sparse();
    if (sparse == null) {
      long start = chunk.offsets()[EntityTable.of(chunk).firstColumnOf(holder) + column];
      locate(end, chunk.memory(), start + withinCell, stride, firstRow, from, to);
      return;
    }
    long start = sparse.offsets()[SparseSet.FIRST_COLUMN] + withinCell;
    for (int edge = from; edge < to; edge++) {
      int row = sparse.rowOf(chunk.entity(own[edge] - firstRow));
      locate(end, sparse.memory(), start, stride, own[edge] - row, edge, edge + 1);
    }
  }

  /** Looks up a column of ids. The loop does nothing else, so that its cache misses overlap. */
  private void locate(
      int end, MemorySegment ids, long start, int stride, int firstRow, int from, int to) {
    EntityIndex index = store.index();
    int[] edges = own;
    int[] rows = ends[end];
    int[] known = firsts[end];
    int difference = 0;
    for (int edge = from; edge < to; edge++) {
      long id = Segments.getLong(ids, start + (long) (edges[edge] - firstRow) * stride);
      long location = index.locate(id);
      int row = DEAD;
      if (location == EntityIndex.NOWHERE) {
        noteDead(id);
      } else {
        int first = known[EntityIndex.chunkNumber(location)];
        row = (first < 0 ? enter(end, index.chunk(location)) : first) + EntityIndex.row(location);
      }
      difference |= rows[edge] ^ row;
      rows[edge] = row;
    }
    changed |= difference != 0;
  }

  private void noteDead(long id) {
    if (deadCount == deadIds.length) {
      deadIds = Arrays.copyOf(deadIds, 2 * deadCount + 16);
    }
    deadIds[deadCount++] = id;
  }

  /** Notes that an end is in a chunk, and returns the number of the chunk's first row. */
  private int enter(int end, TableChunk chunk) {
    int first = -1;
    for (int[] ofEnd : firsts) {
      first = Math.max(first, ofEnd[chunk.number()]);
    }
    if (first < 0) {
      int place = endRows.add(chunk);
      users = place < users.length ? users : Arrays.copyOf(users, 2 * place);
      users[place] = 0;
      first = endRows.first(place);
    }
    users[endRows.placeOf(first)] |= 1 << end;
    firsts[end][chunk.number()] = first;
    return first;
  }

  /** The live ends of a skipped edge are neither checked nor marked as written. */
  private void countSkipped() {
    Arrays.fill(users, 0);
    for (int edge = 0; edge < count; edge++) {
      if (isSkipped(edge)) {
        skipped++;
      } else {
        for (int end = 0; end < ends.length; end++) {
          users[endRows.placeOf(ends[end][edge])] |= 1 << end;
        }
      }
    }
  }

  boolean isSkipped(int edge) {
    int all = 0;
    for (int[] rows : ends) {
      all |= rows[edge];
    }
    return all < 0;
  }

  private void checkComponents() {
    for (Port port : shape.ports) {
      if (port.isOfEdge() || port.optional() || port.type().sparse() != null) {
        continue;
      }
      for (int place = 0; place < endRows.chunkCount(); place++) {
        if ((users[place] & 1 << port.end()) != 0
            && !EntityTable.of(endRows.chunk(place)).has(port.type())) {
          throw missingIn(place, port);
        }
      }
    }
  }

  private GatunException missingIn(int place, Port port) {
    int[] rows = ends[port.end()];
    int edge = 0;
    while (isSkipped(edge) || endRows.placeOf(rows[edge]) != place) {
      edge++;
    }
    return missing(edgeRows.entity(own[edge]), endRows.entity(rows[edge]), port);
  }
}
