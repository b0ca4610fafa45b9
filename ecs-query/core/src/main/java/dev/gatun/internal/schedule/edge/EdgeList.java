package dev.gatun.internal.schedule.edge;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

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
import dev.gatun.memory.table.Directory;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the ends of each edge are. An edge goes by its number in {@link #edgeRows}, and those
 * numbers rise in the order of the query's rows.
 */
final class EdgeList {
  /** In place of the row of an end that is not alive. */
  private static final int DEAD = -1;

  /** In place of every end of a number that the query has not selected. */
  private static final int NO_EDGE = -2;

  private static final int BLOCK = 512;

  /** One thread's room for some ids, and for where they are. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Block(long[] ids, long[] addresses, int[] rows) {}

  final RowNumbers edgeRows = new RowNumbers();
  final RowNumbers endRows = new RowNumbers();

  /** For each end and edge, a number in {@link #endRows}, or less than zero. */
  final int[][] ends;

  private final EntityStore store;
  private final QueryPlan query;
  private final EdgeShape shape;
  private final ParallelChunks parallel;
  private final ChunkVersions edgeVersions;
  private final ChunkVersions endVersions = new ChunkVersions(endRows);
  private final ParallelChunks.Task finding = this::findEnds;

  /** For each end and chunk number, the number of the chunk's first row, once it is met. */
  private final long[][] firsts;

  private final @Nullable Block[] blocks;

  /** For each chunk number, its place in {@link #endRows}, or -1. */
  private int[] places = {};

  /** For each chunk of {@link #endRows}, a bit for each end that is in it. */
  private int[] users = new int[16];

  private int skipped;
  private long restores;

  // Any thread that finds ends may set these, and none clears them.
  private boolean changed;
  private boolean anyDead;
  private boolean awaitsSpawn;

  EdgeList(EntityStore store, QueryPlan query, EdgeShape shape, ParallelChunks parallel) {
    this.store = store;
    this.query = query;
    this.shape = shape;
    this.parallel = parallel;
    this.blocks = new Block[parallel.threads()];
    this.ends = new int[shape.endCount()][0];
    this.firsts = new long[shape.endCount()][0];
    this.edgeVersions = new ChunkVersions(edgeRows);
    for (int end = 0; end < shape.fields.length; end++) {
      StoredType holder = shape.holders[end];
      if (holder.sparse() == null) {
        edgeVersions.watch(holder, shape.onlyMarks(holder, shape.columnOf(end)));
      }
    }
  }

  /** Returns a bound on the numbers of the edges. */
  int limit() {
    return edgeRows.limit();
  }

  int skipped() {
    return skipped;
  }

  /** Returns a bit for each end that some live edge has in this chunk of {@link #endRows}. */
  int users(int place) {
    return users[place];
  }

  /** Returns how many entities share a chunk with the end of a live edge. */
  long rowsBesideEnds() {
    long rows = 0;
    for (int place = 0; place < endRows.chunkCount(); place++) {
      rows += users[place] == 0 ? 0 : endRows.chunk(place).size();
    }
    return rows;
  }

  /** Returns whether the number is that of an edge whose ends are all alive. */
  boolean runs(int edge) {
    int all = 0;
    for (int[] rows : ends) {
      all |= rows[edge];
    }
    return all >= 0;
  }

  /**
   * Catches up with the world, and returns whether any number differs from before.
   *
   * @throws GatunException if an end lacks a component, and then the next call starts again
   */
  boolean update() {
    if (!isCurrent()) {
      edgeVersions.forget();
      numberEdges();
      forgetEnds();
      anyDead = false;
      awaitsSpawn = false;
      parallel.forEach(edgeRows, finding);
      skipped = anyDead ? countSkipped() : 0;
      checkComponents();
      endVersions.remember();
      restores = store.restores();
    }
    edgeVersions.remember();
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
            && !awaitsSpawn
            && restores == store.restores()
            && query.chunkCount() == edgeRows.chunkCount();
    for (int i = 0; current && i < edgeRows.chunkCount(); i++) {
      current = query.chunk(i) == edgeRows.chunk(i);
    }
    return current && edgeVersions.hold() && endVersions.hold();
  }

  private void numberEdges() {
    int before = limit();
    edgeRows.clear();
    for (int i = 0; i < query.chunkCount(); i++) {
      var _ = edgeRows.add(query.chunk(i));
    }
    changed |= limit() != before;
    if (ends[ends.length - 1].length < limit()) {
      changed = true;
      Arrays.setAll(ends, _ -> new int[limit() + limit() / 8]);
    }
  }

  /** Chunks keep their numbers while they can, so that a change elsewhere regroups nothing. */
  private void forgetEnds() {
    int numbers = store.chunks().numberLimit();
    boolean anew = places.length < numbers;
    int unused = 0;
    for (int place = 0; place < endRows.chunkCount(); place++) {
      anew |= endRows.chunk(place).size() == 0;
      unused += users[place] == 0 ? 1 : 0;
      for (long[] ofEnd : firsts) {
        ofEnd[endRows.chunk(place).number()] = Directory.ABSENT;
      }
    }
    Arrays.fill(users, 0);
    if (places.length < numbers) {
      for (int end = 0; end < firsts.length; end++) {
        firsts[end] = new long[numbers];
        Arrays.fill(firsts[end], Directory.ABSENT);
      }
      places = new int[numbers];
      Arrays.fill(places, -1);
    }
    if (anew || 2 * unused > endRows.chunkCount()) {
      for (int place = 0; place < endRows.chunkCount(); place++) {
        places[endRows.chunk(place).number()] = -1;
      }
      endRows.clear();
    }
  }

  /** Finds the ends of the edges in one chunk. Several threads may do so at once. */
  private void findEnds(int thread, int place) {
    Block block = blocks[thread];
    if (block == null) {
      block = new Block(new long[BLOCK], new long[BLOCK], new int[BLOCK]);
      blocks[thread] = block;
    }
    TableChunk chunk = edgeRows.chunk(place);
    int first = edgeRows.first(place);
    int done = 0;
    for (int row = query.nextMatch(chunk, 0, chunk.size());
        row < chunk.size();
        row = query.nextMatch(chunk, done, chunk.size())) {
      leaveOut(first + done, first + row);
      done = query.endOfMatches(chunk, row, chunk.size());
      for (; row < done; row += BLOCK) {
        int count = Math.min(BLOCK, done - row);
        for (int end = 0; end < ends.length; end++) {
          readIds(end, chunk, row, count, block.ids);
          store.addresses().find(block.ids, count, firsts[end], block.addresses);
          note(end, first + row, count, block);
        }
      }
    }
    leaveOut(first + done, edgeRows.first(place + 1));
  }

  private void leaveOut(int from, int to) {
    for (int[] rows : ends) {
      int difference = 0;
      for (int edge = from; edge < to; edge++) {
        difference |= rows[edge] ^ NO_EDGE;
        rows[edge] = NO_EDGE;
      }
      if (difference != 0) {
        changed = true;
      }
    }
  }

  private void readIds(int end, TableChunk chunk, int row, int count, long[] ids) {
    if (end == shape.fields.length) {
      read(chunk.memory(), (long) row * Long.BYTES, Long.BYTES, count, ids);
      return;
    }
    EndField field = shape.fields[end];
    StoredType holder = shape.holders[end];
    int column = shape.columnOf(end);
    long stride = holder.group().stride(column);
    long withinCell =
        (holder.type().storage() == Storage.SPLIT ? 0 : field.field().offset())
            + (long) field.element() * Long.BYTES;
    SparseSet sparse = holder.sparse();
    if (sparse == null) {
      long start = chunk.offsets()[EntityTable.of(chunk).firstColumnOf(holder) + column];
      read(chunk.memory(), start + row * stride + withinCell, stride, count, ids);
      return;
    }
    for (int i = 0; i < count; i++) {
      long cell = sparse.offset(sparse.rowOf(chunk.entity(row + i)), SparseSet.FIRST_COLUMN);
      ids[i] = Segments.getLong(sparse.memory(), cell + withinCell);
    }
  }

  private static void read(MemorySegment memory, long start, long stride, int count, long[] ids) {
    if (stride == Long.BYTES) {
      MemorySegment.copy(memory, JAVA_LONG_UNALIGNED, start, ids, 0, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      ids[i] = Segments.getLong(memory, start + i * stride);
    }
  }

  /** Takes over what was found for a block. What was not is dead, or in a chunk that is new. */
  private void note(int end, int edge, int count, Block block) {
    long[] found = block.addresses;
    int[] narrow = block.rows;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= found[i];
    }
    for (int i = 0; signs < 0 && i < count; i++) {
      found[i] = found[i] < 0 ? locateOther(end, block.ids[i]) : found[i];
    }
    int[] rows = ends[end];
    for (int i = 0; i < count; i++) {
      narrow[i] = (int) found[i];
    }
    if (!Arrays.equals(narrow, 0, count, rows, edge, edge + count)) {
      System.arraycopy(narrow, 0, rows, edge, count);
      if (!changed) {
        changed = true;
      }
    }
  }

  private int locateOther(int end, long id) {
    long location = store.index().locate(id);
    if (location != EntityIndex.NOWHERE) {
      // An earlier end of the block has mostly entered the chunk by now.
      long first = firsts[end][EntityIndex.chunkNumber(location)];
      return (first >= 0 ? (int) first : enter(end, store.index().chunk(location)))
          + EntityIndex.row(location);
    }
    if (!anyDead) {
      anyDead = true;
    }
    // An id that was made up, or kept across a restore.
    if (store.index().isYetToCome(id)) {
      awaitsSpawn = true;
    }
    return DEAD;
  }

  /** Notes that an end is in a chunk, and returns the number of the chunk's first row. */
  private synchronized int enter(int end, TableChunk chunk) {
    if (places[chunk.number()] < 0) {
      users = endRows.chunkCount() < users.length ? users : Arrays.copyOf(users, 2 * users.length);
      places[chunk.number()] = endRows.add(chunk);
    }
    int place = places[chunk.number()];
    users[place] |= 1 << end;
    firsts[end][chunk.number()] = endRows.first(place);
    return endRows.first(place);
  }

  /**
   * The live ends of a skipped edge are neither checked nor marked as written. Its changes wait,
   * and with a change filter every run comes here.
   */
  private int countSkipped() {
    Arrays.fill(users, 0);
    int count = 0;
    for (int edge = 0; edge < limit(); edge++) {
      if (runs(edge)) {
        for (int end = 0; end < ends.length; end++) {
          users[endRows.placeOf(ends[end][edge])] |= 1 << end;
        }
      } else if (ends[0][edge] != NO_EDGE) {
        count++;
        query.passOver(edgeRows.entity(edge));
      }
    }
    return count;
  }

  private void checkComponents() {
    for (Port port : shape.ports) {
      if (port.isOfEdge() || port.optional() || port.type().sparse() != null) {
        continue;
      }
      for (int place = 0; place < endRows.chunkCount(); place++) {
        if ((users[place] & 1 << port.end()) != 0 && lacks(place, port)) {
          throw firstMissing(port);
        }
      }
    }
  }

  private boolean lacks(int place, Port port) {
    return !EntityTable.of(endRows.chunk(place)).has(port.type());
  }

  private GatunException firstMissing(Port port) {
    int[] rows = ends[port.end()];
    int edge = 0;
    while (!runs(edge) || !lacks(endRows.placeOf(rows[edge]), port)) {
      edge++;
    }
    return missing(edgeRows.entity(edge), endRows.entity(rows[edge]), port);
  }
}
