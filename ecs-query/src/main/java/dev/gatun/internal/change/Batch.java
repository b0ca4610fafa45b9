package dev.gatun.internal.change;

/** Some entities that undergo one change, in order. An entity may be dead, or named twice. */
public final class Batch {
  /**
   * Long enough for the processor to read ahead in each column, and short enough to stay cached.
   */
  public static final int CAPACITY = 1024;

  final long[] entities = new long[CAPACITY];

  /** Where a {@link Transition} found each entity at its turn. */
  final int[] rows = new int[CAPACITY];

  /** The entity that took each of those rows. */
  final long[] fillers = new long[CAPACITY];

  int size;

  /** Makes the batch so long, and returns the array in which the caller names its entities. */
  public long[] resize(int count) {
    size = count;
    return entities;
  }
}
