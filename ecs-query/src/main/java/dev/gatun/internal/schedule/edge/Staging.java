package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory in which a batch of edges looks like rows of a chunk, so that the ordinary kernel runs
 * it. One segment holds three kinds of column:
 *
 * <ul>
 *   <li>The edges' entities and components, by position. They are kept while they do not change.
 *   <li>For each thread, the ends of one batch.
 *   <li>Mirrors: the chunks' columns laid end to end, so that a gather needs no chunk for each row.
 *       They are loaded before the first group, and written back after the last.
 * </ul>
 */
final class Staging implements AutoCloseable {
  private static final int LINE = 64;

  /** One column of some chunks. That of no type holds their entities. */
  private static final class Mirror {
    final @Nullable StoredType type;
    final int column;
    final int size;

    /** Set if the rows are the edges' own. */
    final @Nullable Versions versions;

    /** A bit for each end that reads it, and for each that writes it. The edge counts as all. */
    int readers;

    int writers;

    /** Whether the copy by position is up to date, so that this run need not load the mirror. */
    boolean kept;

    long start;

    Mirror(@Nullable StoredType type, int column, int size, @Nullable Versions versions) {
      this.type = type;
      this.column = column;
      this.size = size;
      this.versions = versions;
    }
  }

  /** A column that the kernel sees. {@code slot} is its place in a pointer's offsets. */
  private static final class Column {
    final Mirror mirror;
    final int end;
    final int slot;
    final boolean writes;
    long start;

    Column(Mirror mirror, int end, int slot, boolean writes) {
      this.mirror = mirror;
      this.end = end;
      this.slot = slot;
      this.writes = writes;
    }
  }

  private final EdgeList edges;
  private final Groups groups;
  private final NativeBuffer buffer;
  private final int threads;
  private final Mirror[] mirrors;
  private final Column[] columns;
  private final int[] firstSlots;
  private int slots = 1;
  private long threadBytes;

  Staging(EdgeShape shape, EdgeList edges, Groups groups, Budget budget, String name, int threads) {
    this.edges = edges;
    this.groups = groups;
    this.buffer = new NativeBuffer(budget, "the edges of " + name);
    this.threads = threads;
    this.firstSlots = new int[shape.ports.length];
    List<Mirror> mirrored = new ArrayList<>();
    List<Column> staged = new ArrayList<>();
    mirrored.add(new Mirror(null, 0, Long.BYTES, new Versions(edges.edgeRows)));
    staged.add(new Column(mirrored.getFirst(), EdgeShape.OWN, 0, false));
    for (int i = 0; shape.whyUnstaged == null && i < shape.ports.length; i++) {
      Port port = shape.ports[i];
      ColumnGroup group = port.type().group();
      firstSlots[i] = slots;
      int used = group.valueColumns() + (group.isTracked() && port.writes() ? 1 : 0);
      for (int column = 0; column < used; column++) {
        Mirror mirror = mirrorOf(port, column, mirrored);
        int bits = port.end() == EdgeShape.OWN ? -1 : 1 << port.end();
        mirror.readers |= bits;
        mirror.writers |= port.writes() ? bits : 0;
        staged.add(new Column(mirror, port.end(), slots + column, port.writes()));
      }
      slots += group.columnCount();
    }
    this.mirrors = mirrored.toArray(Mirror[]::new);
    this.columns = staged.toArray(Column[]::new);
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

  /** Makes room for a run in which only the column of entities is used. */
  void reserveEntities() {
    forget();
    buffer.reserve((long) groups.positions() * Long.BYTES);
  }

  /** Gives each column its place for a run, and finds out which are still up to date. */
  void layOut() {
    long end = 0;
    threadBytes = 0;
    for (Column column : columns) {
      if (column.end == EdgeShape.OWN) {
        column.start = end;
        end += bytes(groups.positions(), column.mirror.size);
      }
    }
    for (Column column : columns) {
      if (column.end != EdgeShape.OWN) {
        column.start = end + threadBytes;
        threadBytes += bytes(Groups.BATCH, column.mirror.size);
      }
    }
    end += threads * threadBytes;
    for (Mirror mirror : mirrors) {
      mirror.start = end;
      end += bytes(rowsOf(mirror).limit(), mirror.size);
      mirror.kept = mirror.versions != null && mirror.writers == 0 && mirror.versions.hold();
    }
    buffer.reserve(end);
  }

  /** Notes that every batch was gathered. */
  void keep() {
    for (Mirror mirror : mirrors) {
      if (mirror.versions != null && !mirror.kept) {
        mirror.versions.remember();
      }
    }
  }

  /** Notes that the columns by position are out of date. */
  void forget() {
    for (Mirror mirror : mirrors) {
      if (mirror.versions != null) {
        mirror.versions.forget();
      }
    }
  }

  /**
   * Returns how many chunks {@link #load} and {@link #store} number: the ends', then the edges'.
   */
  int chunkCount() {
    return edges.endRows.chunkCount() + edges.edgeRows.chunkCount();
  }

  /** Copies a range of chunks to the mirrors. */
  void load(int from, int to) {
    for (int chunk = from; chunk < to; chunk++) {
      copy(chunk, true);
    }
  }

  /** Copies the mirrors that are written back to a range of chunks. */
  void store(int from, int to) {
    for (int chunk = from; chunk < to; chunk++) {
      copy(chunk, false);
    }
  }

  /** Fills the columns for a range of positions, and says where each has position zero. */
  void gather(int thread, long[] offsets, int from, int to) {
    for (Column column : columns) {
      Mirror mirror = column.mirror;
      long start =
          column.end == EdgeShape.OWN
              ? column.start
              : column.start + thread * threadBytes - (long) from * mirror.size;
      offsets[column.slot] = start;
      if (!mirror.kept) {
        Cells.gather(memory(), mirror.start, start, mirror.size, rowsOf(column), from, to);
      }
    }
  }

  /** Copies the columns that are written back to their mirrors. */
  void scatter(long[] offsets, int from, int to) {
    for (Column column : columns) {
      if (column.writes) {
        Mirror mirror = column.mirror;
        long start = offsets[column.slot];
        Cells.scatter(memory(), mirror.start, start, mirror.size, rowsOf(column), from, to);
      }
    }
  }

  @Override
  public void close() {
    buffer.close();
  }

  private Mirror mirrorOf(Port port, int column, List<Mirror> known) {
    boolean own = port.end() == EdgeShape.OWN;
    for (Mirror mirror : known) {
      if (port.type().equals(mirror.type)
          && mirror.column == column
          && own == (mirror.versions != null)) {
        return mirror;
      }
    }
    Versions versions = own ? new Versions(edges.edgeRows, port.type()) : null;
    known.add(new Mirror(port.type(), column, port.type().group().stride(column), versions));
    return known.getLast();
  }

  private void copy(int number, boolean loads) {
    boolean own = number >= edges.endRows.chunkCount();
    RowNumbers rows = own ? edges.edgeRows : edges.endRows;
    int place = own ? number - edges.endRows.chunkCount() : number;
    int users = own ? -1 : edges.users(place);
    TableChunk chunk = rows.chunk(place);
    for (Mirror mirror : mirrors) {
      int wanted = mirror.type == null && loads ? -1 : loads ? mirror.readers : mirror.writers;
      if (own != (mirror.versions != null) || mirror.kept || (users & wanted) == 0) {
        continue;
      }
      int first = mirror.type == null ? 0 : EntityTable.of(chunk).firstColumnOf(mirror.type);
      long inChunk = chunk.offsets()[first + mirror.column];
      long inMirror = mirror.start + (long) rows.first(place) * mirror.size;
      long bytes = (long) chunk.size() * mirror.size;
      if (loads) {
        MemorySegment.copy(chunk.memory(), inChunk, memory(), inMirror, bytes);
      } else {
        MemorySegment.copy(memory(), inMirror, chunk.memory(), inChunk, bytes);
      }
    }
  }

  private RowNumbers rowsOf(Mirror mirror) {
    return mirror.versions != null ? edges.edgeRows : edges.endRows;
  }

  private int[] rowsOf(Column column) {
    return column.end == EdgeShape.OWN ? groups.own : groups.ends[column.end];
  }

  /** An odd number of cache lines keeps neighbouring columns out of the same cache sets. */
  private static long bytes(int cells, int size) {
    return (Math.ceilDiv((long) cells * size, LINE) | 1) * LINE;
  }
}
