package dev.gatun.examples.simd;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** A plain method runs on SIMD lanes, with the same result to the bit. */
final class OnLanes {
  @Component
  record Drop(float height, float speed) {}

  private OnLanes() {}

  @Each(simd = Each.Simd.REQUIRED)
  static void fall(@EntityId long self, DropMut drop, Time time, Commands commands) {
    drop.speed(Math.min(drop.speed() + 9.81f * time.delta(), 8));
    drop.height(drop.height() - drop.speed() * time.delta());
    if (drop.height() < 0) {
      commands.despawn(self); // Only these rows leave the lanes.
    }
  }

  static void main() {
    IO.println("Same state: " + (rain(SimdMode.FORCE) == rain(SimdMode.OFF)));
  }

  private static long rain(SimdMode mode) {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).simd(mode).add(OnLanesSystems.FALL).build()) {
      for (int i = 0; i < 1000; i++) {
        world.spawn(new Drop(i / 10f, 0));
      }
      for (int tick = 0; tick < 20; tick++) {
        schedule.tick(0.1);
      }
      boolean vectorized = schedule.systems().getFirst().vectorized();
      IO.println(mode + ": vectorized " + vectorized + ", " + world.entityCount() + " drops left");
      return world.stateHash();
    }
  }
}

/* Output:
 * FORCE: vectorized true, 868 drops left
 * OFF: vectorized false, 868 drops left
 * Same state: true
 */
