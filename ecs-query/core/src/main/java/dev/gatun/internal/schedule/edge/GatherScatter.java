package dev.gatun.internal.schedule.edge;

import static dev.gatun.memory.bits.Segments.getInt;
import static dev.gatun.memory.bits.Segments.getLong;
import static dev.gatun.memory.bits.Segments.pin;
import static dev.gatun.memory.bits.Segments.setInt;
import static dev.gatun.memory.bits.Segments.setLong;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * Moves cells between a run of consecutive ones, and the places in a column that an array names.
 * The common sizes have loops of their own, in which only the column's offset is checked.
 */
final class GatherScatter {
  private GatherScatter() {}

  /** Copies cell {@code places[from + i]} of the column to cell {@code i} of the run. */
  static void gather(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int size,
      int[] places,
      int from,
      int count) {
    switch (size) {
      case 4 -> gather4(column, start, run, first, places, from, count);
      case 8 -> gather8(column, start, run, first, places, from, count);
      case 16 -> gather16(column, start, run, first, places, from, count);
      default -> {
        for (int i = 0; i < count; i++) {
          copy(column, start + (long) size * places[from + i], run, first + (long) size * i, size);
        }
      }
    }
  }

  /** Copies cell {@code i} of the run to cell {@code places[from + i]} of the column. */
  static void scatter(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int size,
      int[] places,
      int from,
      int count) {
    switch (size) {
      case 4 -> scatter4(column, start, run, first, places, from, count);
      case 8 -> scatter8(column, start, run, first, places, from, count);
      case 16 -> scatter16(column, start, run, first, places, from, count);
      default -> {
        for (int i = 0; i < count; i++) {
          copy(run, first + (long) size * i, column, start + (long) size * places[from + i], size);
        }
      }
    }
  }

  /** Gathers from any chunks, given where each would have the cell of row number zero. */
  static void gather(
      RowNumbers rows,
      long[] origins,
      MemorySegment run,
      long first,
      int size,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      int chunk = rows.placeOf(places[from + i]);
      MemorySegment column = rows.memory(chunk);
      long cell = origins[chunk] + (long) size * places[from + i];
      if (size == 4) {
        setInt(run, first + 4L * i, getInt(column, cell));
      } else {
        copy(column, cell, run, first + (long) size * i, size);
      }
    }
  }

  /** Scatters to any chunks. */
  static void scatter(
      RowNumbers rows,
      long[] origins,
      MemorySegment run,
      long first,
      int size,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      int chunk = rows.placeOf(places[from + i]);
      MemorySegment column = rows.memory(chunk);
      long cell = origins[chunk] + (long) size * places[from + i];
      if (size == 4) {
        setInt(column, cell, getInt(run, first + 4L * i));
      } else {
        copy(run, first + (long) size * i, column, cell, size);
      }
    }
  }

  private static void gather4(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 4L * places[from + i];
      setInt(run, first + 4L * i, getInt(column, cell));
    }
  }

  private static void scatter4(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 4L * places[from + i];
      setInt(column, cell, getInt(run, first + 4L * i));
    }
  }

  private static void gather8(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 8L * places[from + i];
      setLong(run, first + 8L * i, getLong(column, cell));
    }
  }

  private static void scatter8(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 8L * places[from + i];
      setLong(column, cell, getLong(run, first + 8L * i));
    }
  }

  private static void gather16(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 16L * places[from + i];
      setLong(run, first + 16L * i, getLong(column, cell));
      setLong(run, first + 8 + 16L * i, getLong(column, cell + 8));
    }
  }

  private static void scatter16(
      MemorySegment column,
      long start,
      MemorySegment run,
      long first,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long cell = start + 16L * places[from + i];
      setLong(column, cell, getLong(run, first + 16L * i));
      setLong(column, cell + 8, getLong(run, first + 8 + 16L * i));
    }
  }

  private static void copy(
      MemorySegment source, long from, MemorySegment target, long to, int size) {
    int done = 0;
    for (; done + Long.BYTES <= size; done += Long.BYTES) {
      setLong(target, to + done, getLong(source, from + done));
    }
    if (done + Integer.BYTES <= size) {
      setInt(target, to + done, getInt(source, from + done));
      done += Integer.BYTES;
    }
    for (; done < size; done++) {
      pin(target).set(JAVA_BYTE, to + done, pin(source).get(JAVA_BYTE, from + done));
    }
  }
}
