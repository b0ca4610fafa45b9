package dev.gatun.render.share;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.Slab;
import dev.gatun.memory.Storage;
import dev.gatun.query.Chunk;
import java.util.ArrayList;
import java.util.BitSet;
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
    long entitiesVersion = -1;

    final List<Reported> types = new ArrayList<>();

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Seen that && chunkId == that.chunkId;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(chunkId);
    }

    Reported of(ComponentType<?> type) {
      for (int i = 0; i < types.size(); i++) {
        if (types.get(i).type.equals(type)) {
          return types.get(i);
        }
      }
      types.add(new Reported(type));
      return types.getLast();
    }
  }

  /** The columns of one component that have been reported at one version. */
  private static final class Reported {
    final ComponentType<?> type;
    final BitSet columns = new BitSet();
    long version;

    Reported(ComponentType<?> type) {
      this.type = type;
    }
  }

  private final Map<Seen, Seen> chunks = new HashMap<>();
  private final Seen probe = new Seen();
  private long round;
  private int seenThisRound;

  /** Starts with every column unknown. */
  public ColumnChanges() {}

  /**
   * Reports the columns that hold some fields of a component, except those that are unchanged since
   * they were last reported. The chunk's query must read the component, and the chunk must have it.
   *
   * @param fields places in the component's layout
   */
  public void collect(Chunk chunk, ComponentType<?> type, int[] fields, Visitor visitor) {
    Reported reported = find(chunk).of(type);
    long version = chunk.version(type);
    if (reported.version != version) {
      reported.version = version;
      reported.columns.clear();
    }
    for (int field : fields) {
      int column = type.storage() == Storage.PACKED ? 0 : field;
      if (!reported.columns.get(column)) {
        long offset = chunk.slabOffset(type, field) - chunk.offset(type, field);
        visitor.changed(chunk.slab(), offset, (long) chunk.size() * chunk.stride(type, field));
        reported.columns.set(column);
      }
    }
  }

  /**
   * Reports the column of a chunk's entities, unless it is unchanged since it was last reported.
   */
  public void collectEntities(Chunk chunk, Visitor visitor) {
    Seen seen = find(chunk);
    if (seen.entitiesVersion != chunk.entitiesVersion()) {
      seen.entitiesVersion = chunk.entitiesVersion();
      visitor.changed(chunk.slab(), chunk.entitiesSlabOffset(), (long) chunk.size() * Long.BYTES);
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
