package dev.gatun.examples.entities;

import dev.gatun.component.Component;
import dev.gatun.memory.Entities;
import dev.gatun.world.World;

/** An entity is a long, and a stale one is never taken for a living one. */
final class EntityIds {
  @Component
  record Score(int points) {}

  static void main() {
    try (World world = World.create()) {
      long first = world.spawn(new Score(1));
      world.despawn(first);
      long second = world.spawn(new Score(2));

      IO.println(Entities.format(first) + " alive: " + world.isAlive(first));
      IO.println(Entities.format(second) + " alive: " + world.isAlive(second));
      IO.println(world.find(first, Score.class));
      IO.println(world.get(second, Score.class));
    }
  }
}

/* Output:
 * 0v1 alive: false
 * 0v2 alive: true
 * Optional.empty
 * Score[points=2]
 */
