package dev.gatun.simd.plan;

import dev.gatun.simd.flow.Type;

/**
 * A temporary: a scratch array with one value for each row of a block.
 *
 * @param type a condition is an int, zero or one; a reference is one value for all rows
 * @param index its place among the temps of its type
 */
public record Temp(Type type, int index) {
  /** The most rows in a block. A few dozen temps of this many still fit the first-level cache. */
  public static final int BLOCK = 512;

  /** The length of the array. The excess keeps temps out of each other's cache sets. */
  public static final int PITCH = BLOCK + 16;
}
