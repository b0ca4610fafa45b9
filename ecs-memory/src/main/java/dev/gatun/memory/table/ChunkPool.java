package dev.gatun.memory.table;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.MemoryError;
import dev.gatun.memory.block.Block;
import dev.gatun.memory.block.SlabAllocator;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives tables their chunks, and numbers them so that the entity index can name one in 26 bits. */
public final class ChunkPool {
  static final int MAX_CHUNKS = 1 << 26;

  private final SlabAllocator allocator;
  private final BitSet numbersInUse = new BitSet();
  private final Map<ColumnGroup, Directory> directories = new HashMap<>();
  private @Nullable TableChunk[] byNumber = new TableChunk[16];
  private int lowestFree;
  private long nextId;
  long version;

  public ChunkPool(SlabAllocator allocator) {
    this.allocator = allocator;
  }

  /** Returns the chunk with this {@link TableChunk#number()}. */
  public TableChunk chunk(int number) {
    return requireNonNull(byNumber[number]);
  }

  /** Returns a number that rises whenever the chunks that some table has in use change. */
  public long version() {
    return version;
  }

  /** Returns a bound on the numbers of all chunks. */
  public int numberLimit() {
    return byNumber.length;
  }

  /** Returns a component's directory, which from then on follows the chunks that come and go. */
  public synchronized Directory directoryOf(ColumnGroup group) {
    Directory directory = directories.get(group);
    if (directory == null) {
      directory = new Directory(group);
      directory.reserveChunks(byNumber.length);
      directories.put(group, directory);
      for (TableChunk chunk : byNumber) {
        int place = chunk == null ? -1 : chunk.table().placeOf(group.id());
        if (chunk != null && place >= 0) {
          directory.add(chunk, place);
        }
      }
    }
    return directory;
  }

  TableChunk allocate(Table table, ChunkShape shape, boolean zeroed) {
    int number = numbersInUse.nextClearBit(lowestFree);
    if (number == MAX_CHUNKS) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "The world has %s chunks, which is the limit. Use fewer tables.".formatted(MAX_CHUNKS));
    }
    Block block = allocator.allocate(shape.blockBytes, zeroed);
    if (number == byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * number);
      directories.values().forEach(directory -> directory.reserveChunks(2 * number));
    }
    TableChunk chunk = new TableChunk(table, shape, block, number, ++nextId);
    byNumber[number] = chunk;
    numbersInUse.set(number);
    lowestFree = number + 1;
    for (int place = 0; place < table.groupCount(); place++) {
      Directory directory = directories.get(table.group(place));
      if (directory != null) {
        directory.add(chunk, place);
      }
    }
    return chunk;
  }

  void free(TableChunk chunk) {
    allocator.free(chunk.block());
    byNumber[chunk.number()] = null;
    numbersInUse.clear(chunk.number());
    lowestFree = Math.min(lowestFree, chunk.number());
    for (int place = 0; place < chunk.table().groupCount(); place++) {
      Directory directory = directories.get(chunk.table().group(place));
      if (directory != null) {
        directory.remove(chunk.number());
      }
    }
  }
}
