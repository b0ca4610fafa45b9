package dev.gatun.examples.systems;

import dev.gatun.schedule.Schedule;
import dev.gatun.system.After;
import dev.gatun.system.InSet;
import dev.gatun.system.OnCallingThread;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.world.World;

/** Phases, sets and explicit orderings place systems. */
final class PhasesAndSets {
  static final class Frame {
    private Frame() {}

    @Once
    @After("input")
    static void think() {
      IO.println("think");
    }

    @Once
    @InSet("input")
    static void keys() {
      IO.println("keys");
    }

    @Once
    @Phase(Phase.LAST)
    @OnCallingThread
    static void draw() {
      IO.println("draw");
    }

    @Once
    @Phase(Phase.STARTUP)
    static void load() {
      IO.println("load");
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(FrameSystems.ALL).build()) {
      schedule.tick(1 / 60.0);
      schedule.setEnabled("input", false);
      schedule.tick(1 / 60.0);
    }
  }
}

/* Output:
 * load
 * keys
 * think
 * draw
 * think
 * draw
 */
