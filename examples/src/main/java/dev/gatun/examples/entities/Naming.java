package dev.gatun.examples.entities;

import dev.gatun.relation.Names;
import dev.gatun.world.World;

/** Finds entities by name, and children by path. */
final class Naming {

  static void main() {
    try (World world = World.create()) {
      Names.Mut names = world.names();
      long ship = world.spawn();
      long turret = world.hierarchy().spawnChild(ship);
      names.set(ship, "ship");
      names.set(turret, "turret");

      IO.println(names.get("ship/turret") == turret);
      IO.println(names.get(ship, "turret") == turret);
      IO.println(names.pathOf(turret).orElseThrow());

      world.despawn(ship);
      IO.println(names.find("ship/turret"));
    }
  }
}

/* Output:
 * true
 * true
 * ship/turret
 * OptionalLong.empty
 */
