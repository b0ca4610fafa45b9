package dev.gatun.internal.query;

import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The entities that a change filter has seen less of than of the others: for each, the stamp after
 * which its changes are unseen, and a bit for each removed term that it has met. Entries are dense,
 * and a removal moves the last one.
 */
final class HeldChanges {
  private static final int ENTITY = 0;
  private static final int SINCE = 1;
  private static final int LOST = 2;
  private static final int WIDTH = 3;

  /** Emptying gives up room for more entries than this. */
  private static final int KEPT_ROOM = 4096;

  private long[] entries = {};

  /** Open addressing from an entity to its place plus one. At most half of it is used. */
  private int[] places = {0};

  private int size;

  int size() {
    return size;
  }

  long entity(int place) {
    return entries[WIDTH * place + ENTITY];
  }

  long since(int place) {
    return entries[WIDTH * place + SINCE];
  }

  long lost(int place) {
    return entries[WIDTH * place + LOST];
  }

  /** Returns the entity's place, or -1. */
  int find(long entity) {
    return size == 0 ? -1 : places[bucketOf(entity)] - 1;
  }

  /** Adds an entry. One that exists keeps the earlier stamp, and the terms of both. */
  void hold(long entity, long since, long lost) {
    int place = find(entity);
    if (place >= 0) {
      since = Math.min(since, since(place));
      lost |= lost(place);
    } else {
      if (WIDTH * size == entries.length) {
        grow();
      }
      place = size++;
      places[bucketOf(entity)] = size;
    }
    entries[WIDTH * place + ENTITY] = entity;
    entries[WIDTH * place + SINCE] = since;
    entries[WIDTH * place + LOST] = lost;
  }

  void moveTo(HeldChanges other, int place) {
    other.hold(entity(place), since(place), lost(place));
    remove(place);
  }

  void remove(int place) {
    int mask = places.length - 1;
    int gap = bucketOf(entity(place));
    for (int next = (gap + 1) & mask; places[next] != 0; next = (next + 1) & mask) {
      int home = homeOf(entity(places[next] - 1));
      if (((next - home) & mask) >= ((next - gap) & mask)) {
        places[gap] = places[next];
        gap = next;
      }
    }
    places[gap] = 0;
    if (place != --size) {
      places[bucketOf(entity(size))] = place + 1;
      System.arraycopy(entries, WIDTH * size, entries, WIDTH * place, WIDTH);
    }
  }

  void clear() {
    if (entries.length > WIDTH * Math.max(KEPT_ROOM, 4L * size)) {
      entries = new long[0];
      places = new int[1];
    } else if (size > 0) {
      Arrays.fill(places, 0);
    }
    size = 0;
  }

  /** Returns the bucket that holds the entity, or the empty one where it would go. */
  private int bucketOf(long entity) {
    int bucket = homeOf(entity);
    while (places[bucket] != 0 && entity(places[bucket] - 1) != entity) {
      bucket = (bucket + 1) & (places.length - 1);
    }
    return bucket;
  }

  private int homeOf(long entity) {
    return (int) Hashes.mix(0, entity) & (places.length - 1);
  }

  private void grow() {
    int room = Math.max(8, 2 * size);
    entries = Arrays.copyOf(entries, WIDTH * room);
    places = new int[2 * room];
    for (int place = 0; place < size; place++) {
      places[bucketOf(entity(place))] = place + 1;
    }
  }

  /**
   * Counts the held entities of each chunk. It counts again only if rows have moved or entities
   * were added, so a loop that takes a few at a time costs what it visits.
   */
  static final class HeldChunks {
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
}
