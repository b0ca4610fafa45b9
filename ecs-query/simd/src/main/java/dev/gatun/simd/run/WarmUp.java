package dev.gatun.simd.run;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a loop's stages in the background until the JIT has compiled them, which shows in that they
 * stop allocating, and then races them against the same stages in scalar code.
 */
public final class WarmUp {
  /** The outcome: the loop to use, or else the reason against it, as a phrase that follows "it". */
  public record Verdict(@Nullable LaneLoop lanes, @Nullable String rejection) {
    static Verdict against(String rejection) {
      return new Verdict(null, rejection);
    }
  }

  /** Makes the loops, on the background thread. */
  public interface Source {
    /** Returns the vector loop, or null if there can be none. */
    @Nullable LaneLoop lanes();

    /** Returns the same stages as scalar code. */
    LaneLoop baseline();

    /** Returns another vector loop, or null if that would have too many stages. */
    @Nullable LaneLoop inSmallerStages();
  }

  // Patience is counted in this thread's processor time. On a crowded machine that passes as slowly
  // as the JIT's does, so a starved JIT is not taken for one that has given up.
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(4);

  /** By then the JIT is busy, so each round is followed by a longer pause. */
  private static final int EAGER_ROUNDS = 25;

  private static final int PAUSE_FACTOR = 2;
  private static final long MIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  /**
   * If C2 reaches its limit for inlining in the middle of a store, it loses the vector's class and
   * leaves it an object. So a loop that still allocates after this many rounds without a
   * compilation is cut into other stages.
   */
  private static final int SILENT_ROUNDS = 80;

  private static final int RACES = 20;

  private final Source source;
  private final LoopMeter meter;
  private final @Nullable WarmUpBudget budget;
  private final long startTime = System.nanoTime();
  private final CountDownLatch finished = new CountDownLatch(1);

  private @Nullable LaneLoop replanned;
  private @Nullable LaneLoop baseline;
  private volatile @Nullable Verdict verdict;
  private int rounds;
  private int silentRounds;
  private int races;
  private long compilerMillis;
  private long spent;
  private long spentWhenLastCompiled;

  private WarmUp(Source source, LoopMeter meter, @Nullable WarmUpBudget budget) {
    this.source = source;
    this.meter = meter;
    this.budget = budget;
  }

  /** Starts to warm a loop up, and charges the budget that allowed it, if one did. */
  public static WarmUp start(Source source, LoopMeter meter, @Nullable WarmUpBudget budget) {
    WarmUp warmUp = new WarmUp(source, meter, budget);
    Background.run(warmUp::proceed);
    return warmUp;
  }

  /** Returns the outcome, or null if there is none yet. */
  public @Nullable Verdict verdict() {
    return verdict;
  }

  /** Waits for the outcome, and returns false if the time ran out first. */
  public boolean await(Duration timeout) throws InterruptedException {
    return finished.await(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
  }

  /** Returns whether the JIT has since thrown a stage's code away. Any thread may ask. */
  public boolean hasGoneCold() {
    Verdict outcome = verdict;
    return outcome != null && outcome.lanes() != null && meter.isCold(outcome.lanes());
  }

  private void proceed() {
    try {
      long start = meter.threadNanos();
      Verdict outcome = round();
      long cost = meter.threadNanos() - start;
      spent += cost;
      if (outcome != null) {
        finish(outcome);
      } else {
        long pause = Math.max(PAUSE_FACTOR * cost, MIN_PAUSE_NANOS);
        Background.runAfter(++rounds < EAGER_ROUNDS ? 0 : pause, this::proceed);
      }
    } catch (RuntimeException | Error e) {
      finish(Verdict.against("failed to warm up: " + e));
    }
  }

  private void finish(Verdict outcome) {
    verdict = outcome;
    finished.countDown();
    if (budget != null) {
      budget.charge(System.nanoTime() - startTime);
    }
  }

  private @Nullable Verdict round() {
    LaneLoop loop = replanned != null ? replanned : source.lanes();
    if (loop == null) {
      return Verdict.against("has no vector loop");
    }
    // Batches gain by themselves, which a race of the stages would not show. Nor would it show what
    // mispredicted branches cost scalar code, as all made-up rows are alike.
    if (baseline == null && loop.plan().batches().isEmpty() && !loop.plan().isAllVectors()) {
      baseline = source.baseline();
    }
    if (baseline != null) {
      meter.exercise(baseline);
    }
    if (meter.exercise(loop)) {
      if (++silentRounds == SILENT_ROUNDS && replanned == null) {
        replanned = source.inSmallerStages();
      }
      return isHopeless()
          ? Verdict.against("was not compiled to vector instructions by this JVM")
          : null;
    }
    if (baseline == null || meter.time(loop) < meter.time(baseline)) {
      return new Verdict(loop, null);
    }
    return ++races < RACES ? null : Verdict.against("was measured to be no faster on lanes");
  }

  /** A JIT that has fallen silent has done all that it is going to do. */
  private boolean isHopeless() {
    long work = meter.compilerMillis();
    if (work != compilerMillis) {
      compilerMillis = work;
      silentRounds = 0;
      spentWhenLastCompiled = spent;
    }
    return spent > PATIENCE_NANOS || spent - spentWhenLastCompiled > SILENCE_NANOS;
  }
}
