package dev.gatun.internal.schedule.pool;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Work that its owner posts to a {@link Pool}, so that other threads may help. It is reusable. */
abstract class Job {
  final Pool pool;

  /** A waiting thread helps only within its family, so that one world never holds up another. */
  final Object family;

  /** Written under the pool's lock. The owner may reuse a withdrawn job once this is zero. */
  volatile int helpers;

  /** Made once, so that waiting allocates nothing. */
  final BooleanSupplier hasNoHelpers;

  @Nullable Thread owner;

  Job(Pool pool, Object family) {
    this.pool = pool;
    this.family = family;
    this.hasNoHelpers = () -> helpers == 0;
  }

  /**
   * Returns a rank for one more helper, or -1 if there is nothing for it. Holds the pool's lock.
   *
   * @param waiting whether the helper is in the middle of other work
   */
  abstract int admit(boolean waiting);

  /** Works until nothing is left to claim. Never throws. */
  abstract void work(int rank);

  /** Called on the owner's thread, when that is interrupted while it waits. */
  void interrupted() {}
}
