package dev.gatun.system;

/**
 * Counts rows by bin; the parameter needs {@link Bins}. When the system ends, the counts replace
 * the resource {@code R}, in a new array if they changed. They include an earlier histogram of this
 * step that no system has read. Valid during the call that gets it.
 *
 * @param <R> a record of one {@code long[]}
 */
public interface Histogram<R extends Record> {
  /** Counts one in a bin, or throws if there is no such bin. */
  void add(int bin);

  /** Counts a value in equal bins between the bounds. Outliers go to the ends; NaN is ignored. */
  void add(double value, double low, double high);
}
