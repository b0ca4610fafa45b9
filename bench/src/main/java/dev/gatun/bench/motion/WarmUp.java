package dev.gatun.bench.motion;

import dev.gatun.schedule.Schedule;
import java.time.Duration;

/** Keeps the background warm-up of SIMD kernels out of a measurement. */
public final class WarmUp {
  /** For tests, which measure nothing. */
  private static final boolean SKIPPED = Boolean.getBoolean("gatun.bench.skipWarmUp");

  private WarmUp() {}

  /** Returns once each system is on the path that it will stay on. */
  public static void await(Schedule schedule) {
    try {
      if (!SKIPPED && !schedule.awaitWarmUp(Duration.ofMinutes(2))) {
        throw new IllegalStateException("A system is not warm after two minutes");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
