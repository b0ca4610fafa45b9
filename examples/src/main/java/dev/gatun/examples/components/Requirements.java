package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.world.World;

/** A component brings those that it requires, from their defaults. */
final class Requirements {
  @Component
  record Health(int points) {
    @Default
    static Health full() {
      return new Health(100);
    }
  }

  @Component(requires = Health.class)
  record Soldier(int rank) {}

  static void main() {
    try (World world = World.create()) {
      long recruit = world.spawn(new Soldier(1));
      long veteran = world.spawn(new Soldier(5), new Health(40));

      IO.println(world.get(recruit, Health.class));
      IO.println(world.get(veteran, Health.class));
    }
  }
}

/* Output:
 * Health[points=100]
 * Health[points=40]
 */
