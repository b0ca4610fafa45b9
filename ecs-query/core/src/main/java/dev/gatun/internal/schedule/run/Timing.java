package dev.gatun.internal.schedule.run;

/** How long a system has taken. It decides only which thread does what, never a result. */
public final class Timing {
  private long runs;
  private long lastNanos;
  private long totalNanos;
  private double expectedNanos = Double.NaN;

  Timing() {}

  public long runs() {
    return runs;
  }

  public long lastNanos() {
    return lastNanos;
  }

  public long totalNanos() {
    return totalNanos;
  }

  /** Returns the likely time of the next run. A system that is new may take long. */
  public double expectedNanos() {
    return Double.isNaN(expectedNanos) ? 1e6 : expectedNanos;
  }

  /** A system that its conditions keep out for long stops counting as work worth sharing. */
  void skip() {
    expectedNanos = Double.isNaN(expectedNanos) ? 0 : Math.floor(0.9 * expectedNanos);
  }

  void add(long nanos) {
    runs++;
    lastNanos = nanos;
    totalNanos += nanos;
    expectedNanos = blend(expectedNanos, (double) nanos);
  }

  /** Falls faster than it rises, as a slow run is often only a cold start or a pause. */
  static double blend(double expected, double sample) {
    return Double.isNaN(expected)
        ? sample
        : expected + (sample - expected) * (sample < expected ? 0.5 : 0.25);
  }
}
