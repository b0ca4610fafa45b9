package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.error.GatunException;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.Expects;
import dev.gatun.world.World;

/** A system says which entities it is meant for, so that none is skipped in silence. */
final class Expectations {
  @Component
  record Engine(int power) {}

  @Component
  record Odometer(int miles) {}

  @Each
  @Expects(of = Engine.class, value = Odometer.class)
  static void insist(EngineRef engine, OdometerMut odometer) {
    odometer.miles(odometer.miles() + engine.power());
  }

  @Each
  @Expects(of = Engine.class, value = Odometer.class, missing = Expects.Missing.ADD)
  static void provide(EngineRef engine, OdometerMut odometer) {
    odometer.miles(odometer.miles() + engine.power());
  }

  static void main() {
    try (World world = World.create()) {
      long car = world.spawn(new Engine(7));
      for (SystemDescriptor system : ExpectationsSystems.ALL) {
        try (Schedule schedule = Schedule.builder(world).add(system).build()) {
          schedule.tick(1);
          IO.println(world.get(car, Odometer.class));
        } catch (GatunException e) {
          IO.println(e.getMessage());
        }
      }
    }
  }
}

/* Output:
 * E406: The system Expectations.insist expects every entity with [Engine] to have Odometer, but entity 0v1 has none (1 in all). Add it, or expect with missing = ADD.
 * Odometer[miles=7]
 */
