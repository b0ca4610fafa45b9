package dev.gatun.examples.world;

import dev.gatun.component.Component;
import dev.gatun.world.Observed;
import dev.gatun.world.World;

/** Observers hear of adds, sets and removals, and may change the world. */
final class Observing {
  @Component
  record Health(int points) {}

  static void main() {
    try (World world = World.create()) {
      Observed<Health> observed = world.observe(Health.class);
      observed.onAdd((_, health) -> IO.println("added " + health));
      observed.onRemove((_, health) -> IO.println("removed " + health));
      observed.onSet((entity, health) -> {
        if (health.points() <= 0) {
          world.despawn(entity);
        }
      });

      long orc = world.spawn(new Health(10));
      world.commands().set(orc, new Health(0));
      world.flush();
      IO.println("Alive: " + world.isAlive(orc));
    }
  }
}

/* Output:
 * added Health[points=10]
 * removed Health[points=0]
 * Alive: false
 */
