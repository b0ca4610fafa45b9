package dev.gatun.examples.agents;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Claims;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.stream.LongStream;

/** Many entities ask for one, and exactly one of them gets it. */
final class Hunters {
  @Component
  record Hunter(@EntityId long prey, float speed, int meals) {}

  /** Names the contest. */
  interface Meal {}

  @Each
  static void pounce(HunterRef hunter, Claims.Writer<Meal> claims) {
    claims.ask(hunter.prey(), hunter.speed());
  }

  @Each
  static void eat(@EntityId long self, HunterMut hunter, Claims<Meal> claims, Commands commands) {
    if (claims.won(self)) {
      hunter.meals(hunter.meals() + 1);
      commands.despawn(hunter.prey());
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(HuntersSystems.ALL).build()) {
      long hare = world.spawn();
      long[] pack = LongStream.of(3, 5, 4).map(s -> world.spawn(new Hunter(hare, s, 0))).toArray();
      schedule.tick(1);
      schedule.tick(1);
      IO.println(
          LongStream.of(pack).mapToObj(one -> world.get(one, Hunter.class).meals()).toList());
    }
  }
}

/* Output:
 * [0, 1, 0]
 */
