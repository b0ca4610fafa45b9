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
  private Mark older = new Mark(0, 0);
  private Mark newer = older;

  /** The runs done by some time after the start. */
  private record Mark(double nanos, double done) {}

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

  /**
   * The pace is that of the last third or more of this start, because a new JVM's first seconds are
   * slow. Resumed runs took none of its time, so they do not count.
   */
  synchronized SweepProgress read() {
    int ended = finished.get();
    int pending = runs - resumed;
    double inProgress = (double) stepsInProgress.sum() / Math.max(1, stepsOfRun);
    Mark now =
        new Mark((double) (clock.getAsLong() - start), Math.min(pending, ended + inProgress));
    if (now.nanos() >= 1.5 * newer.nanos() && now.done() > newer.done()) {
      older = newer;
      newer = now;
    }
    double nanosEach = (now.nanos() - older.nanos()) / (now.done() - older.done());
    return new SweepProgress(
        resumed + ended,
        runs,
        (resumed + now.done()) / runs,
        now.done() > older.done()
            ? Optional.of(Duration.ofNanos((long) (nanosEach * (pending - now.done()))))
            : Optional.empty());
  }
}
