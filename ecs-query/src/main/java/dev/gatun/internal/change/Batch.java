package dev.gatun.internal.change;

/** Some entities that undergo one change, in order. An entity may be dead, or named twice. */
public final class Batch {
  /** So many rows of each column stay in the cache while the others move. */
  public static final int CAPACITY = 256;

  final long[] entities = new long[CAPACITY];

  /** Where a {@link Transition} found each entity at its turn. */
  final int[] rows = new int[CAPACITY];

  int size;

  public void clear() {
    size = 0;
  }

  public void add(long entity) {
    entities[size++] = entity;
  }
}
