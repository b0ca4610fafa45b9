package dev.gatun.experiment;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;

/** Counts a sweep's work from all threads, and estimates the time left. */
final class ProgressMeter {
  private final int runs;
  private final int resumed;
  private final long stepsOfRun;
  private final LongSupplier clock;
  private final long start;
  private final AtomicInteger finished = new AtomicInteger();
  private final LongAdder stepsInProgress = new LongAdder();

  ProgressMeter(int runs, int resumed, long stepsOfRun, LongSupplier nanoClock) {
    this.runs = runs;
    this.resumed = resumed;
    this.stepsOfRun = stepsOfRun;
    this.clock = nanoClock;
    this.start = nanoClock.getAsLong();
  }

  /** Counts the steps of runs in progress, which are taken back when a run ends. */
  void addSteps(long count) {
    stepsInProgress.add(count);
  }

  void addRun() {
    finished.incrementAndGet();
  }

  /** Resumed runs took none of this start's time, so they do not count towards the pace. */
  SweepProgress read() {
    int ended = finished.get();
    int pending = runs - resumed;
    double done =
        Math.min(pending, ended + (double) stepsInProgress.sum() / Math.max(1, stepsOfRun));
    double nanos = (clock.getAsLong() - start) / done * (pending - done);
    return new SweepProgress(
        resumed + ended,
        runs,
        (resumed + done) / runs,
        done > 0 ? Optional.of(Duration.ofNanos((long) nanos)) : Optional.empty());
  }
}
