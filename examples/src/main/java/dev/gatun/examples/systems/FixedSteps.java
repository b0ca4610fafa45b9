package dev.gatun.examples.systems;

import dev.gatun.schedule.Schedule;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** Physics takes steps of one length at any frame rate, and drawing interpolates. */
final class FixedSteps {
  static final class Game {
    private Game() {}

    @Once
    @Phase(Phase.FIXED)
    static void physics(Time time) {
      IO.println("step " + time.tick() + " of " + time.delta() + " s");
    }

    @Once
    static void draw(Time time) {
      IO.println("frame " + time.tick() + ", " + time.fraction() + " of a step ahead");
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).fixedStep(0.25).add(GameSystems.ALL).build()) {
      schedule.tick(0.125);
      schedule.tick(0.4375);
    }
  }
}

/* Output:
 * frame 1, 0.5 of a step ahead
 * step 1 of 0.25 s
 * step 2 of 0.25 s
 * frame 2, 0.25 of a step ahead
 */
