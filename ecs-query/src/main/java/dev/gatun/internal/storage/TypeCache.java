package dev.gatun.internal.storage;

import org.jspecify.annotations.Nullable;

/**
 * An identity map that any thread reads without a lock while one at a time adds to it. A racing
 * reader may miss an entry, but sees all of one that it finds, since its fields are final. It is on
 * the path of every direct call, where a {@code ConcurrentHashMap} would make virtual calls.
 */
final class TypeCache {
  private static final int SMALLEST = 16;

  private record Entry(Object key, StoredType type) {}

  /** Open addressing, at most a quarter full. */
  private @Nullable Entry[] entries = new Entry[SMALLEST];

  private int size;

  @SuppressWarnings("ReferenceEquality")
  @Nullable StoredType get(Object key) {
    @Nullable Entry[] table = entries;
    for (int slot = System.identityHashCode(key); ; slot++) {
      Entry entry = table[slot & (table.length - 1)];
      if (entry == null) {
        return null;
      } else if (entry.key == key) {
        return entry.type;
      }
    }
  }

  /** Adds a key that it lacks. */
  void put(Object key, StoredType type) {
    if (++size > entries.length / 4) {
      @Nullable Entry[] grown = new Entry[2 * entries.length];
      for (Entry entry : entries) {
        if (entry != null) {
          insert(grown, entry);
        }
      }
      entries = grown;
    }
    insert(entries, new Entry(key, type));
  }

  void clear() {
    entries = new Entry[SMALLEST];
    size = 0;
  }

  private static void insert(@Nullable Entry[] table, Entry entry) {
    int slot = System.identityHashCode(entry.key);
    while (table[slot & (table.length - 1)] != null) {
      slot++;
    }
    table[slot & (table.length - 1)] = entry;
  }
}
