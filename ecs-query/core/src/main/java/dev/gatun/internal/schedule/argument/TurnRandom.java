package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;

/**
 * The numbers of a shuffled system, which are one series for the whole run since its turns have one
 * order. Each is made a draw ahead, so that a branch on it need not wait for the arithmetic.
 */
public final class TurnRandom extends Distributions {
  private final AccessScope scope;
  private long state;
  private long ahead;

  public TurnRandom(AccessScope scope) {
    this.scope = scope;
  }

  /** Starts a run, whose key stands for the seed, the tick and the system. */
  public void start(long runKey) {
    state = runKey;
    ahead = Lots.mix(state);
  }

  @Override
  public long nextLong() {
    scope.checkConfined();
    long bits = ahead;
    state += Lots.GOLDEN_RATIO;
    ahead = Lots.mix(state);
    return bits;
  }
}
