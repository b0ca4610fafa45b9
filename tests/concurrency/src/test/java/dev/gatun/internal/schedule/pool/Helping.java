package dev.gatun.internal.schedule.pool;

/** Lets an actor stand in for a worker, so that jcstress decides when it arrives. */
abstract class Helping {
  /** It starts no workers, and its threads park at once, so that wake-ups are tested too. */
  final Pool pool = new Pool(2, 0, Long.MAX_VALUE);

  volatile boolean finished;

  Helping() {
    pool.close();
  }

  final void helpUntilFinished() {
    for (int tries = 0; tries < 100 && !finished; tries++) {
      var _ = pool.helpOnce(null, 1);
    }
  }
}
