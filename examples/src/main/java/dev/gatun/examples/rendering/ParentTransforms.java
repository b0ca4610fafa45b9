package dev.gatun.examples.rendering;

import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.Transforms;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.world.World;

/** Children follow their parents. */
final class ParentTransforms {
  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(Transforms.systems()).build()) {
      long tank = world.spawn(new Position(10, 0, 0), Scale.of(2));
      long turret = world.hierarchy().spawnChild(tank, new Position(0, 1, 0));
      schedule.tick(1 / 60.0);
      WorldTransform placed = world.get(turret, WorldTransform.class);
      IO.println("The turret is at " + placed.x() + ", " + placed.y());
    }
  }
}

/* Output:
 * The turret is at 10.0, 2.0
 */
