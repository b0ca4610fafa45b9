package dev.gatun.spatial.grid;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/**
 * Writes the entries of a batch of rows, given column by column. Entries lie all over memory, and
 * each visit to one costs more than its stores. So columns are joined into little-endian words,
 * which the JIT vectorizes, and a visit stores up to 36 bytes.
 */
final class EntryWriter {
  private static final int WORDS = 4;
  private static final int MOST_BYTES = WORDS * Long.BYTES + Integer.BYTES;

  /** What is not yet stored. The words past the fourth take what a visit cannot. */
  private final long[][] words;

  private final long[] unaligned;
  private MemorySegment memory = MemorySegment.NULL;
  private int[] entries = {};
  private int rows;
  private long step;
  private int offset;
  private int bytes;

  EntryWriter(int mostRows) {
    words = new long[WORDS + 2][mostRows];
    unaligned = new long[mostRows];
  }

  /** Starts at an offset in each entry, which is a multiple of four. */
  void begin(MemorySegment target, int entryBytes, int[] entryOfRow, int count, int firstOffset) {
    memory = target;
    step = entryBytes;
    entries = entryOfRow;
    rows = count;
    offset = firstOffset;
    bytes = 0;
  }

  /** Returns the array to fill with the next column's bits, with zeros above them. */
  long[] next() {
    return bytes % Long.BYTES == 0 ? words[bytes / Long.BYTES] : unaligned;
  }

  /** Takes what was put into {@link #next}, given the size of one value. */
  void append(int size) {
    int used = bytes % Long.BYTES;
    if (used != 0) {
      merge(words[bytes / Long.BYTES], used * Byte.SIZE);
      if (used + size > Long.BYTES) {
        carry(words[bytes / Long.BYTES + 1], (Long.BYTES - used) * Byte.SIZE);
      }
    }
    bytes += size;
    if (bytes > MOST_BYTES) {
      store(WORDS, false);
      offset += WORDS * Long.BYTES;
      bytes -= WORDS * Long.BYTES;
      for (int word = WORDS; word < words.length; word++) {
        long[] free = words[word - WORDS];
        words[word - WORDS] = words[word];
        words[word] = free;
      }
    }
  }

  void end() {
    int halves = Math.ceilDiv(bytes, Integer.BYTES);
    store(halves / 2, halves % 2 != 0);
  }

  private void merge(long[] word, int shift) {
    for (int i = 0; i < rows; i++) {
      word[i] |= unaligned[i] << shift;
    }
  }

  private void carry(long[] word, int shift) {
    for (int i = 0; i < rows; i++) {
      word[i] = unaligned[i] >>> shift;
    }
  }

  private void store(int count, boolean half) {
    MemorySegment to = Segments.pin(memory);
    long[] first = words[0];
    long[] second = words[1];
    long[] third = words[2];
    long[] fourth = words[3];
    long[] last = words[count];
    int[] entryOfRow = entries;
    long stride = step;
    long start = offset;
    for (int i = 0, end = rows; i < end; i++) {
      long at = start + entryOfRow[i] * stride;
      if (count > 0) {
        Segments.setLong(to, at, first[i]);
      }
      if (count > 1) {
        Segments.setLong(to, at + Long.BYTES, second[i]);
      }
      if (count > 2) {
        Segments.setLong(to, at + 2 * Long.BYTES, third[i]);
      }
      if (count > 3) {
        Segments.setLong(to, at + 3 * Long.BYTES, fourth[i]);
      }
      if (half) {
        Segments.setInt(to, at + (long) count * Long.BYTES, (int) last[i]);
      }
    }
  }
}
