package dev.gatun.internal.schedule.pool;

import dev.gatun.error.ScheduleError;
import dev.gatun.memory.block.Block;
import dev.gatun.system.Parallel;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayDeque;

/** Parallel loops for users. It keeps a job for each loop that has run at the same time. */
public final class ParallelLoops implements Parallel {
  private static final Block NOTHING = (from, to) -> {};

  private final Pool pool;
  private final Object family;
  private final ArrayDeque<Blocks> idle = new ArrayDeque<>();

  public ParallelLoops(Pool pool, Object family) {
    this.pool = pool;
    this.family = family;
  }

  @Override
  public int threads() {
    return pool.threads();
  }

  @Override
  public void forEach(int count, int blockSize, Block task) {
    if (count < 0 || blockSize < 1) {
      throw ScheduleError.BAD_SETTING.exception(
          "A parallel loop has the count %s and the block size %s. Give at least 0 and 1."
              .formatted(count, blockSize));
    }
    int blocks = Math.ceilDiv(count, blockSize);
    if (blocks > 1 && pool.threads() > 1) {
      share(count, blockSize, task);
    } else {
      for (int block = 0; block < blocks; block++) {
        runBlock(task, count, blockSize, block);
      }
    }
  }

  private void share(int count, int blockSize, Block task) {
    Blocks blocks;
    synchronized (idle) {
      blocks = idle.isEmpty() ? new Blocks() : idle.pop();
    }
    blocks.count = count;
    blocks.size = blockSize;
    blocks.task = task;
    Throwable failure = blocks.job.run(Math.ceilDiv(count, blockSize));
    blocks.task = NOTHING;
    synchronized (idle) {
      idle.push(blocks);
    }
    switch (failure) {
      case null -> {}
      case RuntimeException unchecked -> throw unchecked;
      case Error error -> throw error;
      default -> throw new UndeclaredThrowableException(failure);
    }
  }

  private static void runBlock(Block task, int count, int size, int block) {
    int from = block * size;
    task.run(from, from + Math.min(size, count - from));
  }

  private final class Blocks {
    int count;
    int size;
    Block task = NOTHING;
    final LoopJob job =
        new LoopJob(pool, family, (rank, block) -> runBlock(task, count, size, block));
  }
}
