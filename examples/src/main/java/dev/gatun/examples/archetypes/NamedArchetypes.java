package dev.gatun.examples.archetypes;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.query.Over;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;

/** A system that names its archetypes is checked against them when it is compiled. */
final class NamedArchetypes {
  @Component
  record Charge(int percent) {}

  @Component
  record Propeller(int speed) {}

  @Archetype
  record Drone(Charge charge, Propeller propeller) {}

  @Archetype
  record Beacon(Charge charge) {}

  // Asking for a PropellerRef too would not compile, because a Beacon has none.
  @Each
  @Over({Drone.class, Beacon.class})
  static void drain(ChargeMut charge) {
    charge.percent(charge.percent() - 1);
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(NamedArchetypesSystems.DRAIN).build()) {
      long drone = Drones.in(world).spawn(new Drone(new Charge(50), new Propeller(3)));
      long beacon = Beacons.in(world).spawn(new Beacon(new Charge(50)));
      long spare = world.spawn(new Charge(50));

      schedule.tick(1);

      IO.println("Drone: " + world.get(drone, Charge.class));
      IO.println("Beacon: " + world.get(beacon, Charge.class));
      IO.println("Neither: " + world.get(spare, Charge.class));
    }
  }
}

/* Output:
 * Drone: Charge[percent=49]
 * Beacon: Charge[percent=49]
 * Neither: Charge[percent=50]
 */
