package dev.gatun.examples.entities;

import dev.gatun.component.Component;
import dev.gatun.component.Disabled;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.world.World;

/** Hides entities from queries, and keeps their data. */
final class Disabling {
  @Component
  record Lamp(int watts) {}

  static void main() {
    try (World world = World.create()) {
      long house = world.spawn(new Lamp(60));
      long shed = world.hierarchy().spawnChild(house, new Lamp(25));
      Query<LampRef> lit = world.query(LampRef.class);
      Query<Row> all =
          world.query(QuerySpec.builder().with(Lamp.class).including(Disabled.class).build());

      world.disable(house);
      IO.println(lit.count() + " of " + all.count());
      world.hierarchy().disableTree(house);
      IO.println(lit.count() + " of " + all.count());
      world.enable(shed);
      IO.println(lit.single().get());
    }
  }
}

/* Output:
 * 1 of 2
 * 0 of 2
 * Lamp[watts=25]
 */
