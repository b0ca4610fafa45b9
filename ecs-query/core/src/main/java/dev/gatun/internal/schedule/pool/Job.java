package dev.gatun.internal.schedule.pool;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Work that its owner posts to a {@link Pool}, so that other threads may help. It is reusable. */
abstract class Job {
  final Pool pool;

  /** A waiting thread helps only within its family, so that one world never holds up another. */
  final Object family;

  /** The owner may reuse a withdrawn job once this is zero. */
  final AtomicInteger helpers = new AtomicInteger();

  /** Made once, so that waiting allocates nothing. */
  final BooleanSupplier hasNoHelpers;

  /** Whether helpers may join. Setting it publishes what the owner has prepared. */
  volatile boolean posted;

  /** The owner, while it is parked or about to park. */
  volatile @Nullable Thread sleeper;

  Job(Pool pool, Object family) {
    this.pool = pool;
    this.family = family;
    this.hasNoHelpers = () -> helpers.get() == 0;
  }

  /**
   * Returns a rank for one more helper, or -1 if there is nothing for it. Calls may overlap.
   *
   * @param waiting whether the helper is in the middle of other work
   * @param wantedRank the rank that the helper has had in other jobs, or 0
   */
  abstract int admit(boolean waiting, int wantedRank);

  /** Works until nothing is left to claim. Never throws. */
  abstract void work(int rank);

  /** Called on the owner's thread, when that is interrupted while it waits. */
  void interrupted() {}

  /**
   * Works on the job if it admits a helper, and returns whether it did. It takes no lock, on which
   * threads that arrive together would put each other to sleep.
   */
  final boolean help(boolean waiting, int wantedRank) {
    // Counting comes first, so either the owner sees this helper, or this sees the job withdrawn.
    helpers.incrementAndGet();
    int rank = posted ? admit(waiting, wantedRank) : -1;
    if (rank >= 0) {
      work(rank);
    }
    if (helpers.decrementAndGet() == 0) {
      wakeOwner();
    }
    return rank >= 0;
  }

  final void wakeOwner() {
    LockSupport.unpark(sleeper);
  }
}
