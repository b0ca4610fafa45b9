package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory in which a batch of edges looks like rows of a chunk, so that the ordinary kernel runs
 * it. One segment holds the columns that the method may touch: first the edges' own, by position,
 * which are kept for as long as they do not change, and then those of {@link GatheredEnds}.
 */
final class GatherBuffer implements AutoCloseable {
  private static final int LINE = 64;

  /** A copy of one column of the edges. That of no type has their entities. */
  private static final class OfEdges {
    final @Nullable StoredType type;
    final int column;
    final int size;

    /** The column's place in a pointer's offsets. */
    final int offsetIndex;

    final boolean written;
    final ChunkVersions versions;
    long start;
    boolean kept;

    OfEdges(
        @Nullable StoredType type, int column, int offsetIndex, boolean written, RowNumbers rows) {
      this.type = type;
      this.column = column;
      this.size = type == null ? Long.BYTES : type.group().stride(column);
      this.offsetIndex = offsetIndex;
      this.written = written;
      this.versions = new ChunkVersions(rows);
    }

    long startIn(TableChunk chunk) {
      return chunk.offsets()[type == null ? 0 : EntityTable.of(chunk).firstColumnOf(type) + column];
    }
  }

  final GatheredEnds ends;
  private final EdgeList edges;
  private final Groups groups;
  private final NativeBuffer buffer;
  private final OfEdges[] own;
  private final int[] firstOffsetIndexs;
  private final boolean writesEdges;
  private int offsetCount = 1;
  private long ownBytes;

  GatherBuffer(
      EdgeShape shape, EdgeList edges, Groups groups, Budget budget, String name, int threads) {
    this.edges = edges;
    this.groups = groups;
    this.buffer = new NativeBuffer(budget, "the edges of " + name);
    this.ends = new GatheredEnds(edges, groups, threads);
    this.firstOffsetIndexs = new int[shape.ports.length];
    List<OfEdges> ofEdges = new ArrayList<>();
    if (shape.usesEntity) {
      ofEdges.add(new OfEdges(null, 0, 0, false, edges.edgeRows));
    }
    for (int i = 0; shape.whyNotGathered == null && i < shape.ports.length; i++) {
      Port port = shape.ports[i];
      firstOffsetIndexs[i] = offsetCount;
      for (int column : port.used().stream().toArray()) {
        if (port.end() == EdgeShape.OWN) {
          boolean written = port.written().get(column);
          ofEdges.add(
              new OfEdges(port.type(), column, offsetCount + column, written, edges.edgeRows));
          ofEdges.getLast().versions.watch(port.type(), shape.onlyMarks(port.type(), column));
        } else {
          ends.add(port, column, offsetCount + column);
        }
      }
      offsetCount += port.type().group().columnCount();
    }
    this.own = ofEdges.toArray(OfEdges[]::new);
    this.writesEdges = ofEdges.stream().anyMatch(column -> column.written);
  }

  MemorySegment memory() {
    return buffer.memory();
  }

  /** Returns an array for {@link #gather} to fill. */
  long[] newOffsets() {
    return new long[offsetCount];
  }

  /** Returns where a port's columns start in the offsets. */
  int firstOffsetIndex(int port) {
    return firstOffsetIndexs[port];
  }

  /** Makes room for a run that gathers nothing but the entities. */
  void layOutEntities(boolean used) {
    forget();
    buffer.reserve(used ? bytes(groups.size(), Long.BYTES) : LINE);
  }

  /**
   * Gives the edges' own columns their places for a run, and returns whether all are up to date.
   */
  boolean layOutEdges() {
    boolean allKept = true;
    long end = 0;
    for (OfEdges column : own) {
      column.start = end;
      column.kept = !column.written && column.versions.hold();
      column.versions.forget();
      allKept &= column.kept;
      end += bytes(groups.size() + 1, column.size);
    }
    ownBytes = end;
    buffer.reserve(end);
    return allKept;
  }

  /** Makes room for the ends, once the groups are placed. */
  void layOutEnds() {
    buffer.reserve(ends.layOut(ownBytes) + LINE);
  }

  /** Returns whether the method may write one of the edges' own columns. */
  boolean writesEdges() {
    return writesEdges;
  }

  /** Notes that the edges of all chunks were loaded. */
  void keep() {
    for (OfEdges column : own) {
      column.versions.remember();
    }
  }

  /** Notes that the positions have changed. */
  void forget() {
    for (OfEdges column : own) {
      column.versions.forget();
    }
  }

  /** Copies the columns of one chunk of edges to their positions. */
  void loadEdges(int place) {
    TableChunk chunk = edges.edgeRows.chunk(place);
    for (OfEdges column : own) {
      if (!column.kept) {
        GatherScatter.scatter(
            memory(),
            column.start,
            chunk.memory(),
            column.startIn(chunk),
            column.size,
            groups.positions,
            edges.edgeRows.first(place),
            chunk.size());
      }
    }
  }

  /** Copies those that are written back, for each stretch of edges that ran. */
  void storeEdges(int place) {
    TableChunk chunk = edges.edgeRows.chunk(place);
    int first = edges.edgeRows.first(place);
    for (OfEdges column : own) {
      for (int row = 0, end = 0; column.written && row < chunk.size(); row = ++end) {
        while (end < chunk.size() && groups.positions[first + end] < groups.size()) {
          end++;
        }
        GatherScatter.gather(
            memory(),
            column.start,
            chunk.memory(),
            column.startIn(chunk) + (long) row * column.size,
            column.size,
            groups.positions,
            first + row,
            end - row);
      }
    }
  }

  /** Gathers the ends of a range of positions, and says where each column has position zero. */
  void gather(int thread, long[] offsets, int from, int to) {
    for (OfEdges column : own) {
      offsets[column.offsetIndex] = column.start;
    }
    ends.gather(memory(), thread, offsets, from, to);
  }

  @Override
  public void close() {
    buffer.close();
  }

  /** An odd number of cache lines keeps neighbouring columns out of the same cache sets. */
  static long bytes(int cells, int size) {
    return (Math.ceilDiv((long) cells * size, LINE) | 1) * LINE;
  }
}
