package dev.gatun.examples.archetypes;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.error.GatunException;
import dev.gatun.world.World;
import java.util.Optional;

/** An archetype keeps the components that it promises. Optional and extra ones come and go. */
final class Promises {
  @Component
  record Health(int points) {}

  @Component
  record Shield(int points) {}

  @Component
  record Muddy() {}

  @Archetype
  record Knight(Health health, Optional<Shield> shield) {}

  static void main() {
    try (World world = World.create()) {
      Knights knights = Knights.in(world);
      long knight = knights.spawn(new Knight(new Health(9), Optional.of(new Shield(4))));

      world.add(knight, new Muddy());
      world.remove(knight, Shield.class);
      try {
        world.remove(knight, Health.class);
      } catch (GatunException e) {
        IO.println(e.code());
      }
      IO.println(knights.get(knight));
    }
  }
}

/* Output:
 * PROMISED_COMPONENT
 * Knight[health=Health[points=9], shield=Optional.empty]
 */
