package dev.gatun.examples.queries;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;

/** Says why a system visits an entity or not, and which systems never matched. */
final class Explaining {
  @Component
  record Plant(int height) {}

  @Component
  record Frost() {}

  @Component
  record Weed() {}

  @Each
  @Without(Frost.class)
  static void grow(PlantMut plant) {
    plant.height(plant.height() + 1);
  }

  @Each
  @With(Weed.class)
  static void pull(@EntityId long weed, Commands commands) {
    commands.despawn(weed);
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(ExplainingSystems.ALL).build()) {
      long rose = world.spawn(new Plant(1));
      long frozen = world.spawn(new Plant(1), new Frost());
      schedule.tick(1);

      IO.println(schedule.explain(rose, ExplainingSystems.GROW));
      IO.println(schedule.explain(frozen, ExplainingSystems.GROW));
      IO.println("Never matched: " + schedule.neverMatched());
    }
  }
}

/* Output:
 * Explaining.grow visits entity 0v1: it meets [write [Plant], without [Frost]].
 * Explaining.grow skips entity 1v1: it has Frost, which is excluded.
 * Never matched: [Explaining.pull]
 */
