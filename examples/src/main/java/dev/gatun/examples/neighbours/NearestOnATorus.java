package dev.gatun.examples.neighbours;

import dev.gatun.component.Component;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.world.World;

/** Finds the nearest entities in a space whose edges wrap around. */
final class NearestOnATorus {
  @Component
  record Spot(double x, double y) {}

  static void main() {
    try (World world = World.create()) {
      long self = world.spawn(new Spot(1, 50));
      world.spawn(new Spot(11, 50));
      world.spawn(new Spot(98, 54));
      world.spawn(new Spot(50, 50));

      GridSpec spec = GridSpec.builder(Spot.class, "x", "y").cellSize(10).periodic(0, 100).build();
      Grid grid = new Grid(world, spec);
      grid.rebuild(world.query(SpotRef.class));

      try (Neighbors near = grid.around(1, 50).except(self).nearest(2)) {
        while (near.next()) {
          Spot spot = world.get(near.entity(), Spot.class);
          IO.println(spot + " is " + near.distance() + " away, with dx = " + near.dx());
        }
      }
    }
  }
}

/* Output:
 * Spot[x=98.0, y=54.0] is 5.0 away, with dx = -3.0
 * Spot[x=11.0, y=50.0] is 10.0 away, with dx = 10.0
 */
