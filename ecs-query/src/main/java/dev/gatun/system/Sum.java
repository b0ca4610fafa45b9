package dev.gatun.system;

/**
 * Adds up numbers from all rows, to the same bits on any number of threads. When the system ends,
 * the total replaces the resource {@code R}. Valid during the call that gets it.
 *
 * {@snippet :
 * record Kinetic(double energy) {}
 *
 * @Each
 * static void measure(VelocityRef v, Sum<Kinetic> sum) {
 *   sum.add(0.5 * v.x() * v.x());
 * }
 * }
 *
 * <p>The order is fixed: row {@code r} adds to partial sum {@code r % 16} of its chunk, the partial
 * sums are added in order, and then the chunks. All of that is in double precision.
 *
 * @param <R> a record of one {@code double} or {@code float}
 */
public interface Sum<R extends Record> {
  /** Adds a number. */
  void add(double value);
}
