package dev.gatun.bench.motion;

import dev.gatun.schedule.Schedule;
import java.time.Duration;

/** Keeps the background warm-up of SIMD kernels out of a measurement. */
public final class WarmUp {
  private WarmUp() {}

  /** Returns once each system is on the path that it will stay on. */
  public static void await(Schedule schedule) {
    try {
      if (!schedule.awaitWarmUp(Duration.ofMinutes(1))) {
        throw new IllegalStateException("A system is not warm after a minute");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
