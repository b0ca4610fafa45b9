package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;

/** The numbers of a {@link RowRandom}, for a shuffled system, which says whose turn it is. */
public final class TurnRandom extends Distributions {
  private final AccessScope scope;
  private long key;
  private long entityKey;
  private int draws;

  public TurnRandom(AccessScope scope) {
    this.scope = scope;
  }

  /** Starts a run, whose key stands for the seed, the tick and the system. */
  public void start(long runKey) {
    key = runKey;
  }

  public void startTurn(long entity) {
    entityKey = Lots.of(key, entity);
    draws = 0;
  }

  @Override
  public long nextLong() {
    scope.checkConfined();
    return Lots.of(entityKey, draws++);
  }
}
