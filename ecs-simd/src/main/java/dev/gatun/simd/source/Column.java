package dev.gatun.simd.source;

import java.lang.invoke.MethodHandle;

/**
 * One stored value per row. Two columns that are not equal never overlap.
 *
 * @param carrier the primitive type in memory, never {@code boolean}
 * @param stride the bytes from one row to the next
 * @param offset {@code (Object[] arguments, Object cursor) long}: where row zero's value is
 */
public record Column(String name, Class<?> carrier, int stride, MethodHandle offset) {
  /** The widest stride that lanes are tried on. Past it, each row costs a cache miss anyway. */
  public static final int MAX_LANE_STRIDE = 256;

  /** Returns the bytes of one value. */
  public int size() {
    if (carrier == byte.class) {
      return 1;
    }
    if (carrier == short.class || carrier == char.class) {
      return 2;
    }
    return carrier == int.class || carrier == float.class ? 4 : 8;
  }

  /** Returns whether rows follow one another with no gap. */
  public boolean isDense() {
    return stride == size();
  }
}
