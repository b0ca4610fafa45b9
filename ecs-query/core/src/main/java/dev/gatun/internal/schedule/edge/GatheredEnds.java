package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.edge.EdgeShape.Port;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Gathers the ends of a batch into columns of the thread's own, and scatters them back.
 *
 * <p>Few ends come straight from their chunks. Many come from mirrors: the chunks' columns laid end
 * to end, so that no end needs its chunk found. Narrow columns share a mirror of {@link
 * Transposes}. Mirrors are loaded before the first group and stored after the last.
 */
final class GatheredEnds {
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

    /** For each end, where the column is in each thread's part of the memory. */
    final long[] gathered;

    /** For each chunk, where in its memory the row with number zero would be. */
    long[] origins = {};

    Column(StoredType type, int index, int ends) {
      this.gathered = new long[ends];
      this.type = type;
      this.index = index;
      this.size = type.group().stride(index);
    }
  }

  /** The copy of one column, or of three or four that the same ends use, the written ones first. */
  private static final class Mirror {
    final List<Column> columns;
    final int users;
    final int writers;
    final int size;
    long start;

    Mirror(List<Column> columns) {
      this.columns = List.copyOf(columns);
      this.users = columns.getFirst().users;
      this.writers = columns.stream().mapToInt(column -> column.writers).reduce(0, (a, b) -> a | b);
      this.size = isQuads() ? Transposes.BYTES : columns.getFirst().size;
    }

    boolean isQuads() {
      return columns.size() > 1;
    }

    /** Returns a column, or the first in place of one that is absent or need not be stored. */
    Column column(int place, boolean storing) {
      boolean wanted = place < columns.size() && (!storing || columns.get(place).writers != 0);
      return columns.get(wanted ? place : 0);
    }
  }

  /** A column at one end, which a pointer finds at this index of its offsets. */
  private record EndColumn(int offsetIndex, Column column, int end) {}

  private final EdgeList edges;
  private final RowNumbers rows;
  private final Groups groups;
  private final int threads;
  private final List<Column> columns = new ArrayList<>();
  private final List<EndColumn> endColumns = new ArrayList<>();
  private Mirror[] mirrors = {};
  private long threadBytes;
  private long threadsStart;
  private boolean mirrored;

  GatheredEnds(EdgeList edges, Groups groups, int threads) {
    this.edges = edges;
    this.rows = edges.endRows;
    this.groups = groups;
    this.threads = threads;
  }

  /** Adds one column of a port, which a pointer then finds at this index of its offsets. */
  void add(Port port, int index, int offsetIndex) {
    Column column = columnOf(port.type(), index);
    column.users |= 1 << port.end();
    column.writers |= port.written().get(index) ? 1 << port.end() : 0;
    column.gathered[port.end()] = threadBytes;
    threadBytes += GatherBuffer.bytes(Groups.BATCH, column.size);
    endColumns.add(new EndColumn(offsetIndex, column, port.end()));
    mirrors = shareMirrors();
  }

  /** Prepares for a run over groups that are placed, and returns where its memory ends. */
  long layOut(long start) {
    mirrored = areMirrorsWorthIt();
    threadsStart = start;
    for (int i = 0; i < columns.size(); i++) {
      findOrigins(columns.get(i));
    }
    long end = start + threads * threadBytes;
    for (Mirror mirror : mirrors) {
      mirror.start = end;
      end += mirrored ? GatherBuffer.bytes(rows.limit(), mirror.size) : 0;
    }
    return end;
  }

  boolean isMirrored() {
    return mirrored;
  }

  /** Copies one chunk to the mirrors, or what is written of those back. */
  void mirror(MemorySegment memory, int place, boolean loads) {
    MemorySegment chunk = rows.memory(place);
    int count = rows.chunk(place).size();
    for (Mirror mirror : mirrors) {
      if ((edges.users(place) & (loads ? mirror.users : mirror.writers)) == 0) {
        continue;
      }
      long start = mirror.start + (long) rows.first(place) * mirror.size;
      long a = startIn(place, mirror.column(0, !loads));
      if (mirror.isQuads()) {
        long b = startIn(place, mirror.column(1, !loads));
        long c = startIn(place, mirror.column(2, !loads));
        long d = startIn(place, mirror.column(3, !loads));
        if (loads) {
          Transposes.load(memory, start, chunk, a, b, c, d, count);
        } else {
          Transposes.store(memory, start, chunk, a, b, c, d, count);
        }
      } else if (loads) {
        MemorySegment.copy(chunk, a, memory, start, (long) count * mirror.size);
      } else {
        MemorySegment.copy(memory, start, chunk, a, (long) count * mirror.size);
      }
    }
  }

  /** Gathers the ends of a range of positions, and says where each column has position zero. */
  void gather(MemorySegment memory, int thread, long[] offsets, int from, int to) {
    for (int i = 0; i < endColumns.size(); i++) {
      EndColumn at = endColumns.get(i);
      offsets[at.offsetIndex] =
          partOf(thread) + at.column.gathered[at.end] - (long) from * at.column.size;
    }
    move(memory, thread, from, to, true);
  }

  /** Copies the ends that are written back. */
  void scatter(MemorySegment memory, int thread, int from, int to) {
    move(memory, thread, from, to, false);
  }

  private void move(MemorySegment memory, int thread, int from, int to, boolean gathers) {
    for (int end = 0; end < groups.ends.length; end++) {
      if (mirrored) {
        moveMirrored(memory, partOf(thread), end, from, to - from, gathers);
      } else {
        moveInChunks(memory, partOf(thread), end, from, to, gathers);
      }
    }
  }

  /** An end that writes has its entity to itself, so it may put back all of a quad. */
  private void moveMirrored(
      MemorySegment memory, long part, int end, int from, int count, boolean gathers) {
    int[] numbers = groups.ends[end];
    for (Mirror mirror : mirrors) {
      if (((gathers ? mirror.users : mirror.writers) & 1 << end) == 0) {
        continue;
      }
      long a = part + mirror.column(0, false).gathered[end];
      if (mirror.isQuads()) {
        long b = part + mirror.column(1, false).gathered[end];
        long c = part + mirror.column(2, false).gathered[end];
        long d = part + mirror.column(3, false).gathered[end];
        if (gathers) {
          Transposes.gather(memory, mirror.start, a, b, c, d, numbers, from, count);
        } else {
          Transposes.scatter(memory, mirror.start, a, b, c, d, numbers, from, count);
        }
      } else if (gathers) {
        GatherScatter.gather(memory, mirror.start, memory, a, mirror.size, numbers, from, count);
      } else {
        GatherScatter.scatter(memory, mirror.start, memory, a, mirror.size, numbers, from, count);
      }
    }
  }

  /** Moves one end of a batch, in stretches that are each in one chunk or else anywhere. */
  private void moveInChunks(
      MemorySegment memory, long part, int end, int first, int to, boolean gathers) {
    int[] numbers = groups.ends[end];
    int scattered = SHORTEST_RUN;
    for (int from = first, next; from < to; from = next) {
      next = rows.endOfRun(numbers, from, to);
      boolean anywhere = next < to && next - from < SHORTEST_RUN;
      if (anywhere) {
        next = Math.min(to, from + scattered);
        scattered *= 4;
      }
      int place = rows.placeOf(numbers[from]);
      MemorySegment chunk = rows.memory(place);
      for (int i = 0; i < columns.size(); i++) {
        Column column = columns.get(i);
        if (((gathers ? column.users : column.writers) & 1 << end) == 0) {
          continue;
        }
        int size = column.size;
        long run = part + column.gathered[end] + (long) (from - first) * size;
        long origin = column.origins[place];
        if (gathers && anywhere) {
          GatherScatter.gather(rows, column.origins, memory, run, size, numbers, from, next - from);
        } else if (gathers) {
          GatherScatter.gather(chunk, origin, memory, run, size, numbers, from, next - from);
        } else if (anywhere) {
          GatherScatter.scatter(
              rows, column.origins, memory, run, size, numbers, from, next - from);
        } else {
          GatherScatter.scatter(chunk, origin, memory, run, size, numbers, from, next - from);
        }
      }
    }
  }

  private long partOf(int thread) {
    return threadsStart + thread * threadBytes;
  }

  private long startIn(int place, Column column) {
    return column.origins[place] + (long) rows.first(place) * column.size;
  }

  private Mirror[] shareMirrors() {
    List<Mirror> all = new ArrayList<>();
    List<Column> left = new ArrayList<>(columns);
    left.sort(Comparator.comparing(column -> column.writers == 0));
    while (!left.isEmpty()) {
      Column first = left.getFirst();
      List<Column> narrow =
          left.stream()
              .filter(column -> column.size == Integer.BYTES && column.users == first.users)
              .limit(4)
              .toList();
      boolean shares = first.size == Integer.BYTES && narrow.size() >= 3;
      all.add(new Mirror(shares ? narrow : List.of(first)));
      left.removeAll(all.getLast().columns);
    }
    return all.toArray(Mirror[]::new);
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
        long start =
            chunk.offsets()[EntityTable.of(chunk).firstColumnOf(column.type) + column.index];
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
    columns.add(new Column(type, index, edges.ends.length));
    return columns.getLast();
  }
}
