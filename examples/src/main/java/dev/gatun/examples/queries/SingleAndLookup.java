package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.query.With;
import dev.gatun.world.World;

/** Counts matches, takes the only one, and looks one up by entity. */
final class SingleAndLookup {
  @Component
  record Lives(int left) {}

  @Component
  record Player() {}

  @QueryRow
  @With(Player.class)
  record Hero(EntityRef entity, LivesMut lives) {}

  static void main() {
    try (World world = World.create()) {
      long player = world.spawn(new Lives(3), new Player());
      long monster = world.spawn(new Lives(1));
      Query<Hero> heroes = world.query(Hero.class);

      heroes.single().lives().left(2);

      IO.println(heroes.count() + " hero with " + heroes.get(player).lives().get());
      IO.println("The monster is one: " + heroes.find(monster).isPresent());
    }
  }
}

/* Output:
 * 1 hero with Lives[left=2]
 * The monster is one: false
 */
