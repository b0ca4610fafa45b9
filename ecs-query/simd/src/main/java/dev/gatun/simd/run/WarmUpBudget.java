package dev.gatun.simd.run;

import java.util.concurrent.TimeUnit;

/**
 * Decides when a program has run for long enough that a warm-up costs it little, and whose turn it
 * is. Loops that might use lanes pay off a debt with the time that they take, and then the
 * costliest is warmed up, which makes a new debt.
 */
public final class WarmUpBudget {
  private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

  /** Ten times the processor time of the first warm-up, which also compiles the Vector API. */
  private static final long FIRST_DEBT = TimeUnit.SECONDS.toNanos(10) / PROCESSORS;

  /** Later warm-ups are partly paid for by what the earlier ones gain. */
  private static final int DEBT_PER_NANO = 2;

  /** A warm-up takes less from a schedule that leaves a core free. */
  private static final int WITH_A_FREE_CORE = 2;

  /** The costliest loop may no longer run, so others wait for it only this long. */
  static final long GRACE = TimeUnit.MILLISECONDS.toNanos(100);

  /** The JVM's own. */
  public static final WarmUpBudget SHARED = new WarmUpBudget(FIRST_DEBT, PROCESSORS);

  private final int processors;
  private long debt;
  private long highestTotal;
  private boolean taken;

  WarmUpBudget(long debt, int processors) {
    this.debt = debt;
    this.processors = processors;
  }

  /** Returns what a loop's time is worth, in a schedule with so many threads. */
  public static long credit(long nanos, int threads) {
    return threads < PROCESSORS ? WITH_A_FREE_CORE * nanos : nanos;
  }

  /**
   * Takes a loop's credit, and returns whether its warm-up may start, which must then be charged.
   *
   * @param total all the credit that the loop has had
   */
  public synchronized boolean earn(long credit, long total) {
    highestTotal = Math.max(highestTotal, total);
    if (taken) {
      return false;
    }
    debt -= credit;
    taken = debt <= (total == highestTotal ? 0 : -GRACE);
    highestTotal = taken ? 0 : highestTotal;
    return taken;
  }

  /** Ends the warm-up that {@link #earn} allowed, which took this long. */
  public synchronized void charge(long nanos) {
    debt = nanos * DEBT_PER_NANO / processors;
    taken = false;
  }
}
