package dev.gatun.demo.boids;

import dev.gatun.spatial.Position;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.world.World;

/** The hawks, in larger cells, because boids notice them from farther away. */
final class HawkGrid extends Grid {
  static final float DREAD = 9;

  HawkGrid(World world) {
    super(world, GridSpec.builder(Position.class, "x", "y", "z").cellSize(2 * DREAD).build());
  }
}
