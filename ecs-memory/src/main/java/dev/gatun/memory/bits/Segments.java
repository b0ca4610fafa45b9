package dev.gatun.memory.bits;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * Bounds-checked access to native segments that stays fast whatever else the JVM runs.
 *
 * <p>The JDK's segment code has one type profile for all callers. Comparing a segment's class with
 * a constant first tells the JIT the exact class, so that it needs no profile.
 */
public final class Segments {
  private static final Class<?> NATIVE = MemorySegment.NULL.getClass();

  private Segments() {}

  /** Returns whether the segment is native, and not mapped from a file. */
  public static boolean isPlainNative(MemorySegment segment) {
    return segment.getClass() == NATIVE;
  }

  /** Returns the segment, with its exact class known to the JIT. */
  public static MemorySegment pin(MemorySegment segment) {
    if (segment.getClass() != NATIVE) {
      throw new AssertionError("Not a native segment");
    }
    return segment;
  }

  public static int getInt(MemorySegment segment, long offset) {
    return pin(segment).get(JAVA_INT_UNALIGNED, offset);
  }

  public static void setInt(MemorySegment segment, long offset, int value) {
    pin(segment).set(JAVA_INT_UNALIGNED, offset, value);
  }

  public static long getLong(MemorySegment segment, long offset) {
    return pin(segment).get(JAVA_LONG_UNALIGNED, offset);
  }

  public static void setLong(MemorySegment segment, long offset, long value) {
    pin(segment).set(JAVA_LONG_UNALIGNED, offset, value);
  }

  /** Copies one cell of a column. The common sizes skip the set-up of a bulk copy. */
  public static void copyCell(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, int bytes) {
    if (bytes == Integer.BYTES) {
      setInt(to, toOffset, getInt(from, fromOffset));
    } else if (bytes == Long.BYTES) {
      setLong(to, toOffset, getLong(from, fromOffset));
    } else if (bytes == Byte.BYTES) {
      pin(to).set(JAVA_BYTE, toOffset, pin(from).get(JAVA_BYTE, fromOffset));
    } else {
      MemorySegment.copy(pin(from), fromOffset, pin(to), toOffset, bytes);
    }
  }

  /** Copies cells that are {@code step} bytes apart into a column. */
  public static void gatherCells(
      MemorySegment from, long start, long step, MemorySegment to, long at, int bytes, int count) {
    if (bytes == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        setInt(to, at + (long) i * Integer.BYTES, getInt(from, start + i * step));
      }
    } else if (bytes == Long.BYTES) {
      for (int i = 0; i < count; i++) {
        setLong(to, at + (long) i * Long.BYTES, getLong(from, start + i * step));
      }
    } else {
      for (int i = 0; i < count; i++) {
        copyCell(from, start + i * step, to, at + (long) i * bytes, bytes);
      }
    }
  }

  /** Repeats the cell at {@code offset} until there are {@code count} of them. */
  public static void repeatCell(MemorySegment segment, long offset, int bytes, int count) {
    long total = (long) bytes * count;
    for (long done = bytes; done < total; done *= 2) {
      MemorySegment.copy(segment, offset, segment, offset + done, Math.min(done, total - done));
    }
  }

  /** Stores so many longs, each one more than the last. */
  public static void countUp(MemorySegment segment, long offset, long first, int count) {
    for (int i = 0; i < count; i++) {
      setLong(segment, offset + (long) i * Long.BYTES, first + i);
    }
  }

  /** Sets a short range to zero without making a slice. */
  public static void zero(MemorySegment segment, long offset, int bytes) {
    long end = offset + bytes;
    for (; offset + Long.BYTES <= end; offset += Long.BYTES) {
      setLong(segment, offset, 0);
    }
    for (; offset != end; offset++) {
      pin(segment).set(JAVA_BYTE, offset, (byte) 0);
    }
  }
}
