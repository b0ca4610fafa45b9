package dev.gatun.internal.change;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Copies the values of rows that leave a table: to their new rows, if they have any, and from the
 * table's end into the holes.
 */
final class RowCopier {
  /** For columns that the target lacks. */
  private static final int DROPPED = -1;

  /** Neighbouring columns of one stride. They are equally far apart, so a loop needs no offsets. */
  private record Span(int from, int to, int columns, int stride, @Nullable Span next) {}

  /** A list, since the JIT would unroll a loop over an array at more cost than one row repays. */
  private final @Nullable Span spans;

  RowCopier(@Nullable Table source, @Nullable Table target) {
    Span found = null;
    for (int place = 0; source != null && place < source.groupCount(); place++) {
      ColumnGroup group = source.group(place);
      int there = target == null ? -1 : target.placeOf(group.id());
      for (int i = 0; i < group.columnCount(); i++) {
        int to = target == null || there < 0 ? DROPPED : target.firstColumn(there) + i;
        found = extend(found, source.firstColumn(place) + i, to, group.stride(i));
      }
    }
    this.spans = found;
  }

  /** Copies one row to the target. */
  void copyOut(TableChunk from, int row, TableChunk to, int toRow) {
    for (Span span = spans; span != null; span = span.next) {
      if (span.to != DROPPED) {
        copy(span, from, row, to, span.to, toRow);
      }
    }
  }

  /** Copies one row within the source. */
  void fill(TableChunk last, int lastRow, TableChunk from, int row) {
    for (Span span = spans; span != null; span = span.next) {
      copy(span, last, lastRow, from, span.from, row);
    }
  }

  /** Copies consecutive rows to the target, with their entities. */
  void copyOut(TableChunk from, int row, TableChunk to, int toRow, int rows) {
    copyColumn(from, 0, row, to, 0, toRow, rows);
    for (Span span = spans; span != null; span = span.next) {
      for (int i = 0; span.to != DROPPED && i < span.columns; i++) {
        copyColumn(from, span.from + i, row, to, span.to + i, toRow, rows);
      }
    }
  }

  /**
   * Does, column by column, what copying each of the rows out and filling it from the end of the
   * last chunk would do. The order matters, as a row that filled a hole may leave later.
   */
  void replay(TableChunk from, Batch batch, TableChunk last, @Nullable TableChunk to, int toRow) {
    for (Span span = spans; span != null; span = span.next) {
      for (int i = 0; i < span.columns; i++) {
        int stride = span.stride;
        long holes = from.offsets()[span.from + i];
        long end = last.offsets()[span.from + i] + (last.size() - 1L) * stride;
        if (to == null || span.to == DROPPED) {
          fillColumn(batch, from.memory(), holes, last.memory(), end, stride);
        } else {
          long out = to.offsets()[span.to + i] + (long) toRow * stride;
          moveColumn(batch, from.memory(), holes, last.memory(), end, to.memory(), out, stride);
        }
      }
    }
  }

  private static void fillColumn(
      Batch batch, MemorySegment from, long holes, MemorySegment last, long end, int stride) {
    int[] rows = batch.rows;
    // A constant stride lets the JIT drop the choice of width, and check the end's bounds once.
    if (stride == Integer.BYTES) {
      for (int i = 0, count = batch.size; i < count; i++) {
        Segments.setInt(from, holes + 4L * rows[i], Segments.getInt(last, end - 4L * i));
      }
    } else {
      for (int i = 0, count = batch.size; i < count; i++) {
        long hole = holes + (long) rows[i] * stride;
        Segments.copyCell(last, end - (long) i * stride, from, hole, stride);
      }
    }
  }

  private static void moveColumn(
      Batch batch,
      MemorySegment from,
      long holes,
      MemorySegment last,
      long end,
      MemorySegment to,
      long out,
      int stride) {
    int[] rows = batch.rows;
    if (stride == Integer.BYTES) {
      for (int i = 0, count = batch.size; i < count; i++) {
        long hole = holes + 4L * rows[i];
        Segments.setInt(to, out + 4L * i, Segments.getInt(from, hole));
        Segments.setInt(from, hole, Segments.getInt(last, end - 4L * i));
      }
    } else {
      for (int i = 0, count = batch.size; i < count; i++) {
        long hole = holes + (long) rows[i] * stride;
        Segments.copyCell(from, hole, to, out + (long) i * stride, stride);
        Segments.copyCell(last, end - (long) i * stride, from, hole, stride);
      }
    }
  }

  private static void copy(
      Span span, TableChunk from, int fromRow, TableChunk to, int toColumn, int toRow) {
    long[] fromOffsets = from.offsets();
    long[] toOffsets = to.offsets();
    MemorySegment fromMemory = Segments.pin(from.memory());
    MemorySegment toMemory = Segments.pin(to.memory());
    long read = fromOffsets[span.from] + (long) fromRow * span.stride;
    long write = toOffsets[toColumn] + (long) toRow * span.stride;
    Segments.copyCell(fromMemory, read, toMemory, write, span.stride);
    if (span.columns > 1) {
      long readStep = fromOffsets[span.from + 1] - fromOffsets[span.from];
      long writeStep = toOffsets[toColumn + 1] - toOffsets[toColumn];
      // Not a counted loop, which the JIT would unroll at more cost than a few turns repay.
      for (long end = read + (span.columns - 1) * readStep; read != end; ) {
        read += readStep;
        write += writeStep;
        Segments.copyCell(fromMemory, read, toMemory, write, span.stride);
      }
    }
  }

  private static void copyColumn(
      TableChunk from, int column, int row, TableChunk to, int toColumn, int toRow, int rows) {
    long stride = to.table().stride(toColumn);
    MemorySegment.copy(
        from.memory(),
        from.offsets()[column] + row * stride,
        to.memory(),
        to.offsets()[toColumn] + toRow * stride,
        rows * stride);
  }

  /** Adds a column to the head of a list, or a span for it. */
  private static Span extend(@Nullable Span last, int from, int to, int stride) {
    if (last != null
        && last.stride == stride
        && to == (last.to == DROPPED ? DROPPED : last.to + last.columns)) {
      return new Span(last.from, last.to, last.columns + 1, stride, last.next);
    }
    return new Span(from, to, 1, stride, last);
  }
}
