package dev.gatun.demo.boids;

import dev.gatun.spatial.Position;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.world.World;

/** The boids as the tick found them, with all that one needs to know of its neighbours. */
final class BoidGrid extends Grid {
  static final float SIGHT = 3;

  private static final GridSpec SPEC =
      GridSpec.builder(Position.class, "x", "y", "z")
          .cellSize(SIGHT)
          .copy(Velocity.class)
          .copy(Boid.class)
          .build();

  static final GridField VX = SPEC.field(Velocity.class, "x");
  static final GridField VY = SPEC.field(Velocity.class, "y");
  static final GridField VZ = SPEC.field(Velocity.class, "z");
  static final GridField ALARM = SPEC.field(Boid.class, "alarm");

  BoidGrid(World world) {
    super(world, SPEC);
  }
}
