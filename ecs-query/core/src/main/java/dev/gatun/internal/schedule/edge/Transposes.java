package dev.gatun.internal.schedule.edge;

import static dev.gatun.memory.bits.Segments.getInt;
import static dev.gatun.memory.bits.Segments.getLong;
import static dev.gatun.memory.bits.Segments.setInt;
import static dev.gatun.memory.bits.Segments.setLong;

import java.lang.foreign.MemorySegment;

/**
 * Moves rows between four columns of four-byte cells, which start at {@code a} to {@code d}, and an
 * array of quads, which have the four cells of a row side by side. A row that is picked from there
 * costs one cache line and two checks, where the columns would cost four of each.
 *
 * <p>The first column is written last, so its start may stand in for any column to leave out.
 */
final class Transposes {
  static final int BYTES = 16;

  private Transposes() {}

  /** Copies quad {@code places[from + i]} to row {@code i} of the columns. */
  static void gather(
      MemorySegment memory,
      long quads,
      long a,
      long b,
      long c,
      long d,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long quad = quads + 16L * places[from + i];
      long low = getLong(memory, quad);
      long high = getLong(memory, quad + 8);
      setInt(memory, d + 4L * i, (int) (high >>> 32));
      setInt(memory, c + 4L * i, (int) high);
      setInt(memory, b + 4L * i, (int) (low >>> 32));
      setInt(memory, a + 4L * i, (int) low);
    }
  }

  /** Copies row {@code i} of the columns to quad {@code places[from + i]}. */
  static void scatter(
      MemorySegment memory,
      long quads,
      long a,
      long b,
      long c,
      long d,
      int[] places,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      long quad = quads + 16L * places[from + i];
      long low = pair(getInt(memory, a + 4L * i), getInt(memory, b + 4L * i));
      long high = pair(getInt(memory, c + 4L * i), getInt(memory, d + 4L * i));
      setLong(memory, quad, low);
      setLong(memory, quad + 8, high);
    }
  }

  /** Copies a chunk's rows to consecutive quads. */
  static void load(
      MemorySegment memory,
      long quads,
      MemorySegment chunk,
      long a,
      long b,
      long c,
      long d,
      int count) {
    for (int i = 0; i < count; i++) {
      long low = pair(getInt(chunk, a + 4L * i), getInt(chunk, b + 4L * i));
      long high = pair(getInt(chunk, c + 4L * i), getInt(chunk, d + 4L * i));
      setLong(memory, quads + 16L * i, low);
      setLong(memory, quads + 8 + 16L * i, high);
    }
  }

  /** Copies consecutive quads to a chunk's rows. */
  static void store(
      MemorySegment memory,
      long quads,
      MemorySegment chunk,
      long a,
      long b,
      long c,
      long d,
      int count) {
    for (int i = 0; i < count; i++) {
      long low = getLong(memory, quads + 16L * i);
      long high = getLong(memory, quads + 8 + 16L * i);
      setInt(chunk, d + 4L * i, (int) (high >>> 32));
      setInt(chunk, c + 4L * i, (int) high);
      setInt(chunk, b + 4L * i, (int) (low >>> 32));
      setInt(chunk, a + 4L * i, (int) low);
    }
  }

  private static long pair(int low, int high) {
    return Integer.toUnsignedLong(low) | (long) high << 32;
  }
}
