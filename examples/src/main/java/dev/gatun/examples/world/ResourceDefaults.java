package dev.gatun.examples.world;

import dev.gatun.component.Default;
import dev.gatun.component.Resource;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Once;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;

/** A resource with a default needs no setting up, and a system can replace it. */
final class ResourceDefaults {
  @Resource
  record Lives(int left) {
    @Default
    static Lives atStart() {
      return new Lives(3);
    }
  }

  @Once
  static void lose(ResourceMut<Lives> lives) {
    lives.set(new Lives(lives.get().left() - 1));
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(ResourceDefaultsSystems.LOSE).build()) {
      schedule.tick(1);
      IO.println(world.resource(Lives.class));
    }
  }
}

/* Output:
 * Lives[left=2]
 */
