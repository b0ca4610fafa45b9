package dev.gatun.examples.entities;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.relation.Relation;
import dev.gatun.world.World;

/** Prints all that the world knows of an entity. */
final class Describing {
  @Component
  record Cargo(@Capacity(16) String goods, float tons) {}

  @Component
  record Anchored() {}

  static void main() {
    try (World world = World.create()) {
      long fleet = world.spawn();
      long ship = world.hierarchy().spawnChild(fleet, new Cargo("tea", 12.5f), new Anchored());
      long port = world.spawn();
      world.names().set(ship, "clipper");
      world.names().set(port, "harbour");
      world.relations().link(ship, Relation.manyToOne("BoundFor"), port);

      IO.println(world.describe(ship));
    }
  }
}

/* Output:
 * Entity 1v1 "clipper"
 *   Anchored
 *   Cargo[goods="tea", tons=12.5]
 *   BoundFor -> 2v1 "harbour"
 *   parent: 0v1
 */
