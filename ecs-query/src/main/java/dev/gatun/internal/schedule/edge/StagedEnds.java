package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers the ends of a batch into columns of the thread's own, and scatters them back.
 *
 * <p>Few ends come straight from their chunks. Many come from mirrors: the chunks' columns laid end
 * to end, so that no end needs its chunk found. Mirrors are loaded before the first group and stored
 * after the last.
 */
final class StagedEnds {
  /** Fewer ends in one chunk do not pay for starting a loop. */
  private static final int SHORTEST_RUN = 16;

  /**
   * A mirror saves for each end what it costs for one row, and for so many rows if the end is in
   * another chunk than that of the edge before.
   */
  private static final int ROWS_PER_JUMP = 8;

  private static final int SAMPLES = 64;

  /** One column of a component, in all chunks that ends are in. */
  private static final class Column {
    final StoredType type;
    final int index;
    final int size;

    /** A bit for each end that uses it, and for each that writes it. */
    int users;

    int writers;
    long mirror;

    /** For each chunk, where in its memory the row with number zero would be. */
    long[] origins = {};

    Column(StoredType type, int index) {
      this.type = type;
      this.index = index;
      this.size = type.group().stride(index);
    }
  }

  /**
   * A column at one end.
   *
   * @param slot its place in a pointer's offsets
   * @param offset its place in each thread's part of the memory
   */
  private record Gathered(Column column, int slot, boolean written, long offset) {}

  private final EdgeList edges;
  private final RowNumbers rows;
  private final Groups groups;
  private final int threads;
  private final List<Column> columns = new ArrayList<>();
  private final List<List<Gathered>> byEnd = new ArrayList<>();
  private long threadBytes;
  private long threadsStart;
  private boolean mirrored;

  StagedEnds(EdgeList edges, Groups groups, int threads) {
    this.edges = edges;
    this.rows = edges.endRows;
    this.groups = groups;
    this.threads = threads;
    while (byEnd.size() < edges.ends.length) {
      byEnd.add(new ArrayList<>());
    }
  }

  /** Adds one column of a port, which a pointer then finds in this slot of its offsets. */
  void add(Port port, int index, int slot) {
    Column column = columnOf(port.type(), index);
    boolean written = port.written().get(index);
    column.users |= 1 << port.end();
    column.writers |= written ? 1 << port.end() : 0;
    byEnd.get(port.end()).add(new Gathered(column, slot, written, threadBytes));
    threadBytes += Staging.bytes(Groups.BATCH, column.size);
  }

  /** Prepares for a run over groups that are placed, and returns where its memory ends. */
  long layOut(long start) {
    mirrored = areMirrorsWorthIt();
    threadsStart = start;
    long end = start + threads * threadBytes;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      findOrigins(column);
      column.mirror = end;
      end += mirrored ? Staging.bytes(rows.limit(), column.size) : 0;
    }
    return end;
  }

  boolean isMirrored() {
    return mirrored;
  }

  /** Copies one chunk to the mirrors, or what is written of those back. */
  void mirror(MemorySegment memory, int place, boolean loads) {
    TableChunk chunk = rows.chunk(place);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if ((edges.users(place) & (loads ? column.users : column.writers)) == 0) {
        continue;
      }
      long first = (long) rows.first(place) * column.size;
      long inChunk = column.origins[place] + first;
      long bytes = (long) chunk.size() * column.size;
      if (loads) {
        MemorySegment.copy(chunk.memory(), inChunk, memory, column.mirror + first, bytes);
      } else {
        MemorySegment.copy(memory, column.mirror + first, chunk.memory(), inChunk, bytes);
      }
    }
  }

  /** Gathers the ends of a range of positions, and says where each column has position zero. */
  void gather(MemorySegment memory, int thread, long[] offsets, int from, int to) {
    long part = threadsStart + thread * threadBytes;
    for (int end = 0; end < byEnd.size(); end++) {
      List<Gathered> here = byEnd.get(end);
      for (int i = 0; i < here.size(); i++) {
        Gathered one = here.get(i);
        offsets[one.slot] = part + one.offset - (long) from * one.column.size;
      }
      move(memory, offsets, end, from, to, true);
    }
  }

  /** Copies the ends that are written back, given the offsets that {@link #gather} filled. */
  void scatter(MemorySegment memory, long[] offsets, int from, int to) {
    for (int end = 0; end < byEnd.size(); end++) {
      move(memory, offsets, end, from, to, false);
    }
  }

  /** Moves one end of a batch, in stretches that are each in one chunk or else anywhere. */
  private void move(
      MemorySegment memory, long[] offsets, int end, int from, int to, boolean gathers) {
    List<Gathered> here = byEnd.get(end);
    int[] numbers = groups.ends[end];
    int scattered = SHORTEST_RUN;
    for (int next; from < to; from = next) {
      next = mirrored ? to : rows.endOfRun(numbers, from, to);
      boolean anywhere = next < to && next - from < SHORTEST_RUN;
      if (anywhere) {
        next = Math.min(to, from + scattered);
        scattered *= 4;
      }
      int place = rows.placeOf(numbers[from]);
      for (int i = 0; i < here.size(); i++) {
        Column column = here.get(i).column;
        int size = column.size;
        long first = offsets[here.get(i).slot] + (long) from * size;
        MemorySegment source = mirrored ? memory : rows.memory(place);
        long origin = mirrored ? column.mirror : column.origins[place];
        if (gathers && anywhere) {
          Cells.gather(rows, column.origins, memory, first, size, numbers, from, next - from);
        } else if (gathers) {
          Cells.gather(source, origin, memory, first, size, numbers, from, next - from);
        } else if (here.get(i).written && anywhere) {
          Cells.scatter(rows, column.origins, memory, first, size, numbers, from, next - from);
        } else if (here.get(i).written) {
          Cells.scatter(source, origin, memory, first, size, numbers, from, next - from);
        }
      }
    }
  }

  private boolean areMirrorsWorthIt() {
    long rowsSaved = 0;
    for (int sample = 0; sample < SAMPLES && groups.grouped() > 1; sample++) {
      int position = (int) ((groups.grouped() - 1L) * sample / SAMPLES);
      for (int[] numbers : groups.ends) {
        boolean jumps = rows.placeOf(numbers[position]) != rows.placeOf(numbers[position + 1]);
        rowsSaved += jumps ? ROWS_PER_JUMP : 1;
      }
    }
    return rowsSaved * groups.grouped() / SAMPLES > edges.rowsBesideEnds();
  }

  private void findOrigins(Column column) {
    if (column.origins.length < rows.chunkCount()) {
      column.origins = new long[2 * rows.chunkCount()];
    }
    for (int place = 0; place < rows.chunkCount(); place++) {
      if ((edges.users(place) & column.users) != 0) {
        TableChunk chunk = rows.chunk(place);
        long start = chunk.offsets()[EntityTable.of(chunk).firstColumnOf(column.type) + column.index];
        column.origins[place] = start - (long) rows.first(place) * column.size;
      }
    }
  }

  private Column columnOf(StoredType type, int index) {
    for (Column column : columns) {
      if (type.equals(column.type) && column.index == index) {
        return column;
      }
    }
    columns.add(new Column(type, index));
    return columns.getLast();
  }
}
