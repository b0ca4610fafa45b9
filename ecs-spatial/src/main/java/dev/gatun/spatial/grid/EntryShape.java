package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/**
 * What a grid keeps of one entity: its id, its point, then the copied fields. Searches wait for
 * memory more than they compute, so these lie together and are as small as they can be.
 *
 * @param narrow whether the coordinates are floats
 * @param bytes the size of an entry, which is a multiple of eight
 */
record EntryShape(boolean narrow, int bytes) {
  private static final int POINT = Long.BYTES;

  static int firstField(boolean narrow) {
    return POINT + 3 * (narrow ? Float.BYTES : Double.BYTES);
  }

  /** Returns where a slot's entry starts. */
  long at(int slot) {
    return (long) slot * bytes;
  }

  long entity(MemorySegment entries, int slot) {
    return Segments.getLong(entries, at(slot));
  }

  /** Returns a coordinate: 0 for x, 1 for y, 2 for z. */
  double coordinate(MemorySegment entries, int slot, long axis) {
    return narrow
        ? Segments.pin(entries).get(JAVA_FLOAT_UNALIGNED, at(slot) + POINT + axis * Float.BYTES)
        : Segments.pin(entries).get(JAVA_DOUBLE_UNALIGNED, at(slot) + POINT + axis * Double.BYTES);
  }

  void setCoordinate(MemorySegment entries, int slot, long axis, double value) {
    if (narrow) {
      Segments.pin(entries)
          .set(JAVA_FLOAT_UNALIGNED, at(slot) + POINT + axis * Float.BYTES, (float) value);
    } else {
      Segments.pin(entries)
          .set(JAVA_DOUBLE_UNALIGNED, at(slot) + POINT + axis * Double.BYTES, value);
    }
  }

  void copy(MemorySegment from, int fromSlot, MemorySegment to, int toSlot) {
    long source = at(fromSlot);
    long target = at(toSlot);
    // An entry has at least three words, and a loop costs more than they do.
    Segments.setLong(to, target, Segments.getLong(from, source));
    Segments.setLong(to, target + 8, Segments.getLong(from, source + 8));
    Segments.setLong(to, target + 16, Segments.getLong(from, source + 16));
    for (long word = 24; word < bytes; word += Long.BYTES) {
      Segments.setLong(to, target + word, Segments.getLong(from, source + word));
    }
  }
}
