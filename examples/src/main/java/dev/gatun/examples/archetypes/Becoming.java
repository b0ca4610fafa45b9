package dev.gatun.examples.archetypes;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.world.World;

/** An entity becomes another archetype, and keeps its id. */
final class Becoming {
  @Component
  record Legs(int count) {}

  @Component
  record Wings(float span) {}

  @Archetype
  record Caterpillar(Legs legs) {}

  @Archetype
  record Moth(Wings wings) {}

  static void main() {
    try (World world = World.create()) {
      long insect = Caterpillars.in(world).spawn(new Caterpillar(new Legs(16)));
      IO.println(world.describe(insect));

      Moths.in(world).become(insect, new Moth(new Wings(4.5f)));
      IO.println(world.describe(insect));
    }
  }
}

/* Output:
 * Entity 0v1 (Caterpillar)
 *   Legs[count=16]
 * Entity 0v1 (Moth)
 *   Wings[span=4.5]
 */
