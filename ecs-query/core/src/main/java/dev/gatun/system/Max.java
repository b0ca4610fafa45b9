package dev.gatun.system;

/**
 * Finds the greatest value as {@link Min} finds the least. With no values it is negative infinity.
 *
 * @param <R> a record of one {@code double} or {@code float}, perhaps after a {@code long} entity
 */
public interface Max<R extends Record> {
  /** Offers a value for the current entity. */
  void offer(double value);

  /** Offers a value for any entity. */
  void offer(long entity, double value);
}
