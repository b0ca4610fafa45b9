package dev.gatun.internal.schedule.pool;

import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered pieces as a {@link LoopJob} does, but each thread starts on the range of its rank,
 * which a worker keeps from job to job where it can, and helps with the others afterwards. So a
 * series of loops over the same data finds it in the cache of the core that wrote it. A rank does
 * not take its pieces in order.
 */
public final class RangeJob extends Job {
  /** Ints in two cache lines, which keep the counters of two ranges apart. */
  private static final int SPACING = 32;

  private final LoopJob.Body body;

  /**
   * For each rank, the next piece of its range, and then 1 if a thread has the rank in this run.
   */
  private final AtomicIntegerArray next;

  /** No more than there are pieces, since the body keeps memory for each rank that it has met. */
  private int ranks;

  private int pieces;
  private @Nullable Throwable failure;

  /** Pieces from here on are not started. Those before a failure still run, and may fail too. */
  private volatile int limit;

  /** Whether some thread has found every piece started, which spares the others the search. */
  private volatile boolean drained;

  public RangeJob(Pool pool, Object family, LoopJob.Body body) {
    super(pool, family);
    this.body = body;
    this.next = new AtomicIntegerArray(SPACING * (pool.threads() + 1));
  }

  /** Runs the pieces, as rank 0, and returns what the earliest failing one threw. */
  public @Nullable Throwable run(int count) {
    ranks = Math.clamp(count, 1, pool.threads());
    pieces = count;
    limit = count;
    failure = null;
    drained = false;
    for (int rank = 0; rank < ranks; rank++) {
      next.setPlain(counterOf(rank), startOf(rank));
      next.setPlain(counterOf(rank) + 1, rank == 0 ? 1 : 0);
    }
    pool.post(this, count - 1);
    work(0);
    pool.withdraw(this);
    return failure;
  }

  @Override
  int admit(boolean waiting, int wantedRank) {
    for (int i = 0; i < ranks && !drained; i++) {
      int rank = (wantedRank + i) % ranks;
      int taken = counterOf(rank) + 1;
      if (next.get(taken) == 0 && next.compareAndSet(taken, 0, 1)) {
        return rank;
      }
    }
    return -1;
  }

  @Override
  void work(int rank) {
    for (int i = 0; i < ranks && !drained; i++) {
      int range = (rank + i) % ranks;
      for (int piece = next.get(counterOf(range)); piece < endOf(range); ) {
        if (next.compareAndSet(counterOf(range), piece, piece + 1)) {
          runPiece(rank, piece);
        }
        piece = next.get(counterOf(range));
      }
    }
    drained = true;
  }

  private void runPiece(int rank, int piece) {
    try {
      body.run(rank, piece);
    } catch (Throwable thrown) {
      synchronized (pool.lock) {
        if (piece < limit) {
          limit = piece;
          failure = thrown;
        }
      }
      if (thrown instanceof InterruptedException) {
        // The owner gets the exception, but the interrupt was meant for this thread.
        Thread.currentThread().interrupt();
      }
    }
  }

  private int startOf(int range) {
    return (int) Math.ceilDiv((long) pieces * range, ranks);
  }

  private int endOf(int range) {
    return Math.min(limit, startOf(range + 1));
  }

  private static int counterOf(int range) {
    return SPACING * (range + 1);
  }
}
