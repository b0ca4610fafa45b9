package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.internal.schedule.pool.RangeJob;
import java.util.function.IntConsumer;

/** Shares the work before and after the groups among threads, a chunk at a time, if that pays. */
public final class Chores {
  private static final int NANOS_PER_ROW = 3;

  private final RangeJob job;
  private final boolean hasHelpers;
  private final long inlineNanos;
  private IntConsumer task = place -> {};

  /** Work that is expected to take less than {@code inlineNanos} stays on one thread. */
  public Chores(Pool pool, Object family, long inlineNanos) {
    this.job = new RangeJob(pool, family, (lane, place) -> task.accept(place));
    this.hasHelpers = pool.threads() > 1;
    this.inlineNanos = inlineNanos;
  }

  /** Calls the task with the place of each chunk. */
  void forEach(RowNumbers chunks, IntConsumer forChunk) {
    if (!hasHelpers || (long) chunks.limit() * NANOS_PER_ROW < inlineNanos) {
      for (int place = 0; place < chunks.chunkCount(); place++) {
        forChunk.accept(place);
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
