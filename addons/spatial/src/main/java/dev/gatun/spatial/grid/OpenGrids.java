package dev.gatun.spatial.grid;

import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Tells a world's grids when it is restored, loaded or closed. They are derived data, so there is
 * nothing to hash or save.
 */
final class OpenGrids implements SavedState.Unsaved {
  /** Weak, so that the memory of a grid that was dropped is reclaimed while its world lives. */
  private final Set<GridState> grids =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  void add(GridState grid) {
    grids.add(grid);
  }

  void remove(GridState grid) {
    grids.remove(grid);
  }

  @Override
  public String name() {
    return "grids";
  }

  @Override
  public void restore(StateBuffer in) {
    grids.forEach(GridState::worldRestored);
  }

  @Override
  public void close() {
    grids.forEach(GridState::close);
    grids.clear();
  }
}
