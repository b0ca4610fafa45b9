package dev.gatun.examples.systems;

import dev.gatun.error.GatunException;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Once;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** A system that throws ends the tick with its name, and the next tick works. */
final class FailedTicks {
  static final class Bridge {
    private Bridge() {}

    @Once
    static void cross(Time time) {
      if (time.tick() == 1) {
        throw new IllegalStateException("not built yet");
      }
      IO.println("crossed");
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(BridgeSystems.CROSS).build()) {
      try {
        schedule.tick(1);
      } catch (GatunException e) {
        IO.println(e.getMessage());
      }
      schedule.tick(1);
    }
  }
}

/* Output:
 * E401: The system Bridge.cross failed: java.lang.IllegalStateException: not built yet
 * crossed
 */
