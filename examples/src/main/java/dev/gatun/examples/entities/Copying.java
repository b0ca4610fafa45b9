package dev.gatun.examples.entities;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.world.World;

/** In a copy, references into the copied tree point at the copies. */
final class Copying {
  @Component
  record Aim(@EntityId long mount, @EntityId long enemy) {}

  static void main() {
    try (World world = World.create()) {
      long enemy = world.spawn();
      long tower = world.spawn();
      world.hierarchy().spawnChild(tower, new Aim(tower, enemy));

      long twin = world.copy(tower);

      Aim aim = world.get(world.hierarchy().firstChild(twin), Aim.class);
      IO.println("Mounted on the twin: " + (aim.mount() == twin));
      IO.println("Same enemy: " + (aim.enemy() == enemy));
    }
  }
}

/* Output:
 * Mounted on the twin: true
 * Same enemy: true
 */
