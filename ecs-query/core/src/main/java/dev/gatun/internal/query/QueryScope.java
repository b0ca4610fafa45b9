package dev.gatun.internal.query;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lifetime;

/** The scope of a world's own query, whose writes bear its run's stamp so that it skips them. */
final class QueryScope implements AccessScope {
  private final EntityStore store;
  private long runStamp;
  private long clockAtStart;
  private long epochAtStart;

  QueryScope(EntityStore store) {
    this.store = store;
  }

  /** Starts a run, and returns its stamp. Only one with change filters needs a stamp of its own. */
  long begin(boolean ownStamp) {
    runStamp = ownStamp ? store.takeStamps(1) : store.stamp();
    clockAtStart = store.stamp();
    epochAtStart = store.lifetime(true).epoch();
    return runStamp;
  }

  /** Ends the kept views that could write without raising a version again. */
  void versionsNoted() {
    store.endWrites();
  }

  /** Returns whether somebody has noted stamps or versions since the run began. */
  boolean wasObserved() {
    return store.lifetime(true).epoch() != epochAtStart;
  }

  @Override
  public void check() {
    store.check();
  }

  @Override
  public void checkConfined() {
    store.checkConfined();
  }

  @Override
  public boolean isConfined() {
    return store.isConfined();
  }

  /** Once another reader has run, the run's own stamp would be too early for it. */
  @Override
  public long stamp() {
    return store.stamp() == clockAtStart ? runStamp : store.stamp();
  }

  @Override
  public Lifetime lifetime(boolean writes) {
    return store.lifetime(writes);
  }
}
