package dev.gatun.internal.query;

import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts the held entities of each chunk. It counts again only if rows have moved or entities were
 * added, so a loop that takes a few at a time costs what it visits.
 */
final class HeldChunks {
  private final EntityIndex index;
  private final HeldChanges held;
  private final List<TableChunk> chunks = new ArrayList<>();

  /** These two go by chunk number. */
  private int[] counts = {};

  private long[] rowVersions = {};
  private boolean stale;

  HeldChunks(EntityIndex index, HeldChanges held) {
    this.index = index;
    this.held = held;
  }

  /** Says that entries were added or removed other than by {@link #release}. */
  void invalidate() {
    stale = true;
  }

  boolean isCurrent() {
    for (int i = 0; !stale && i < chunks.size(); i++) {
      stale = chunks.get(i).rowVersion() != rowVersions[chunks.get(i).number()];
    }
    return !stale;
  }

  /** Counts again, and drops the entries of dead entities. */
  void refresh() {
    stale = false;
    while (!chunks.isEmpty()) {
      counts[chunks.removeLast().number()] = 0;
    }
    for (int place = held.size() - 1; place >= 0; place--) {
      long location = index.locate(held.entity(place));
      if (location == EntityIndex.NOWHERE) {
        held.remove(place);
      } else {
        count(index.chunk(location));
      }
    }
  }

  boolean holdsAny(TableChunk chunk) {
    return chunk.number() < counts.length && counts[chunk.number()] > 0;
  }

  /** Drops the entries of a range of rows. */
  void release(TableChunk chunk, int from, int to) {
    for (int row = from; row < to && holdsAny(chunk); row++) {
      int place = held.find(chunk.entity(row));
      if (place >= 0) {
        held.remove(place);
        counts[chunk.number()]--;
      }
    }
  }

  private void count(TableChunk chunk) {
    int number = chunk.number();
    if (number >= counts.length) {
      counts = Arrays.copyOf(counts, 2 * number + 1);
      rowVersions = Arrays.copyOf(rowVersions, counts.length);
    }
    if (counts[number]++ == 0) {
      chunks.add(chunk);
      rowVersions[number] = chunk.rowVersion();
    }
  }
}
