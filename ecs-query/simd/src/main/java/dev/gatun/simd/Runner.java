package dev.gatun.simd;

import dev.gatun.simd.copy.ChunkLoop;
import dev.gatun.simd.copy.Race;
import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.WarmUp;
import dev.gatun.simd.run.WarmUp.Verdict;
import dev.gatun.simd.run.WarmUpBudget;
import dev.gatun.simd.source.RowLoop;
import java.time.Duration;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, call by call, between the loops of a {@link Kernel} for one system. Thread-safe: all
 * paths give the same result, so a lost update of its counters costs at most a little time.
 */
public final class Runner implements RowLoop {
  /** Calls with fewer rows say too little about the share that scalar code has to run. */
  private static final int TELLING_ROWS = 64;

  /** Lanes stop paying when one row in this many is run again as scalar code. */
  private static final int TOLERATED_SHARE = 5;

  private static final int CALLS_BEFORE_RETRY = 32;

  /** Loading a class can make the JIT drop a stage, which is then slow until it is warm again. */
  private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

  private final Kernel kernel;
  private final RowLoop scalar;
  private final @Nullable LaneLoop forced;

  /** Why it never uses lanes, if that is known from the start. */
  private final @Nullable String reason;

  private volatile @Nullable Race race;
  private int callsToSitOut;
  private int rowsUntilCheck;
  private boolean unprofitable;

  /** With neither lanes to force nor a reason against them, it takes them once they are warm. */
  Runner(Kernel kernel, @Nullable LaneLoop forced, @Nullable String reason) {
    this.kernel = kernel;
    this.forced = forced;
    this.reason = reason;
    scalar = kernel.scalarLoop();
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    LaneLoop lanes = lanes();
    if (forced != null) {
      var _ = forced.run(arguments, cursor, from, to);
    } else if (lanes == null || to - from < lanes.fewestRows() || sitsOut(to - from)) {
      scalar.run(arguments, cursor, from, to);
    } else if (lanes.dependsOnData()) {
      race().run(arguments, cursor, from, to);
    } else {
      runOnLanes(arguments, cursor, from, to);
    }
  }

  /** Returns the number of rows below which {@link #runChunks} should have a chunk, or zero. */
  public int smallChunk() {
    if (forced != null || !(scalar instanceof ChunkLoop loop && loop.takesChunks())) {
      return 0;
    }
    LaneLoop lanes = lanes();
    return Math.min(ChunkLoop.SMALL_CHUNK, lanes == null ? Integer.MAX_VALUE : lanes.fewestRows());
  }

  /**
   * Does what {@link ChunkLoop#runChunks} does, for chunks that are {@linkplain #smallChunk small}.
   */
  public void runChunks(@Nullable Object[] arguments, Object cursor, IntSupplier next)
      throws Exception {
    ((ChunkLoop) scalar).runChunks(arguments, cursor, next);
  }

  /** Takes note of a run's time, in a schedule with so many threads. That pays for a warm-up. */
  public void spent(long nanos, int threads) {
    kernel.spent(nanos, isAdaptive() ? WarmUpBudget.credit(nanos, threads) : 0);
  }

  /**
   * Returns whether the loop probably still runs in code that counts its branches for the JIT.
   * Threads that share such code fight over the counters.
   */
  public boolean isYoung() {
    return kernel.isYoung();
  }

  /** Returns whether rows now run on lanes. */
  public boolean isVectorized() {
    Race known = race;
    return lanes() != null && !unprofitable && (known == null || !known.secondLeads());
  }

  /** Says which path rows now take, and if that is the scalar one, why. */
  public String explain() {
    String never = isAdaptive() ? kernel.whyScalar(false) : reason;
    if (never != null) {
      return "scalar, because " + never + kernel.scalarNote();
    }
    List<Refusal> effects = kernel.sideEffects();
    String effect = "it " + String.join(", or ", effects.stream().map(Refusal::reason).toList());
    LaneLoop lanes = lanes();
    if (lanes != null && isVectorized()) {
      String advice =
          effects.stream()
              .filter(Refusal::canBeRewritten)
              .map(Refusal::advice)
              .findFirst()
              .orElse("");
      return "vectorized, %s lanes%s"
          .formatted(
              lanes.plan().lanes(),
              effects.isEmpty() ? "" : "; a row is scalar if " + effect + advice);
    }
    Verdict verdict = kernel.verdict();
    if (verdict == null) {
      return "scalar until its vector loop is warm";
    }
    if (verdict.rejection() != null) {
      return "scalar, because it " + verdict.rejection() + kernel.gatheringNote();
    }
    if (!unprofitable) {
      return "scalar for now, because it was measured to be faster so on the present rows";
    }
    return "scalar for now, because for too many rows "
        + (effects.isEmpty()
            ? "it meets an object of an unforeseen class, or a very long loop or search"
            : effect + effects.getFirst().advice());
  }

  /**
   * Starts the warm-up if it has not started, and waits until the path is settled. Returns false if
   * the time ran out first.
   */
  public boolean awaitWarmUp(Duration timeout) throws InterruptedException {
    return !isAdaptive() || kernel.whyScalar(false) != null || kernel.warmUp().await(timeout);
  }

  private void runOnLanes(@Nullable Object[] arguments, Object cursor, int from, int to)
      throws Exception {
    LaneLoop lanes = lanes();
    if (lanes == null) {
      scalar.run(arguments, cursor, from, to);
      return;
    }
    int declined = lanes.run(arguments, cursor, from, to);
    if ((declined > 0 || unprofitable) && to - from >= TELLING_ROWS) {
      unprofitable = declined > (to - from) / TOLERATED_SHARE;
      callsToSitOut = unprofitable ? CALLS_BEFORE_RETRY : 0;
    }
  }

  private Race race() {
    Race known = race;
    if (known == null) {
      known = new Race(this::runOnLanes, scalar);
      race = known;
    }
    return known;
  }

  private boolean isAdaptive() {
    return forced == null && reason == null;
  }

  private @Nullable LaneLoop lanes() {
    if (!isAdaptive()) {
      return forced;
    }
    Verdict verdict = kernel.verdict();
    return verdict == null ? null : verdict.lanes();
  }

  private boolean sitsOut(int rows) {
    if (callsToSitOut > 0) {
      callsToSitOut--;
      return true;
    }
    rowsUntilCheck -= rows;
    if (rowsUntilCheck >= 0) {
      return false;
    }
    rowsUntilCheck = ROWS_BETWEEN_CHECKS;
    WarmUp warmUp = kernel.warmUp();
    boolean cold = warmUp.hasGoneCold();
    if (cold) {
      kernel.rewarm(warmUp);
    }
    return cold;
  }
}
