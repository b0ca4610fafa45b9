package dev.gatun.internal.state;

/** Attaches to a world only to be closed with it. Hashes, snapshots and saves get nothing of it. */
public interface UnsavedState extends SavedState {
  @Override
  default long hash() {
    return 0;
  }

  @Override
  default void save(StateBuffer out) {}

  @Override
  default void restore(StateBuffer in) {}
}
