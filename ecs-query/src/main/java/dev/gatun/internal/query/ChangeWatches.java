package dev.gatun.internal.query;

import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.SavedState;

/** A world's queries with change filters. */
public final class ChangeWatches implements SavedState {
  private final EntityStore store;

  public ChangeWatches(EntityStore store) {
    this.store = store;
  }

  @Override
  public String name() {
    return "change filters";
  }

  @Override
  public long hash() {
    return 0;
  }

  @Override
  public void save(StateBuffer out) {}

  @Override
  public void restore(StateBuffer in) {
    store.endViews();
  }

  @Override
  public void close() {}
}
