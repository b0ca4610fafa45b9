package dev.gatun.memory.table;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Copies rows from one table to another, or within one: their entities and the groups of both. */
final class RowCopier {
  final Table source;

  /** For each group of the target, its place in the source, or -1. */
  private final int[] sourcePlaces;

  private final Run[] runs;

  /** Those of the groups that only one of the tables has. */
  private final Toggles[] toggles;

  /** Neighbouring columns of one stride. They are equally far apart, so a loop needs no offsets. */
  private record Run(int from, int to, int columns, int stride) {}

  RowCopier(Table source, Table target) {
    this.source = source;
    this.sourcePlaces = new int[target.groupCount()];
    List<Run> found = new ArrayList<>();
    for (int place = 0; place < sourcePlaces.length; place++) {
      ColumnGroup group = target.group(place);
      sourcePlaces[place] = source.placeOf(group.id());
      for (int i = 0; sourcePlaces[place] >= 0 && i < group.columnCount(); i++) {
        int from = source.firstColumn(sourcePlaces[place]) + i;
        extend(found, new Run(from, target.firstColumn(place) + i, 1, group.stride(i)));
      }
    }
    this.runs = found.toArray(Run[]::new);
    this.toggles =
        Stream.concat(groupsOnlyIn(source, target), groupsOnlyIn(target, source))
            .map(ColumnGroup::toggles)
            .toArray(Toggles[]::new);
  }

  /** Copies one row, and returns its entity. */
  long copyRow(TableChunk from, int fromRow, TableChunk to, int toRow) {
    long entity = from.entity(fromRow);
    to.setEntity(toRow, entity);
    long[] fromOffsets = from.offsets();
    long[] toOffsets = to.offsets();
    MemorySegment fromMemory = Segments.pin(from.memory());
    MemorySegment toMemory = Segments.pin(to.memory());
    for (Run run : runs) {
      long read = fromOffsets[run.from] + (long) fromRow * run.stride;
      long write = toOffsets[run.to] + (long) toRow * run.stride;
      Segments.copyCell(fromMemory, read, toMemory, write, run.stride);
      if (run.columns > 1) {
        long readStep = fromOffsets[run.from + 1] - fromOffsets[run.from];
        long writeStep = toOffsets[run.to + 1] - toOffsets[run.to];
        // Not a counted loop, which the JIT would unroll at more cost than a few turns repay.
        for (long end = read + (run.columns - 1) * readStep; read != end; ) {
          read += readStep;
          write += writeStep;
          Segments.copyCell(fromMemory, read, toMemory, write, run.stride);
        }
      }
    }
    return entity;
  }

  void copyRows(TableChunk from, int fromRow, TableChunk to, int toRow, int rows) {
    copyColumn(from, 0, fromRow, to, 0, toRow, rows);
    for (Run run : runs) {
      for (int i = 0; i < run.columns; i++) {
        copyColumn(from, run.from + i, fromRow, to, run.to + i, toRow, rows);
      }
    }
  }

  /** Brings the stamps of copied groups along, and marks the others as added. */
  void copyStamps(TableChunk from, TableChunk to, long now) {
    for (int place = 0; place < sourcePlaces.length; place++) {
      if (sourcePlaces[place] < 0) {
        to.markAdded(place, now);
      } else {
        to.inheritStamps(place, from, sourcePlaces[place]);
      }
    }
  }

  /** Notes that an entity has gained and lost groups. */
  void noteMove(long entity) {
    for (Toggles each : toggles) {
      each.flip(entity);
    }
  }

  /** Does so for some rows of a chunk. */
  void noteMoves(TableChunk chunk, int from, int to) {
    for (Toggles each : toggles) {
      for (int row = from; each.isStarted() && row < to; row++) {
        each.flip(chunk.entity(row));
      }
    }
  }

  private static Stream<ColumnGroup> groupsOnlyIn(Table table, Table other) {
    return IntStream.range(0, table.groupCount())
        .mapToObj(table::group)
        .filter(group -> other.placeOf(group.id()) < 0);
  }

  private static void copyColumn(
      TableChunk from,
      int fromColumn,
      int fromRow,
      TableChunk to,
      int toColumn,
      int toRow,
      int rows) {
    long stride = to.table().stride(toColumn);
    MemorySegment.copy(
        from.memory(),
        from.offsets()[fromColumn] + fromRow * stride,
        to.memory(),
        to.offsets()[toColumn] + toRow * stride,
        rows * stride);
  }

  private static void extend(List<Run> runs, Run next) {
    Run last = runs.isEmpty() ? null : runs.getLast();
    if (last != null
        && last.stride == next.stride
        && last.from + last.columns == next.from
        && last.to + last.columns == next.to) {
      runs.set(runs.size() - 1, new Run(last.from, last.to, last.columns + 1, last.stride));
    } else {
      runs.add(next);
    }
  }
}
