package dev.gatun.system;

/**
 * Adds up whole numbers from all rows. When the system ends, the total replaces the resource {@code
 * R}, or adds to an earlier count of this step that no system has read. Valid during the call that
 * gets it.
 *
 * @param <R> a record of one {@code long} or {@code int}
 */
public interface Count<R extends Record> {
  /** Adds a number. */
  void add(long amount);

  /** Adds one. */
  void increment();
}
