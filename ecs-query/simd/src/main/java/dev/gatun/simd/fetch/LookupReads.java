package dev.gatun.simd.fetch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import dev.gatun.simd.source.LookupView;
import dev.gatun.simd.source.LookupView.Cell;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields at a block of {@linkplain LookupView addresses}. A row whose address has no value
 * keeps what its results held.
 *
 * <p>While addresses stay in one region, its checks are outside the loop and each field has a loop
 * of its own. Otherwise one loop reads all fields, and pays for those checks once a row.
 *
 * <p>If there is a flat copy of the component, the addresses are places among its words. Those of
 * rows that found nothing may then be any numbers, and so are their results.
 */
public final class LookupReads {
  /** The most fields that are read together. */
  public static final int TOGETHER = 4;

  private static final int SHORTEST_RUN = 16;

  /**
   * Fields of one width, in the order of their places in memory. The last one fills up the four.
   *
   * @param columns how many starts a region has
   */
  public record Group(int columns, Cell a, Cell b, Cell c, Cell d) {
    public static Group of(int columns, List<Cell> cells) {
      int last = cells.size() - 1;
      return new Group(
          columns,
          cells.getFirst(),
          cells.get(Math.min(1, last)),
          cells.get(Math.min(2, last)),
          cells.getLast());
    }
  }

  private LookupReads() {}

  @Batched
  public static void ints(
      int rows,
      int[] words,
      MemorySegment[] memories,
      long[] starts,
      Group group,
      @In long[] addresses,
      @Out int @Nullable [] a,
      @Out int @Nullable [] b,
      @Out int @Nullable [] c,
      @Out int @Nullable [] d) {
    if (words.length > 0) {
      flatInts(rows, words, group.a().word(), addresses, a);
      flatInts(rows, words, group.b().word(), addresses, b);
      flatInts(rows, words, group.c().word(), addresses, c);
      flatInts(rows, words, group.d().word(), addresses, d);
      return;
    }
    int scattered = SHORTEST_RUN;
    for (int from = 0, to; from < rows; from = to) {
      int region = regionOfRun(addresses, from, rows, memories.length);
      if (region < 0) {
        to = Math.min(rows, from + scattered);
        scattered *= 8;
        scatteredInts(memories, starts, group, addresses, from, to, a, b, c, d);
      } else {
        MemorySegment memory = memories[region];
        int first = region * group.columns();
        to = intsIn(memory, starts, first, group.a(), addresses, from, rows, a);
        to = intsIn(memory, starts, first, group.b(), addresses, from, to, b);
        to = intsIn(memory, starts, first, group.c(), addresses, from, to, c);
        to = intsIn(memory, starts, first, group.d(), addresses, from, to, d);
      }
    }
  }

  @Batched
  public static void longs(
      int rows,
      int[] words,
      MemorySegment[] memories,
      long[] starts,
      Group group,
      @In long[] addresses,
      @Out long @Nullable [] a,
      @Out long @Nullable [] b,
      @Out long @Nullable [] c,
      @Out long @Nullable [] d) {
    if (words.length > 0) {
      flatLongs(rows, words, group.a().word(), addresses, a);
      flatLongs(rows, words, group.b().word(), addresses, b);
      flatLongs(rows, words, group.c().word(), addresses, c);
      flatLongs(rows, words, group.d().word(), addresses, d);
      return;
    }
    int scattered = SHORTEST_RUN;
    for (int from = 0, to; from < rows; from = to) {
      int region = regionOfRun(addresses, from, rows, memories.length);
      if (region < 0) {
        to = Math.min(rows, from + scattered);
        scattered *= 8;
        scatteredLongs(memories, starts, group, addresses, from, to, a, b, c, d);
      } else {
        MemorySegment memory = memories[region];
        int first = region * group.columns();
        to = longsIn(memory, starts, first, group.a(), addresses, from, rows, a);
        to = longsIn(memory, starts, first, group.b(), addresses, from, to, b);
        to = longsIn(memory, starts, first, group.c(), addresses, from, to, c);
        to = longsIn(memory, starts, first, group.d(), addresses, from, to, d);
      }
    }
  }

  /** Reads one field of any width, at an index that may differ between rows. */
  @Batched
  public static void element(
      int rows,
      int[] words,
      MemorySegment[] memories,
      long[] starts,
      int columns,
      Cell cell,
      @In long[] addresses,
      @In int[] indexes,
      @Out int @Nullable [] narrow,
      @Out long @Nullable [] wide) {
    if (words.length > 0) {
      flatElement(rows, words, cell, addresses, indexes, narrow, wide);
      return;
    }
    int size = cell.size();
    boolean unsigned = cell.carrier() == char.class;
    for (int i = 0; i < rows; i++) {
      int region = region(addresses[i]);
      if (region < 0 || region >= memories.length) {
        continue;
      }
      MemorySegment memory = Segments.pin(memories[region]);
      long offset = offset(starts, region * columns, cell, addresses[i]) + (long) indexes[i] * size;
      if (offset < 0 || offset > memory.byteSize() - size) {
        continue;
      }
      if (wide != null) {
        wide[i] = memory.get(JAVA_LONG_UNALIGNED, offset);
      } else if (narrow != null) {
        narrow[i] =
            switch (size) {
              case Byte.BYTES -> memory.get(JAVA_BYTE, offset);
              case Short.BYTES ->
                  unsigned
                      ? memory.get(JAVA_CHAR_UNALIGNED, offset)
                      : memory.get(JAVA_SHORT_UNALIGNED, offset);
              default -> memory.get(JAVA_INT_UNALIGNED, offset);
            };
      }
    }
  }

  /** Returns a row's region if the next rows seem to stay in it, or else a negative number. */
  private static int regionOfRun(long[] addresses, int from, int rows, int regions) {
    int region = region(addresses[from]);
    for (int i = from + 1; i < Math.min(rows, from + SHORTEST_RUN); i++) {
      if (region(addresses[i]) != region && addresses[i] >= 0) {
        return -1;
      }
    }
    return region < regions ? region : -1;
  }

  /** Reads while the addresses are in the region of the first, and returns how far that was. */
  private static int intsIn(
      MemorySegment region,
      long[] starts,
      int first,
      Cell cell,
      long[] addresses,
      int from,
      int to,
      int @Nullable [] values) {
    if (values == null) {
      return to;
    }
    MemorySegment memory = Segments.pin(region);
    long base = addresses[from] & -1L << Integer.SIZE;
    long start = starts[first + cell.column()] + cell.offset();
    long stride = cell.stride();
    long limit = rowsThatFit(memory, start, cell);
    for (int i = from; i < to; i++) {
      long row = addresses[i] - base;
      if (Long.compareUnsigned(row, limit) < 0) {
        values[i] = memory.get(JAVA_INT_UNALIGNED, start + row * stride);
      } else if (addresses[i] >= 0 && region(row) != 0) {
        return i;
      }
    }
    return to;
  }

  private static int longsIn(
      MemorySegment region,
      long[] starts,
      int first,
      Cell cell,
      long[] addresses,
      int from,
      int to,
      long @Nullable [] values) {
    if (values == null) {
      return to;
    }
    MemorySegment memory = Segments.pin(region);
    long base = addresses[from] & -1L << Integer.SIZE;
    long start = starts[first + cell.column()] + cell.offset();
    long stride = cell.stride();
    long limit = rowsThatFit(memory, start, cell);
    for (int i = from; i < to; i++) {
      long row = addresses[i] - base;
      if (Long.compareUnsigned(row, limit) < 0) {
        values[i] = memory.get(JAVA_LONG_UNALIGNED, start + row * stride);
      } else if (addresses[i] >= 0 && region(row) != 0) {
        return i;
      }
    }
    return to;
  }

  private static void scatteredInts(
      MemorySegment[] memories,
      long[] starts,
      Group group,
      long[] addresses,
      int from,
      int to,
      int @Nullable [] a,
      int @Nullable [] b,
      int @Nullable [] c,
      int @Nullable [] d) {
    for (int i = from; i < to; i++) {
      long address = addresses[i];
      int region = region(address);
      if (region < 0 || region >= memories.length) {
        continue;
      }
      MemorySegment memory = Segments.pin(memories[region]);
      int first = region * group.columns();
      long last = offset(starts, first, group.d(), address);
      if (last > memory.byteSize() - Integer.BYTES) {
        continue;
      }
      if (a != null) {
        a[i] = memory.get(JAVA_INT_UNALIGNED, offset(starts, first, group.a(), address));
      }
      if (b != null) {
        b[i] = memory.get(JAVA_INT_UNALIGNED, offset(starts, first, group.b(), address));
      }
      if (c != null) {
        c[i] = memory.get(JAVA_INT_UNALIGNED, offset(starts, first, group.c(), address));
      }
      if (d != null) {
        d[i] = memory.get(JAVA_INT_UNALIGNED, last);
      }
    }
  }

  private static void scatteredLongs(
      MemorySegment[] memories,
      long[] starts,
      Group group,
      long[] addresses,
      int from,
      int to,
      long @Nullable [] a,
      long @Nullable [] b,
      long @Nullable [] c,
      long @Nullable [] d) {
    for (int i = from; i < to; i++) {
      long address = addresses[i];
      int region = region(address);
      if (region < 0 || region >= memories.length) {
        continue;
      }
      MemorySegment memory = Segments.pin(memories[region]);
      int first = region * group.columns();
      long last = offset(starts, first, group.d(), address);
      if (last > memory.byteSize() - Long.BYTES) {
        continue;
      }
      if (a != null) {
        a[i] = memory.get(JAVA_LONG_UNALIGNED, offset(starts, first, group.a(), address));
      }
      if (b != null) {
        b[i] = memory.get(JAVA_LONG_UNALIGNED, offset(starts, first, group.b(), address));
      }
      if (c != null) {
        c[i] = memory.get(JAVA_LONG_UNALIGNED, offset(starts, first, group.c(), address));
      }
      if (d != null) {
        d[i] = memory.get(JAVA_LONG_UNALIGNED, last);
      }
    }
  }

  private static long rowsThatFit(MemorySegment memory, long start, Cell cell) {
    long room = memory.byteSize() - start - cell.size();
    return room < 0 ? 0 : Math.min(room / cell.stride() + 1, Integer.MAX_VALUE);
  }

  private static long offset(long[] starts, int first, Cell cell, long address) {
    return starts[first + cell.column()]
        + Integer.toUnsignedLong((int) address) * cell.stride()
        + cell.offset();
  }

  private static int region(long address) {
    return (int) (address >> Integer.SIZE);
  }

  private static void flatInts(
      int rows, int[] words, int word, long[] places, int @Nullable [] values) {
    if (values == null) {
      return;
    }
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + word;
      if (at >= 0 && at < words.length) {
        values[i] = words[at];
      }
    }
  }

  private static void flatLongs(
      int rows, int[] words, int word, long[] places, long @Nullable [] values) {
    if (values == null) {
      return;
    }
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + word;
      if (at >= 0 && at < words.length - 1) {
        values[i] = pair(words, at);
      }
    }
  }

  private static void flatElement(
      int rows,
      int[] words,
      Cell cell,
      long[] places,
      int[] indexes,
      int @Nullable [] narrow,
      long @Nullable [] wide) {
    int size = cell.words();
    int bits = cell.carrier() == char.class ? Character.MAX_VALUE : -1;
    for (int i = 0; i < rows; i++) {
      int at = (int) places[i] + cell.word() + indexes[i] * size;
      if (at < 0 || at > words.length - size) {
        continue;
      }
      if (wide != null) {
        wide[i] = pair(words, at);
      } else if (narrow != null) {
        narrow[i] = words[at] & bits;
      }
    }
  }

  private static long pair(int[] words, int at) {
    return (long) words[at + 1] << Integer.SIZE | Integer.toUnsignedLong(words[at]);
  }
}
