package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Remembers how far the rows of some chunks, and some of their components, had changed. */
final class ChunkVersions {
  private final RowNumbers rows;
  private final List<StoredType> types = new ArrayList<>();
  private long[] seen = {};
  private int count = -1;
  private int ownMarks;

  ChunkVersions(RowNumbers rows) {
    this.rows = rows;
  }

  /**
   * Watches a component that each of the chunks has.
   *
   * @param marked whether the start of each run counts it as written, which is then no change
   */
  void watch(StoredType type, boolean marked) {
    types.add(type);
    ownMarks += marked ? 1 : 0;
  }

  /** Remembers the versions during a run, for the next run to compare. */
  void remember() {
    count = rows.chunkCount();
    if (seen.length < 2 * count) {
      seen = Arrays.copyOf(seen, 4 * count);
    }
    for (int i = 0; i < count; i++) {
      seen[2 * i] = rows.chunk(i).id();
      seen[2 * i + 1] = versionOf(rows.chunk(i)) + ownMarks;
    }
  }

  void forget() {
    count = -1;
  }

  /** Returns whether all is as it was remembered. */
  boolean hold() {
    boolean same = count == rows.chunkCount();
    for (int i = 0; same && i < count; i++) {
      same = seen[2 * i] == rows.chunk(i).id() && seen[2 * i + 1] == versionOf(rows.chunk(i));
    }
    return same;
  }

  /** Versions only rise, so their sum changes whenever one of them does. */
  private long versionOf(TableChunk chunk) {
    long sum = chunk.rowVersion();
    for (int i = 0; i < types.size(); i++) {
      sum += chunk.version(chunk.table().placeOf(types.get(i).id()));
    }
    return sum;
  }
}
