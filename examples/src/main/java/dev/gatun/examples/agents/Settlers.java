package dev.gatun.examples.agents;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Neighborhood;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;

/** In shuffled order, each entity sees the cells that the earlier ones have taken. */
final class Settlers {
  @Component
  record Farm(int cell) {}

  @Each
  @Shuffled
  static void spread(FarmRef farm, Places<Farm> land, EntityRandom random, Commands commands) {
    int free = land.randomEmptyAround(farm.cell(), Neighborhood.MOORE, random);
    if (free != Space.NONE) {
      commands.spawn(new Farm(free));
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(SettlersSystems.SPREAD).build()) {
      Places.Mut<Farm> land = world.createPlaces(Farm.class, Space.periodic(3, 3), 1);
      long first = world.spawn(new Farm(0));
      for (int tick = 0; tick < 4; tick++) {
        schedule.tick(1);
        IO.println(world.entityCount() + " farms, " + land.emptyCount() + " empty cells");
      }
      IO.println("Moved to a full cell: " + land.move(first, 4));
    }
  }
}

/* Output:
 * 2 farms, 7 empty cells
 * 4 farms, 5 empty cells
 * 8 farms, 1 empty cells
 * 9 farms, 0 empty cells
 * Moved to a full cell: false
 */
