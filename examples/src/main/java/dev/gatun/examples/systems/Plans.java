package dev.gatun.examples.systems;

import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** A schedule orders systems by what they read and write, and says why. */
final class Plans {
  @Component
  record Place(float x) {}

  @Component
  record Pace(float x) {}

  @Component
  record Hunger(float level) {}

  static final class Herd {
    private Herd() {}

    @Each
    static void hurry(PaceMut pace) {
      pace.x(pace.x() + 1);
    }

    @Each
    static void walk(PlaceMut place, PaceRef pace, Time time) {
      place.x(place.x() + pace.x() * time.delta());
    }

    @Each
    static void starve(HungerMut hunger, Time time) {
      hunger.level(hunger.level() + time.delta());
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).simd(SimdMode.OFF).add(HerdSystems.ALL).build()) {
      IO.print(schedule.explain());
    }
  }
}

/* Output:
 * Phase update
 *   Herd.hurry: each entity; may be split; scalar, because SIMD is off
 *   Herd.walk: each entity; may be split; scalar, because SIMD is off
 *     after Herd.hurry: Herd.hurry writes Pace, which Herd.walk reads
 *   Herd.starve: each entity; may be split; scalar, because SIMD is off
 */
