package dev.gatun.simd.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop's stages in the background until the JIT has compiled them, which shows in that they
 * stop allocating, and then races them against the same stages in scalar code.
 */
public final class WarmUp {
  /** The outcome. If the loop is not to be used, the reason is a phrase that follows "it". */
  public record Verdict(@Nullable String rejection) {}

  // Patience is counted in this thread's processor time. On a crowded machine that passes as slowly
  // as the JIT's does, so a starved JIT is not taken for one that has given up.
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(4);

  /** Unless a caller waits, the first ticks have the JIT to themselves for this long. */
  private static final int HEAD_START_MILLIS = 500;

  private static final int VECTORS_PER_CALL = 32;
  private static final int CALLS_PER_ROUND = 25;

  /** By then the JIT is busy, so each round is followed by a pause at least as long. */
  private static final int EAGER_ROUNDS = 25;

  private static final long MIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final int RACES = 20;
  private static final ScheduledThreadPoolExecutor THREAD = newThread();
  private static final Bench BENCH = new Bench();

  private final LaneLoop loop;
  private final Supplier<LaneLoop> yardstickSource;
  private final CountDownLatch finished = new CountDownLatch(1);

  private @Nullable LaneLoop yardstick;
  private volatile @Nullable Verdict verdict;
  private boolean begun;
  private int rounds;
  private int races;
  private long compilerMillis;
  private long spent;
  private long spentWhenLastCompiled;

  private WarmUp(LaneLoop loop, Supplier<LaneLoop> yardstickSource) {
    this.loop = loop;
    this.yardstickSource = yardstickSource;
  }

  /** Starts to warm a loop up. The yardstick is made on the background thread. */
  public static WarmUp start(LaneLoop loop, Supplier<LaneLoop> yardstick) {
    WarmUp warmUp = new WarmUp(loop, yardstick);
    var _ = THREAD.schedule(warmUp::begin, HEAD_START_MILLIS, TimeUnit.MILLISECONDS);
    return warmUp;
  }

  /** Returns the outcome, or null if there is none yet. */
  public @Nullable Verdict verdict() {
    return verdict;
  }

  /** Waits for the outcome, and returns false if the time ran out first. */
  public boolean await(Duration timeout) throws InterruptedException {
    if (verdict == null) {
      THREAD.execute(this::begin);
    }
    return finished.await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
  }

  /** Returns whether the JIT has since thrown a stage's code away. Any thread may ask. */
  public boolean hasGoneCold() {
    return BENCH.isCold(loop);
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

  private void begin() {
    if (!begun) {
      begun = true;
      proceed();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Every failure ends up in the verdict.
  private void proceed() {
    try {
      long start = Machine.threadNanos();
      Verdict outcome = round();
      long cost = Machine.threadNanos() - start;
      spent += cost;
      if (outcome != null) {
        finish(outcome);
      } else {
        long pause = Math.max(cost, MIN_PAUSE_NANOS);
        THREAD.schedule(this::proceed, ++rounds < EAGER_ROUNDS ? 0 : pause, TimeUnit.NANOSECONDS);
      }
    } catch (RuntimeException | Error e) {
      finish(new Verdict("failed to warm up: " + e));
    }
  }

  private void finish(Verdict outcome) {
    verdict = outcome;
    finished.countDown();
  }

  private @Nullable Verdict round() {
    // Batches gain by themselves, which a race of the stages would not show.
    if (yardstick == null && loop.plan().batches().isEmpty()) {
      yardstick = yardstickSource.get();
    }
    if (yardstick != null) {
      exercise(yardstick);
    }
    if (exercise(loop)) {
      return isHopeless()
          ? new Verdict("was not compiled to vector instructions by this JVM")
          : null;
    }
    if (yardstick == null || BENCH.time(loop) < BENCH.time(yardstick)) {
      return new Verdict(null);
    }
    return ++races < RACES ? null : new Verdict("was measured to be no faster on lanes");
  }

  /** A JIT that has fallen silent has done all that it is going to do. */
  private boolean isHopeless() {
    long work = Machine.compilerMillis();
    if (work != compilerMillis) {
      compilerMillis = work;
      spentWhenLastCompiled = spent;
    }
    return spent > PATIENCE_NANOS || spent - spentWhenLastCompiled > SILENCE_NANOS;
  }

  /** Returns whether any stage allocated. */
  private boolean exercise(LaneLoop subject) {
    BENCH.reset(subject.plan().slots());

    boolean allocated = BENCH.allocates(subject, CALLS_PER_ROUND);
    for (int stage = 0; stage < subject.plan().stages().size(); stage++) {
      int lanes = subject.plan().stages().get(stage).lanes(subject.plan().target());
      int rows = VECTORS_PER_CALL * (lanes == 1 ? 16 : lanes);
      allocated |= BENCH.allocates(subject.program(), stage, rows, CALLS_PER_ROUND);
    }
    return allocated;
  }
}
