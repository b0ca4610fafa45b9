package dev.gatun.memory.table;

import dev.gatun.memory.block.SlabAllocator;
import java.util.Arrays;

/**
 * Where the columns of a chunk start, and how many rows they hold. Chunks of one size in one table
 * share a shape.
 */
final class ChunkShape {
  static final int MAX_ROWS = 1 << 15;

  private static final int LINE = 64;

  /** Wide tables take larger blocks until a chunk streams this many rows. */
  private static final int STREAMING_ROWS = 4096;

  final int blockBytes;
  final int capacity;
  final long[] offsets;

  private ChunkShape(int blockBytes, int capacity, int[] strides) {
    this.blockBytes = blockBytes;
    this.capacity = capacity;
    this.offsets = new long[strides.length];
    for (int column = 1; column < strides.length; column++) {
      offsets[column] = offsets[column - 1] + columnBytes(strides[column - 1], capacity);
    }
  }

  static ChunkShape first(int[] strides) {
    int bytes = SlabAllocator.SMALLEST_BLOCK;
    while (totalBytes(strides, 1) > bytes) {
      bytes *= 2;
    }
    return filling(bytes, strides);
  }

  /** Returns the shape of the chunk after this one, in a table that holds {@code tableBytes}. */
  ChunkShape next(int[] strides, long tableBytes) {
    if (blockBytes < SlabAllocator.USUAL_BLOCK) {
      return filling(Math.min(4 * blockBytes, SlabAllocator.USUAL_BLOCK), strides);
    }
    boolean grows =
        capacity < STREAMING_ROWS
            && blockBytes < SlabAllocator.LARGEST_BLOCK
            && tableBytes >= 16L * 2 * blockBytes;
    return grows ? filling(2 * blockBytes, strides) : this;
  }

  /** Returns the size of a chunk with this many rows. */
  static long totalBytes(int[] strides, int rows) {
    long bytes = 0;
    for (int stride : strides) {
      bytes += columnBytes(stride, rows);
    }
    return bytes;
  }

  private static ChunkShape filling(int blockBytes, int[] strides) {
    int rows = (int) Math.min(MAX_ROWS, blockBytes / Arrays.stream(strides).asLongStream().sum());
    // A multiple of 16 leaves no scalar tail after 512-bit lanes of floats.
    rows = rows > 16 ? rows & -16 : rows;
    while (totalBytes(strides, rows) > blockBytes) {
      rows -= rows > 16 ? 16 : 1;
    }
    return new ChunkShape(blockBytes, rows, strides);
  }

  /** An odd number of cache lines keeps neighbouring columns out of the same cache sets. */
  private static long columnBytes(int stride, int rows) {
    long lines = ((long) stride * rows + LINE - 1) / LINE;
    return (lines < 16 ? lines : lines | 1) * LINE;
  }
}
