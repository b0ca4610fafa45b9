package dev.gatun.simd.run;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The one thread on which faster loops are prepared, so that no tick waits for them. */
public final class Background {
  private static final ScheduledThreadPoolExecutor THREAD = newThread();

  private Background() {}

  /** Runs a task that deals with its own failures. */
  public static void run(Runnable task) {
    runAfter(0, task);
  }

  static void runAfter(long nanos, Runnable task) {
    try {
      var _ = THREAD.schedule(task, nanos, TimeUnit.NANOSECONDS);
    } catch (OutOfMemoryError _) {
      // The task stays in the queue until a thread can start, and the loops at hand are right.
    }
  }

  private static ScheduledThreadPoolExecutor newThread() {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            1,
            Thread.ofPlatform()
                .name("gatun-simd-warm-up")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .factory());
    executor.setKeepAliveTime(1, TimeUnit.SECONDS);
    executor.allowCoreThreadTimeOut(true);
    return executor;
  }
}
