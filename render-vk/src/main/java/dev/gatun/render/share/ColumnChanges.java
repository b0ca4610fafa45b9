package dev.gatun.render.share;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Slab;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the byte ranges of slabs that a copy of them has to refresh.
 *
 * <p>Each round, {@link #collect} the columns that you draw, then call {@link #endRound}. A steady
 * round allocates nothing. Use an instance with one world, on one thread at a time.
 */
public final class ColumnChanges {
  /** Receives one changed column. */
  @FunctionalInterface
  public interface Visitor {
    /** The {@code bytes} at {@code offset} in {@code slab} are new, or may have changed. */
    void changed(Slab slab, long offset, long bytes);
  }

  /**
   * What has been reported of one chunk. It is its own key, so that looking it up boxes nothing.
   */
  private static final class Seen {
    long chunkId;
    long round;
    int rows;
    int used;
    long[] offsetsAndVersions = new long[16];

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Seen that && chunkId == that.chunkId;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(chunkId);
    }

    /** Notes a column's version, and returns whether that is news. */
    boolean update(long offset, long version) {
      int at = 0;
      while (at < used && offsetsAndVersions[at] != offset) {
        at += 2;
      }
      if (at < used && offsetsAndVersions[at + 1] == version) {
        return false;
      }
      if (at == offsetsAndVersions.length) {
        offsetsAndVersions = Arrays.copyOf(offsetsAndVersions, 2 * at);
      }
      used = Math.max(used, at + 2);
      offsetsAndVersions[at] = offset;
      offsetsAndVersions[at + 1] = version;
      return true;
    }
  }

  private final Map<Seen, Seen> chunks = new HashMap<>();
  private final Seen probe = new Seen();
  private long round;
  private int seenThisRound;

  /** Starts with every column unknown. */
  public ColumnChanges() {}

  /** Collects every column of the given types, in the chunks of a query that reads them. */
  public void collect(Query<?> query, List<? extends ComponentType<?>> types, Visitor visitor) {
    query.forEachChunk(chunk -> {
      for (int t = 0; t < types.size(); t++) {
        ComponentType<?> type = types.get(t);
        for (int field = 0; chunk.has(type) && field < type.layout().fields().size(); field++) {
          collect(chunk, type, field, visitor);
        }
      }
    });
  }

  /** Reports the column that holds a field, unless it is unchanged since it was last reported. */
  public void collect(Chunk chunk, ComponentType<?> type, int field, Visitor visitor) {
    Seen seen = find(chunk);
    long offset = chunk.slabOffset(type, field) - chunk.offset(type, field);
    if (seen.update(offset, chunk.version(type))) {
      visitor.changed(chunk.slab(), offset, (long) chunk.size() * chunk.stride(type, field));
    }
  }

  private Seen find(Chunk chunk) {
    probe.chunkId = chunk.id();
    Seen seen = chunks.get(probe);
    if (seen == null) {
      seen = new Seen();
      seen.chunkId = chunk.id();
      seen.round = round - 1;
      chunks.put(seen, seen);
    }
    if (seen.round != round) {
      seen.round = round;
      seenThisRound++;
    }
    if (chunk.size() > seen.rows) {
      seen.used = 0;
    }
    seen.rows = chunk.size();
    return seen;
  }

  /** Forgets the chunks that this round did not visit. */
  public void endRound() {
    if (seenThisRound < chunks.size()) {
      chunks.keySet().removeIf(seen -> seen.round != round);
    }
    round++;
    seenThisRound = 0;
  }
}
