package dev.gatun.internal.schedule.run;

import dev.gatun.internal.storage.Guard;
import dev.gatun.system.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * The parallel loops of one worker. While one runs, the worker's own thread has no more rights than
 * those that help it. So what a block may not use throws on any number of threads.
 */
final class WorkerParallel implements Parallel {
  private final Parallel loops;
  private final SystemScope scope;
  private final @Nullable Guard world;

  /** {@code world} is given if the system is exclusive. */
  WorkerParallel(Parallel loops, SystemScope scope, @Nullable Guard world) {
    this.loops = loops;
    this.scope = scope;
    this.world = world;
  }

  @Override
  public void forEach(int count, int blockSize, Block task) {
    if (!scope.isConfined()) {
      // A nested loop, whose outer one has seen to it.
      loops.forEach(count, blockSize, task);
      return;
    }
    scope.release();
    if (world != null) {
      world.suspend();
    }
    try {
      loops.forEach(count, blockSize, task);
    } finally {
      if (world != null) {
        world.resume();
      }
      scope.acquire();
    }
  }

  @Override
  public int threads() {
    return loops.threads();
  }
}
