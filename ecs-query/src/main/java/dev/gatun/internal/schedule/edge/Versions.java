package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.TableChunk;
import java.util.Arrays;

/** Remembers how far the rows of some chunks, and some of their components, had changed. */
final class Versions {
  private final RowNumbers rows;
  private final StoredType[] types;
  private long[] seen = {};
  private int count = -1;

  /** The types are in the tables, and each of the chunks has them. */
  Versions(RowNumbers rows, StoredType... types) {
    this.rows = rows;
    this.types = types;
  }

  void remember() {
    count = rows.chunkCount();
    if (seen.length < 2 * count) {
      seen = Arrays.copyOf(seen, 4 * count);
    }
    for (int i = 0; i < count; i++) {
      seen[2 * i] = rows.chunk(i).id();
      seen[2 * i + 1] = versionOf(rows.chunk(i));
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
    for (StoredType type : types) {
      sum += chunk.version(chunk.table().placeOf(type.id()));
    }
    return sum;
  }
}
