package dev.gatun.spatial.grid;

import dev.gatun.internal.storage.UnsavedState;
import dev.gatun.internal.world.WorldCore;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Frees a world's grids when it closes. They are derived data, so there is nothing to hash. */
final class OpenGrids implements UnsavedState {
  private final Set<GridState> grids = ConcurrentHashMap.newKeySet();

  private OpenGrids() {}

  static OpenGrids of(WorldCore core) {
    return core.extension(
        OpenGrids.class,
        owner -> {
          OpenGrids open = new OpenGrids();
          owner.store().attach(open);
          return open;
        });
  }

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
  public void close() {
    grids.forEach(GridState::close);
    grids.clear();
  }
}
