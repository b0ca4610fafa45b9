package dev.gatun.embed.internal.state;

import dev.gatun.component.ComponentType;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.internal.raw.CBuffer;
import dev.gatun.embed.internal.raw.Pointers;
import dev.gatun.embed.internal.type.ComponentInfo;
import dev.gatun.query.Chunk;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Collects chunks, and shows them to C as an array of {@code gatun_chunk}. Reuse allocates nothing.
 */
final class ChunkArray implements Consumer<Chunk> {
  private static final int CHUNK_WORDS = 6;

  private final List<ComponentType<?>> types;
  private final int columnCount;
  private final CBuffer buffer = new CBuffer();

  /** For each chunk, its struct, then its column pointers, then their versions. */
  private long[] words = new long[0];

  private int count;

  ChunkArray(List<ComponentType<?>> types) {
    this.types = types;
    this.columnCount = types.stream().mapToInt(ComponentInfo::columnCount).sum();
  }

  void clear() {
    count = 0;
  }

  int count() {
    return count;
  }

  int checkVisited(long visited) {
    if (visited < 0 || visited > count) {
      throw EmbedError.BAD_CONSTANT.exception(
          "%s chunks cannot have been visited, as there are %s. Give at most chunk_count."
              .formatted(Long.toUnsignedString(visited), count));
    }
    return (int) visited;
  }

  @Override
  public void accept(Chunk chunk) {
    int at = count++ * wordsPerChunk();
    if (words.length < at + wordsPerChunk()) {
      words = Arrays.copyOf(words, 2 * (at + wordsPerChunk()));
    }
    words[at] = chunk.size();
    words[at + 1] = chunk.entities().address();
    words[at + 4] = chunk.id();
    words[at + 5] = chunk.slab().id();
    at += CHUNK_WORDS;
    for (int i = 0; i < types.size(); i++) {
      ComponentType<?> type = types.get(i);
      boolean present = chunk.has(type);
      for (int column = 0; column < ComponentInfo.columnCount(type); column++, at++) {
        words[at] = present ? chunk.column(type, column).address() : 0;
        words[at + columnCount] = present ? chunk.version(type) : 0;
      }
    }
  }

  /** Returns the array's address, which lives until the next call. */
  long write() {
    long array = buffer.reserve(8L * count * wordsPerChunk());
    long extras = array + 8L * count * CHUNK_WORDS;
    for (int i = 0; i < count; i++, extras += 16L * columnCount) {
      int at = i * wordsPerChunk();
      words[at + 2] = extras;
      words[at + 3] = extras + 8L * columnCount;
      for (int word = 0; word < wordsPerChunk(); word++) {
        long target =
            word < CHUNK_WORDS
                ? array + 8L * (i * (long) CHUNK_WORDS + word)
                : extras + 8L * (word - CHUNK_WORDS);
        Pointers.setLong(target, words[at + word]);
      }
    }
    return array;
  }

  private int wordsPerChunk() {
    return CHUNK_WORDS + 2 * columnCount;
  }
}
