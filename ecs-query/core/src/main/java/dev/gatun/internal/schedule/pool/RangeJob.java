package dev.gatun.internal.schedule.pool;

import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered pieces as a {@link LoopJob} does, but each thread starts on a range of its own, the
 * same in every run, and helps with the others afterwards. So a series of loops over the same data
 * finds it in the cache of the core that wrote it. A rank does not take its pieces in order.
 */
public final class RangeJob extends Job {
  /** Ints in two cache lines, which keep the counters of two ranges apart. */
  private static final int SPACING = 32;

  private final LoopJob.Body body;
  private final AtomicIntegerArray next;

  /** For each rank, the id of the thread that last had it, and whether one has it in this run. */
  private final long[] lastThreads;

  private final boolean[] taken;
  private int pieces;
  private @Nullable Throwable failure;

  /** Pieces from here on are not started. Those before a failure still run, and may fail too. */
  private volatile int limit;

  public RangeJob(Pool pool, Object family, LoopJob.Body body) {
    super(pool, family);
    this.body = body;
    this.next = new AtomicIntegerArray(SPACING * (pool.threads() + 1));
    this.lastThreads = new long[pool.threads()];
    this.taken = new boolean[pool.threads()];
  }

  /** Runs the pieces, as rank 0, and returns what the earliest failing one threw. */
  public @Nullable Throwable run(int count) {
    pieces = count;
    limit = count;
    failure = null;
    for (int rank = 0; rank < taken.length; rank++) {
      taken[rank] = rank == 0;
      next.set(counterOf(rank), startOf(rank));
    }
    pool.post(this, count - 1);
    work(0);
    pool.withdraw(this);
    return failure;
  }

  @Override
  int admit(boolean waiting) {
    long thread = Thread.currentThread().threadId();
    int chosen = -1;
    boolean anyLeft = false;
    for (int rank = 0; rank < taken.length; rank++) {
      anyLeft |= next.get(counterOf(rank)) < endOf(rank);
      if (!taken[rank] && (chosen < 0 || lastThreads[rank] == thread)) {
        chosen = rank;
      }
    }
    if (!anyLeft || chosen < 0) {
      return -1;
    }
    taken[chosen] = true;
    lastThreads[chosen] = thread;
    return chosen;
  }

  @Override
  void work(int rank) {
    for (int i = 0; i < taken.length; i++) {
      int range = (rank + i) % taken.length;
      for (int piece = next.get(counterOf(range)); piece < endOf(range); ) {
        if (next.compareAndSet(counterOf(range), piece, piece + 1)) {
          runPiece(rank, piece);
        }
        piece = next.get(counterOf(range));
      }
    }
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
    return (int) Math.ceilDiv((long) pieces * range, taken.length);
  }

  private int endOf(int range) {
    return Math.min(limit, startOf(range + 1));
  }

  private static int counterOf(int range) {
    return SPACING * (range + 1);
  }
}
