package dev.gatun.examples.systems;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Once;
import dev.gatun.world.World;

/** Commands take effect at the end of a phase, or at a sync point. */
final class Barriers {
  @Component
  record Egg(int size) {}

  static final class Coop {
    private Coop() {}

    @Once
    static void lay(Commands commands) {
      commands.spawn(new Egg(3));
    }

    @Once
    static void count(Query<EggRef> eggs) {
      IO.println(eggs.count() + " eggs");
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world)
                .chain(CoopSystems.LAY, CoopSystems.COUNT)
                .sync()
                .add(CoopSystems.COUNT)
                .build()) {
      schedule.tick(1 / 60.0);
    }
  }
}

/* Output:
 * 0 eggs
 * 1 eggs
 */
