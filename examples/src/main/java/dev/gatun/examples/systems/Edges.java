package dev.gatun.examples.systems;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A spring moves both of its ends, and springs that share no end run at the same time. */
final class Edges {
  @Component
  record Bead(float x) {}

  @Component
  record Spring(@EntityId long a, @EntityId long b, float rest) {}

  static final class Necklace {
    private Necklace() {}

    @Each
    static void pull(SpringRef spring, @At("a") BeadMut a, @At("b") BeadMut b) {
      float half = (b.x() - a.x() - spring.rest()) / 2;
      a.x(a.x() + half);
      b.x(b.x() - half);
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(NecklaceSystems.PULL).build()) {
      long[] beads = IntStream.range(0, 5).mapToLong(i -> world.spawn(new Bead(3 * i))).toArray();
      for (int i = 1; i < beads.length; i++) {
        world.spawn(new Spring(beads[i - 1], beads[i], 1));
      }
      schedule.tick(1);
      IO.println(LongStream.of(beads).mapToObj(bead -> world.get(bead, Bead.class).x()).toList());
      IO.println(schedule.edgeCounts(NecklaceSystems.PULL));

      world.despawn(beads[4]);
      schedule.tick(1);
      IO.println(schedule.edgeCounts(NecklaceSystems.PULL));
    }
  }
}

/* Output:
 * [1.0, 4.0, 5.0, 9.5, 10.5]
 * EdgeCounts[groups=2, grouped=4, serial=0, skipped=0]
 * EdgeCounts[groups=2, grouped=3, serial=0, skipped=1]
 */
