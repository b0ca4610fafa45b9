package dev.gatun.schedule;

import dev.gatun.internal.schedule.pool.ParallelLoops;
import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.memory.block.Block;
import dev.gatun.system.Parallel;

/**
 * Threads that any number of schedules can share, also from different threads at once. Workers
 * start on demand, use no CPU when idle, end after a few idle seconds, and never keep the JVM
 * alive.
 */
public final class WorkerPool implements Parallel, AutoCloseable {
  private static final WorkerPool COMMON =
      new WorkerPool(Math.min(Runtime.getRuntime().availableProcessors(), Pool.THREAD_LIMIT));

  final Pool pool;
  private final Parallel loops;

  private WorkerPool(int threads) {
    this.pool = new Pool(threads);
    this.loops = new ParallelLoops(pool, this);
  }

  /** Returns a new pool. The count, from 1 to 1,024, includes the thread that brings the work. */
  public static WorkerPool of(int threads) {
    return new WorkerPool(threads);
  }

  /** Returns the pool that schedules use by default, with a thread for each processor. */
  public static WorkerPool common() {
    return COMMON;
  }

  @Override
  public void forEach(int count, int blockSize, Block task) {
    loops.forEach(count, blockSize, task);
  }

  @Override
  public int threads() {
    return pool.threads();
  }

  /** Ends the workers; later work runs on the thread that brings it. The common pool stays open. */
  @Override
  public void close() {
    if (!equals(COMMON)) {
      pool.close();
    }
  }
}
