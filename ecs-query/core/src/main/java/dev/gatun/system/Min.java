package dev.gatun.system;

/**
 * Finds the least value of all rows, and its entity. When the system ends, they replace the
 * resource {@code R}. The first of equal values wins, and NaN is ignored. An earlier minimum of
 * this step that no system has read takes part. With no values the result is positive infinity and
 * no entity. Valid during the call that gets it.
 *
 * @param <R> a record of one {@code double} or {@code float}, perhaps after a {@code long} entity
 */
public interface Min<R extends Record> {
  /** Offers a value for the current entity. */
  void offer(double value);

  /** Offers a value for any entity. */
  void offer(long entity, double value);
}
