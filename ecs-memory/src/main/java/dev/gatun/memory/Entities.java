package dev.gatun.memory;

import dev.gatun.memory.bits.Internal;

/**
 * The parts of an entity id: 31 bits of index, 21 of generation, and one that marks it provisional.
 * An id fits in 53 bits, so a {@code double} holds it exactly.
 */
public final class Entities {
  /** The value that is never an entity. */
  public static final long NONE = 0;

  /** The last generation of a slot. When its entity is despawned, the slot is retired. */
  public static final int LAST_GENERATION = (1 << 21) - 1;

  private static final int INDEX_BITS = 31;
  private static final long PROVISIONAL = 1L << 52;

  private Entities() {}

  /** Returns the id with the given parts. Generations start at one. */
  public static long of(int index, int generation) {
    return (long) generation << INDEX_BITS | index;
  }

  /**
   * Returns the provisional id with the given parts.
   *
   * @hidden
   */
  @Internal
  public static long provisional(int index, int generation) {
    return PROVISIONAL | of(index, generation);
  }

  /** Returns the entity's slot, which a later entity may reuse. */
  public static int index(long entity) {
    return (int) (entity & Integer.MAX_VALUE);
  }

  /** Returns how many entities have had this slot, this one included. */
  public static int generation(long entity) {
    return (int) (entity >>> INDEX_BITS) & LAST_GENERATION;
  }

  /** Returns whether the id stands for a deferred spawn. */
  public static boolean isProvisional(long entity) {
    return entity >>> 52 == 1;
  }

  /** Returns the id as messages print it: {@code 7v2} is slot 7 in its second generation. */
  public static String format(long entity) {
    if (entity == NONE) {
      return "none";
    }
    if (isProvisional(entity)) {
      return "provisional " + index(entity);
    }
    return entity >>> 52 == 0
        ? index(entity) + "v" + generation(entity)
        : "invalid (" + entity + ")";
  }
}
