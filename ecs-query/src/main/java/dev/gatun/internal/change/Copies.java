package dev.gatun.internal.change;

import dev.gatun.memory.Entities;
import java.util.Arrays;

/** Pairs some entities with their copies. */
public final class Copies {
  private final long[] originals;
  private final long[] copies;

  /** Each original's slot in the upper half and its place in the lower, sorted. */
  private final long[] bySlot;

  public Copies(long[] originals) {
    this.originals = originals;
    this.copies = new long[originals.length];
    this.bySlot = new long[originals.length];
    for (int i = 0; i < originals.length; i++) {
      bySlot[i] = keyOf(originals[i]) | i;
    }
    Arrays.sort(bySlot);
  }

  public int size() {
    return originals.length;
  }

  public long original(int place) {
    return originals[place];
  }

  public long copy(int place) {
    return copies[place];
  }

  /** Returns the copy of an original, and any other value as it is. */
  public long remap(long entity) {
    int found = Arrays.binarySearch(bySlot, keyOf(entity));
    int at = found < 0 ? -found - 1 : found;
    return at < bySlot.length && originals[(int) bySlot[at]] == entity
        ? copies[(int) bySlot[at]]
        : entity;
  }

  void setCopies(long[] entities) {
    System.arraycopy(entities, 0, copies, 0, copies.length);
  }

  private static long keyOf(long entity) {
    return (long) Entities.index(entity) << Integer.SIZE;
  }
}
