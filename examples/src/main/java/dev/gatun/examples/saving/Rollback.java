package dev.gatun.examples.saving;

import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.system.Each;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** Turns a simulation back when an input arrives late, as lockstep netcode does. */
final class Rollback {
  private Rollback() {}

  @Component
  record Cart(int metres) {}

  record Throttle(int speed) {}

  @Each
  static void drive(CartMut cart, Throttle throttle) {
    cart.metres(cart.metres() + throttle.speed());
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(RollbackSystems.ALL).build()) {
      long cart = world.spawn(new Cart(0));
      world.setResource(new Throttle(1));

      try (Snapshot confirmed = Snapshot.of(schedule)) {
        play(schedule, 5);
        IO.println("Predicted: " + world.get(cart, Cart.class));

        confirmed.restore(schedule); // The real input was another.
        world.setResource(new Throttle(3));
        play(schedule, 5);
        confirmed.capture(schedule); // Copies only what changed.
      }
      IO.println(
          "Corrected: "
              + world.get(cart, Cart.class)
              + " at tick "
              + world.resource(Time.class).tick());
    }
  }

  private static void play(Schedule schedule, int ticks) {
    for (int i = 0; i < ticks; i++) {
      schedule.tick(1 / 60.0);
    }
  }
}

/* Output:
 * Predicted: Cart[metres=5]
 * Corrected: Cart[metres=15] at tick 5
 */
