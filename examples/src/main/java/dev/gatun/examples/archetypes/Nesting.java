package dev.gatun.examples.archetypes;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.query.Over;
import dev.gatun.query.QueryRow;
import dev.gatun.world.World;

/** An archetype may nest another, which a query then sees as one view. */
final class Nesting {
  @Component
  record Wheels(int count) {}

  @Component
  record Load(int tons) {}

  @Archetype
  record Vehicle(Wheels wheels) {}

  @Archetype
  record Truck(Vehicle vehicle, Load load) {}

  @QueryRow
  @Over(value = Vehicle.class, nested = true)
  record AnyVehicle(VehicleRef vehicle) {}

  static void main() {
    try (World world = World.create()) {
      Vehicles.in(world).spawn(new Vehicle(new Wheels(4)));
      Trucks.in(world).spawn(new Truck(new Vehicle(new Wheels(18)), new Load(20)));

      IO.println("Plain vehicles: " + Vehicles.in(world).count());
      world.query(AnyVehicle.class).forEach(row -> IO.println(row.vehicle().get()));
    }
  }
}

/* Output:
 * Plain vehicles: 1
 * Vehicle[wheels=Wheels[count=4]]
 * Vehicle[wheels=Wheels[count=18]]
 */
