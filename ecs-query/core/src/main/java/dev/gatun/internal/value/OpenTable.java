package dev.gatun.internal.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A hash table with open addressing whose callers compare keys themselves. So a key need not be an
 * object, and finding an entry makes no virtual call and stores nothing.
 *
 * <p>To find one, try {@link #at} its hash and at the numbers after it, until there is none. A
 * thread may do so while another adds. It may miss an entry, but sees the final fields of any.
 *
 * @param <E> an entry, which holds its key
 */
public final class OpenTable<E> {
  /** At most a quarter full. */
  private @Nullable Object[] entries = new Object[4];

  private int[] hashes = new int[entries.length];
  private int size;

  @SuppressWarnings("unchecked") // Only add stores entries.
  public @Nullable E at(int probe) {
    @Nullable Object[] table = entries;
    return (E) table[probe & (table.length - 1)];
  }

  /** Adds an entry whose key it lacks, and returns the entry. */
  public E add(int hash, E entry) {
    if (++size > entries.length / 4) {
      @Nullable Object[] outgrown = entries;
      int[] outgrownHashes = hashes;
      entries = new Object[2 * outgrown.length];
      hashes = new int[entries.length];
      for (int i = 0; i < outgrown.length; i++) {
        if (outgrown[i] != null) {
          insert(outgrownHashes[i], outgrown[i]);
        }
      }
    }
    insert(hash, entry);
    return entry;
  }

  public void clear() {
    Arrays.fill(entries, null);
    size = 0;
  }

  private void insert(int hash, Object entry) {
    int probe = hash;
    while (at(probe) != null) {
      probe++;
    }
    entries[probe & (entries.length - 1)] = entry;
    hashes[probe & (entries.length - 1)] = hash;
  }
}
