package dev.gatun.simd;

import dev.gatun.simd.flow.Refusal;
import dev.gatun.simd.run.LaneLoop;
import dev.gatun.simd.run.WarmUp;
import dev.gatun.simd.run.WarmUp.Verdict;
import dev.gatun.simd.source.RowLoop;
import java.time.Duration;
import java.util.List;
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
  private final @Nullable LaneLoop lanes;
  private final boolean forced;
  private final String reason;
  private int callsToSitOut;
  private int rowsUntilCheck;
  private boolean unprofitable;

  Runner(Kernel kernel, @Nullable LaneLoop lanes, boolean forced, String reason) {
    this.kernel = kernel;
    this.lanes = lanes;
    this.forced = forced;
    this.reason = reason;
    scalar = kernel.scalarLoop();
  }

  @Override
  public void run(@Nullable Object[] arguments, Object cursor, int from, int to) throws Exception {
    if (lanes == null || !(forced || isWarm())) {
      scalar.run(arguments, cursor, from, to);
    } else if (forced) {
      lanes.run(arguments, cursor, from, to);
    } else if (sitsOut(to - from)) {
      scalar.run(arguments, cursor, from, to);
    } else {
      int declined = lanes.run(arguments, cursor, from, to);
      if ((declined > 0 || unprofitable) && to - from >= TELLING_ROWS) {
        unprofitable = declined > (to - from) / TOLERATED_SHARE;
        callsToSitOut = unprofitable ? CALLS_BEFORE_RETRY : 0;
      }
    }
  }

  /** Returns whether rows now run on lanes. */
  public boolean isVectorized() {
    return lanes != null && (forced || (isWarm() && !unprofitable));
  }

  /** Says which path rows now take, and if that is the scalar one, why. */
  public String explain() {
    if (lanes == null) {
      return "scalar, because " + reason + kernel.scalarNote();
    }
    List<Refusal> effects = kernel.sideEffects();
    String effect = "it " + String.join(", or ", effects.stream().map(Refusal::reason).toList());
    if (isVectorized()) {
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
    Verdict verdict = kernel.warmUp().verdict();
    if (verdict == null) {
      return "scalar until its vector loop is warm";
    }
    if (verdict.rejection() != null) {
      return "scalar, because it " + verdict.rejection() + kernel.gatheringNote();
    }
    return "scalar for now, because for too many rows "
        + (effects.isEmpty()
            ? "it meets an object of an unforeseen class, or a very long loop or search"
            : effect + effects.getFirst().advice());
  }

  /** Waits until the path is settled, and returns false if the time ran out first. */
  public boolean awaitWarmUp(Duration timeout) throws InterruptedException {
    return lanes == null || forced || kernel.warmUp().await(timeout);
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

  private boolean isWarm() {
    Verdict verdict = kernel.warmUp().verdict();
    return verdict != null && verdict.rejection() == null;
  }
}
