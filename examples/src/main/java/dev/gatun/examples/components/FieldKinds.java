package dev.gatun.examples.components;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Length;
import dev.gatun.error.GatunException;
import dev.gatun.world.World;

/** Fields may be numbers, text, enums, entities, records and arrays of a fixed size. */
@SuppressWarnings("ArrayRecordComponent") // Routes are never compared.
final class FieldKinds {
  record Point(float x, float y) {}

  @Component
  record Route(@Capacity(16) String label, @Length(3) Point[] stops, @EntityId long driver) {}

  @Component
  record Closed() {} // A tag, which takes no storage.

  static void main() {
    try (World world = World.create()) {
      long line = world.spawn(Route.class, Closed.class);
      RouteMut route = world.view(line, RouteMut.class);
      route.label("Harbour");
      route.stopsY(2, 7.5f);
      IO.println(route.label() + " ends at " + route.stops(2));

      try {
        route.label("A name of more than sixteen bytes");
      } catch (GatunException e) {
        IO.println(e.code());
      }
    }
  }
}

/* Output:
 * Harbour ends at Point[x=0.0, y=7.5]
 * BAD_VALUE
 */
