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
 * it. One segment holds the columns that the method may touch, in three forms:
 *
 * <ul>
 *   <li>The edges' own, by position. They are kept for as long as they do not change.
 *   <li>Mirrors of the ends': the chunks' columns laid end to end, so that a gather need not find a
 *       chunk for each row. They are loaded before the first group and stored after the last.
 *   <li>For each thread, the ends of one batch, gathered from the mirrors.
 * </ul>
 */
final class Staging implements AutoCloseable {
  private static final int LINE = 64;

  /** A copy of one column of some chunks. That of no type has their entities. */
  private static class Copy {
    final @Nullable StoredType type;
    final int column;
    final int size;
    long start;

    Copy(@Nullable StoredType type, int column) {
      this.type = type;
      this.column = column;
      this.size = type == null ? Long.BYTES : type.group().stride(column);
    }

    long startIn(TableChunk chunk) {
      return chunk.offsets()[type == null ? 0 : EntityTable.of(chunk).firstColumnOf(type) + column];
    }
  }

  /** {@code slot} is a column's place in a pointer's offsets. */
  private static final class OfEdges extends Copy {
    final int slot;
    final boolean written;
    final Versions versions;
    boolean kept;

    OfEdges(@Nullable StoredType type, int column, int slot, boolean written, RowNumbers rows) {
      super(type, column);
      this.slot = slot;
      this.written = written;
      this.versions = new Versions(rows);
    }
  }

  private static final class Mirror extends Copy {
    /** A bit for each end that uses it, and for each that writes it. */
    int users;

    int writers;

    Mirror(StoredType type, int column) {
      super(type, column);
    }
  }

  /** {@code offset} is the column's place in each thread's part. */
  private record OfEnd(Mirror mirror, int end, int slot, boolean written, long offset) {}

  private final EdgeList edges;
  private final Groups groups;
  private final NativeBuffer buffer;
  private final int threads;
  private final OfEdges[] own;
  private final Mirror[] mirrors;
  private final OfEnd[] gathered;
  private final int[] firstSlots;
  private final boolean writesEdges;
  private int slots = 1;
  private long threadBytes;
  private long threadsStart;

  Staging(EdgeShape shape, EdgeList edges, Groups groups, Budget budget, String name, int threads) {
    this.edges = edges;
    this.groups = groups;
    this.buffer = new NativeBuffer(budget, "the edges of " + name);
    this.threads = threads;
    this.firstSlots = new int[shape.ports.length];
    List<OfEdges> ofEdges = new ArrayList<>();
    List<Mirror> mirrored = new ArrayList<>();
    List<OfEnd> ofEnds = new ArrayList<>();
    if (shape.usesEntity) {
      ofEdges.add(new OfEdges(null, 0, 0, false, edges.edgeRows));
    }
    for (int i = 0; shape.whyUnstaged == null && i < shape.ports.length; i++) {
      Port port = shape.ports[i];
      firstSlots[i] = slots;
      for (int column : port.used().stream().toArray()) {
        boolean written = port.written().get(column);
        if (port.end() == EdgeShape.OWN) {
          ofEdges.add(new OfEdges(port.type(), column, slots + column, written, edges.edgeRows));
          ofEdges.getLast().versions.watch(port.type(), shape.onlyMarks(port.type(), column));
        } else {
          Mirror mirror = mirrorOf(port.type(), column, mirrored);
          mirror.users |= 1 << port.end();
          mirror.writers |= written ? 1 << port.end() : 0;
          ofEnds.add(new OfEnd(mirror, port.end(), slots + column, written, threadBytes));
          threadBytes += bytes(Groups.BATCH, mirror.size);
        }
      }
      slots += port.type().group().columnCount();
    }
    this.own = ofEdges.toArray(OfEdges[]::new);
    this.writesEdges = ofEdges.stream().anyMatch(column -> column.written);
    this.mirrors = mirrored.toArray(Mirror[]::new);
    this.gathered = ofEnds.toArray(OfEnd[]::new);
  }

  MemorySegment memory() {
    return buffer.memory();
  }

  /** Returns an array for {@link #gather} to fill. */
  long[] newOffsets() {
    return new long[slots];
  }

  /** Returns where a port's columns start in the offsets. */
  int firstSlot(int port) {
    return firstSlots[port];
  }

  /** Makes room for a run that stages nothing but the entities. */
  void layOutEntities(boolean used) {
    forget();
    buffer.reserve(used ? bytes(groups.size(), Long.BYTES) : LINE);
  }

  /** Gives each column its place for a run, and returns whether the edges' own are up to date. */
  boolean layOut() {
    boolean allKept = true;
    long end = 0;
    for (OfEdges column : own) {
      column.start = end;
      column.kept = !column.written && column.versions.hold();
      column.versions.forget();
      allKept &= column.kept;
      end += bytes(groups.size() + 1, column.size);
    }
    for (Mirror mirror : mirrors) {
      mirror.start = end;
      end += bytes(edges.endRows.limit(), mirror.size);
    }
    threadsStart = end;
    buffer.reserve(end + threads * threadBytes + LINE);
    return allKept;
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
        Cells.scatter(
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
        Cells.gather(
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

  /** Copies one chunk of ends to the mirrors, or what is written of those back. */
  void mirror(int place, boolean loads) {
    TableChunk chunk = edges.endRows.chunk(place);
    for (Mirror mirror : mirrors) {
      if ((edges.users(place) & (loads ? mirror.users : mirror.writers)) == 0) {
        continue;
      }
      long start = mirror.start + (long) edges.endRows.first(place) * mirror.size;
      long bytes = (long) chunk.size() * mirror.size;
      if (loads) {
        MemorySegment.copy(chunk.memory(), mirror.startIn(chunk), memory(), start, bytes);
      } else {
        MemorySegment.copy(memory(), start, chunk.memory(), mirror.startIn(chunk), bytes);
      }
    }
  }

  /** Gathers the ends of a range of positions, and says where each column has position zero. */
  void gather(int thread, long[] offsets, int from, int to) {
    MemorySegment memory = memory();
    for (OfEdges column : own) {
      offsets[column.slot] = column.start;
    }
    for (OfEnd column : gathered) {
      Mirror mirror = column.mirror;
      long start = threadsStart + thread * threadBytes + column.offset;
      offsets[column.slot] = start - (long) from * mirror.size;
      Cells.gather(
          memory,
          mirror.start,
          memory,
          start,
          mirror.size,
          groups.ends[column.end],
          from,
          to - from);
    }
  }

  /** Copies the ends that are written back to their mirrors. */
  void scatter(int thread, int from, int to) {
    MemorySegment memory = memory();
    for (OfEnd column : gathered) {
      if (column.written) {
        Mirror mirror = column.mirror;
        long start = threadsStart + thread * threadBytes + column.offset;
        Cells.scatter(
            memory,
            mirror.start,
            memory,
            start,
            mirror.size,
            groups.ends[column.end],
            from,
            to - from);
      }
    }
  }

  @Override
  public void close() {
    buffer.close();
  }

  private static Mirror mirrorOf(StoredType type, int column, List<Mirror> known) {
    for (Mirror mirror : known) {
      if (type.equals(mirror.type) && mirror.column == column) {
        return mirror;
      }
    }
    known.add(new Mirror(type, column));
    return known.getLast();
  }

  /** An odd number of cache lines keeps neighbouring columns out of the same cache sets. */
  private static long bytes(int cells, int size) {
    return (Math.ceilDiv((long) cells * size, LINE) | 1) * LINE;
  }
}
