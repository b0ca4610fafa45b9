package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EntryWriterTest {
  private static final int[] ENTRY_OF_ROW = {4, 0, 5, 2};
  private static final int ENTRIES = 6;

  @Test
  void writesColumnsOfAnySizesAndNothingAroundThem() {
    Random random = new Random(1);
    EntryWriter writer = new EntryWriter(RowBatch.MOST_ROWS);
    for (int round = 0; round < 2000; round++) {
      int[] sizes = random.ints(random.nextInt(30), 0, 4).map(log -> 1 << log).toArray();
      int first = Integer.BYTES * random.nextInt(6);
      int step = Math.ceilDiv(first + IntStream.of(sizes).sum(), Integer.BYTES) * Integer.BYTES;
      byte[] expected = new byte[ENTRIES * step];
      random.nextBytes(expected);
      try (Arena arena = Arena.ofConfined()) {
        MemorySegment memory = arena.allocateFrom(JAVA_BYTE, expected);
        for (int entry : ENTRY_OF_ROW) {
          Arrays.fill(expected, entry * step + first, (entry + 1) * step, (byte) 0);
        }

        writer.begin(memory, step, ENTRY_OF_ROW, ENTRY_OF_ROW.length, first);
        int offset = first;
        for (int size : sizes) {
          long[] bits = writer.next();
          for (int row = 0; row < ENTRY_OF_ROW.length; row++) {
            bits[row] = random.nextLong() >>> (Long.SIZE - size * Byte.SIZE);
            for (int i = 0; i < size; i++) {
              expected[ENTRY_OF_ROW[row] * step + offset + i] =
                  (byte) (bits[row] >>> (i * Byte.SIZE));
            }
          }
          writer.append(size);
          offset += size;
        }
        writer.end();

        assertThat(memory.toArray(JAVA_BYTE)).as(Arrays.toString(sizes)).isEqualTo(expected);
      }
    }
  }
}
