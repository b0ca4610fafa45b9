package dev.gatun.internal.schedule.run;

import dev.gatun.internal.storage.Guard;
import dev.gatun.system.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * The parallel loops of one lane. While one runs, the lane's own thread has no more rights than
 * those that help it. So what a block may not use throws on any number of threads.
 */
final class LaneParallel implements Parallel {
  private final Parallel loops;
  private final RunPermit permit;
  private final @Nullable Guard world;

  /** {@code world} is given if the system is exclusive. */
  LaneParallel(Parallel loops, RunPermit permit, @Nullable Guard world) {
    this.loops = loops;
    this.permit = permit;
    this.world = world;
  }

  @Override
  public void forEach(int count, int blockSize, Block task) {
    if (!permit.isConfined()) {
      // A nested loop, whose outer one has seen to it.
      loops.forEach(count, blockSize, task);
      return;
    }
    permit.release();
    if (world != null) {
      world.suspend();
    }
    try {
      loops.forEach(count, blockSize, task);
    } finally {
      if (world != null) {
        world.resume();
      }
      permit.acquire();
    }
  }

  @Override
  public int threads() {
    return loops.threads();
  }
}
