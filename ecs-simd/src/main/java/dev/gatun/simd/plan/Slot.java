package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Type;

/**
 * Room in a scratch array for one value of each row of a block.
 *
 * @param type names the array; a condition is an int, zero or one
 */
public record Slot(Type type, int index) {
  /** The most rows in a block. A few dozen slots of this many still fit the first-level cache. */
  public static final int BLOCK = 512;

  /** The elements from one slot to the next. The gap keeps slots out of each other's cache sets. */
  public static final int PITCH = BLOCK + 16;

  /** Returns the array index of the block's first row. */
  public int start() {
    return index * PITCH;
  }
}
