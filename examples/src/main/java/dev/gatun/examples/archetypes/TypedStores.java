package dev.gatun.examples.archetypes;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.world.World;

/** An archetype's store spawns, visits and returns whole entities with their types. */
final class TypedStores {
  @Component
  record Position(float x, float y) {}

  @Component
  record Velocity(float x, float y) {}

  @Archetype
  record Body(Position position, Velocity velocity) {}

  static void main() {
    try (World world = World.create()) {
      Bodies bodies = Bodies.in(world);
      long rock = bodies.spawn(new Body(new Position(5, 5), new Velocity(1, 0)));
      bodies.spawn(1000, (i, body) -> body.velocity().x(i));

      bodies.update(body -> body.position().x(body.position().x() + body.velocity().x()));

      IO.println(bodies.remove(rock));
      IO.println(bodies.count() + " bodies");
      IO.println(world.query(PositionRef.class).count() + " for an ordinary query");
    }
  }
}

/* Output:
 * Body[position=Position[x=6.0, y=5.0], velocity=Velocity[x=1.0, y=0.0]]
 * 1000 bodies
 * 1000 for an ordinary query
 */
