package dev.gatun.internal.schedule.edge;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/**
 * Moves cells between a column that is indexed by row and one that is indexed by position. Both are
 * in one segment, so that a loop has only an offset to check for each cell.
 */
final class Cells {
  private Cells() {}

  /** Copies cell {@code rows[p]} of one column to cell {@code p} of the other, for a range of p. */
  static void gather(
      MemorySegment memory, long byRow, long byPosition, int size, int[] rows, int from, int to) {
    switch (size) {
      case 4 -> gather4(memory, byRow, byPosition, rows, from, to);
      case 8 -> gather8(memory, byRow, byPosition, rows, from, to);
      case 16 -> gather16(memory, byRow, byPosition, rows, from, to);
      default -> {
        for (int p = from; p < to; p++) {
          copy(memory, byRow + (long) rows[p] * size, byPosition + (long) p * size, size);
        }
      }
    }
  }

  /** Copies the same cells back. */
  static void scatter(
      MemorySegment memory, long byRow, long byPosition, int size, int[] rows, int from, int to) {
    switch (size) {
      case 4 -> scatter4(memory, byRow, byPosition, rows, from, to);
      case 8 -> scatter8(memory, byRow, byPosition, rows, from, to);
      case 16 -> scatter16(memory, byRow, byPosition, rows, from, to);
      default -> {
        for (int p = from; p < to; p++) {
          copy(memory, byPosition + (long) p * size, byRow + (long) rows[p] * size, size);
        }
      }
    }
  }

  private static void gather4(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 4L * from;
    for (int i = 0; i < to - from; i++) {
      Segments.setInt(memory, first + 4L * i, Segments.getInt(memory, byRow + 4L * rows[from + i]));
    }
  }

  private static void scatter4(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 4L * from;
    for (int i = 0; i < to - from; i++) {
      Segments.setInt(memory, byRow + 4L * rows[from + i], Segments.getInt(memory, first + 4L * i));
    }
  }

  private static void gather8(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 8L * from;
    for (int i = 0; i < to - from; i++) {
      long cell = byRow + 8L * rows[from + i];
      Segments.setLong(memory, first + 8L * i, Segments.getLong(memory, cell));
    }
  }

  private static void scatter8(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 8L * from;
    for (int i = 0; i < to - from; i++) {
      long cell = byRow + 8L * rows[from + i];
      Segments.setLong(memory, cell, Segments.getLong(memory, first + 8L * i));
    }
  }

  private static void gather16(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 16L * from;
    for (int i = 0; i < to - from; i++) {
      long cell = byRow + 16L * rows[from + i];
      Segments.setLong(memory, first + 16L * i, Segments.getLong(memory, cell));
      Segments.setLong(memory, first + 8 + 16L * i, Segments.getLong(memory, cell + 8));
    }
  }

  private static void scatter16(
      MemorySegment memory, long byRow, long byPosition, int[] rows, int from, int to) {
    long first = byPosition + 16L * from;
    for (int i = 0; i < to - from; i++) {
      long cell = byRow + 16L * rows[from + i];
      Segments.setLong(memory, cell, Segments.getLong(memory, first + 16L * i));
      Segments.setLong(memory, cell + 8, Segments.getLong(memory, first + 8 + 16L * i));
    }
  }

  private static void copy(MemorySegment memory, long from, long to, int size) {
    int done = 0;
    for (; done + Long.BYTES <= size; done += Long.BYTES) {
      Segments.setLong(memory, to + done, Segments.getLong(memory, from + done));
    }
    if (done + Integer.BYTES <= size) {
      Segments.setInt(memory, to + done, Segments.getInt(memory, from + done));
      done += Integer.BYTES;
    }
    for (; done < size; done++) {
      Segments.pin(memory).set(JAVA_BYTE, to + done, memory.get(JAVA_BYTE, from + done));
    }
  }
}
