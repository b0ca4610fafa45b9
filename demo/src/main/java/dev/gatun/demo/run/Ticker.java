package dev.gatun.demo.run;

import com.sun.management.ThreadMXBean;
import dev.gatun.demo.scene.Report;
import dev.gatun.error.GatunException;
import dev.gatun.schedule.Schedule;
import java.lang.management.ManagementFactory;
import java.util.function.Predicate;

/** Ticks a schedule by a fixed step, and measures each tick. */
final class Ticker {
  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final Samples nanos = new Samples();
  private final Samples allocated = new Samples();
  private final Schedule schedule;
  private final double step;
  private final Predicate<GatunException> survives;

  Ticker(Schedule schedule, double step, Predicate<GatunException> survives) {
    this.survives = survives;
    this.schedule = schedule;
    this.step = step;
  }

  void tick() {
    long bytes = threads.getTotalThreadAllocatedBytes();
    long start = System.nanoTime();
    try {
      schedule.tick(step);
    } catch (GatunException failure) {
      if (!survives.test(failure)) {
        throw failure;
      }
    }
    nanos.add(System.nanoTime() - start);
    allocated.add(threads.getTotalThreadAllocatedBytes() - bytes);
  }

  double medianMillis() {
    return nanos.median() / 1e6;
  }

  void report(Report report) {
    report
        .put("tickMillisMedian", medianMillis())
        .put("tickMillisMax", nanos.max() / 1e6)
        .put("allocatedBytesPerTick", allocated.median());
  }
}
