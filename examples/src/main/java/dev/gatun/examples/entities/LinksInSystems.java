package dev.gatun.examples.entities;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Entities;
import dev.gatun.query.With;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Names;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.List;

/** Systems read parents, relations and names, and change them through commands. */
final class LinksInSystems {
  @Component
  record Passenger() {}

  @Each
  @With(Passenger.class)
  static void board(@EntityId long self, Hierarchy hierarchy, Names names, Commands commands) {
    if (hierarchy.parentOf(self) == Entities.NONE) {
      commands.setParent(self, names.get("ferry"));
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(LinksInSystemsSystems.BOARD).build()) {
      long ferry = world.spawn();
      world.names().set(ferry, "ferry");
      world.spawnMany(3, List.of(new Passenger()));

      schedule.tick(1);

      IO.println(world.describe(ferry));
    }
  }
}

/* Output:
 * Entity 0v1 "ferry"
 *   children: 1v1, 2v1, 3v1
 */
