package dev.gatun.internal.schedule.run;

import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.Guard;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lifetime;
import dev.gatun.system.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * The scope of a system, which lasts while it runs. Each worker has one of its own, which knows the
 * thread that the worker's arguments are confined to.
 */
final class SystemScope implements AccessScope {
  private static final long NOBODY = 0;

  /** What the scopes of one system share. */
  private static final class Run {
    final Lifetime views = new Lifetime();
    boolean running;
    long stamp;
  }

  private final String system;
  private final Run run;

  /** A thread's id, since storing a reference costs a GC barrier. */
  private long owner = NOBODY;

  SystemScope(String system) {
    this(system, new Run());
  }

  private SystemScope(String system, Run run) {
    this.system = system;
    this.run = run;
  }

  /** Returns a scope for one more worker, which begins and ends with this one. */
  SystemScope forWorker() {
    return new SystemScope(system, run);
  }

  void begin(long runStamp) {
    run.stamp = runStamp;
    run.running = true;
  }

  void end() {
    run.running = false;
    run.views.end();
  }

  /** Confines the worker's arguments to the calling thread. */
  void acquire() {
    owner = Thread.currentThread().threadId();
  }

  /** Leaves them to no thread. */
  void release() {
    owner = NOBODY;
  }

  @Override
  public void check() {
    if (!run.running) {
      throw WorldError.STALE_VIEW.exception(
          "A parameter of the system %s was used outside its run. Use it only during the call that gets it."
              .formatted(system));
    }
  }

  @Override
  public void checkConfined() {
    if (!isConfined()) {
      refuse();
    }
  }

  @Override
  public boolean isConfined() {
    return owner == Thread.currentThread().threadId();
  }

  @Override
  public long stamp() {
    return run.stamp;
  }

  @Override
  public Lifetime lifetime(boolean writes) {
    return run.views;
  }

  private void refuse() {
    check();
    throw WorldError.CONCURRENT_CHANGE.exception(
        "A parameter of the system %s that is for one thread was used in a parallel loop, or on another thread. Let the blocks fill an array, and use the parameter after the loop."
            .formatted(system));
  }

  /**
   * The parallel loops of one worker. While one runs, the worker's own thread has no more rights
   * than those that help it. So what a block may not use throws on any number of threads.
   */
  static final class WorkerParallel implements Parallel {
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
}
