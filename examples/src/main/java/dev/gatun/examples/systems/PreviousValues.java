package dev.gatun.examples.systems;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.Previous;
import dev.gatun.world.World;
import java.util.stream.IntStream;

/** A system writes a component, and reads it of other entities as it was before. */
final class PreviousValues {
  @Component
  record Lamp(boolean lit) {}

  @Component
  record Follows(@EntityId long leader) {}

  static final class Lights {
    private Lights() {}

    @Each
    static void chase(LampMut lamp, FollowsRef follows, @Previous LampLookup before) {
      before.moveTo(follows.leader());
      lamp.lit(before.lit());
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(LightsSystems.CHASE).build()) {
      long[] ring = IntStream.range(0, 4).mapToLong(i -> world.spawn(new Lamp(i == 0))).toArray();
      for (int i = 0; i < ring.length; i++) {
        world.add(ring[(i + 1) % ring.length], new Follows(ring[i]));
      }
      for (int tick = 0; tick < 3; tick++) {
        schedule.tick(1);
        for (long lamp : ring) {
          IO.print(world.get(lamp, Lamp.class).lit() ? "*" : ".");
        }
        IO.println();
      }
    }
  }
}

/* Output:
 * .*..
 * ..*.
 * ...*
 */
