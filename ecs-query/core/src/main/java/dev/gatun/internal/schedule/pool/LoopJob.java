package dev.gatun.internal.schedule.pool;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs numbered pieces on several threads. One thread owns it at a time. */
public final class LoopJob extends Job {
  /** Runs one piece. A rank is one thread's for the whole loop, and takes its pieces in order. */
  @FunctionalInterface
  public interface Body {
    void run(int rank, int piece) throws Exception;
  }

  private final Body body;
  private final AtomicLong next = new AtomicLong();
  private final AtomicInteger ranks = new AtomicInteger();
  private int pieces;
  private @Nullable Throwable failure;
  private long failedPiece;

  public LoopJob(Pool pool, Object family, Body body) {
    super(pool, family);
    this.body = body;
  }

  /** Runs the pieces, as rank 0, and returns what the earliest failing one threw. */
  public @Nullable Throwable run(int count) {
    pieces = count;
    ranks.set(1);
    failure = null;
    next.set(0);
    pool.post(this, count - 1);
    work(0);
    pool.withdraw(this);
    return failure;
  }

  @Override
  int admit(boolean waiting, int wantedRank) {
    if (next.get() >= pieces || ranks.get() >= pool.threads()) {
      return -1;
    }
    int rank = ranks.getAndIncrement();
    return rank < pool.threads() ? rank : -1;
  }

  @Override
  void work(int rank) {
    for (long piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
      try {
        body.run(rank, (int) piece);
      } catch (Throwable thrown) {
        next.set(pieces);
        fail(piece, thrown);
        if (thrown instanceof InterruptedException) {
          // The owner gets the exception, but the interrupt was meant for this thread.
          Thread.currentThread().interrupt();
        }
      }
    }
  }

  private void fail(long piece, Throwable thrown) {
    synchronized (pool.lock) {
      if (failure == null || piece < failedPiece) {
        failure = thrown;
        failedPiece = piece;
      }
    }
  }
}
