package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.internal.schedule.pool.RangeJob;

/** Shares the work before and after the groups among threads, a chunk at a time, if that pays. */
public final class ParallelChunks {
  private static final int NANOS_PER_ROW = 3;

  /** The work for one chunk, on the thread with this number. */
  @FunctionalInterface
  interface Task {
    void run(int thread, int place);
  }

  private final RangeJob job;
  private final int threads;
  private final long inlineNanos;
  private Task task = (thread, place) -> {};

  /** Work that is expected to take less than {@code inlineNanos} stays on one thread. */
  public ParallelChunks(Pool pool, Object family, long inlineNanos) {
    this.job = new RangeJob(pool, family, (rank, place) -> task.run(rank, place));
    this.threads = pool.threads();
    this.inlineNanos = inlineNanos;
  }

  int threads() {
    return threads;
  }

  /** Calls the task with the place of each chunk. */
  void forEach(RowNumbers chunks, Task forChunk) {
    if (threads == 1 || (long) chunks.limit() * NANOS_PER_ROW < inlineNanos) {
      for (int place = 0; place < chunks.chunkCount(); place++) {
        forChunk.run(0, place);
      }
      return;
    }
    task = forChunk;
    switch (job.run(chunks.chunkCount())) {
      case null -> {}
      case Error error -> throw error;
      case Throwable unchecked -> throw (RuntimeException) unchecked;
    }
  }
}
