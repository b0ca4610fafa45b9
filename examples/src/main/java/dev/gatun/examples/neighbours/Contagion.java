package dev.gatun.examples.neighbours;

import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import dev.gatun.world.World;

/** A system reads its neighbours from a grid, and is still split across threads. */
final class Contagion {
  @Component
  record Place(float x, float y) {}

  @Component
  record Health(boolean infected) {}

  static final class Crowd extends Grid {
    static final GridSpec SPEC =
        GridSpec.builder(Place.class, "x", "y").cellSize(1).copy(Health.class).build();
    static final GridField INFECTED = SPEC.field(Health.class, "infected");

    Crowd(World world) {
      super(world, SPEC);
    }
  }

  @QueryRow
  record Person(PlaceRef place, HealthRef health) {}

  @Once
  static void index(Crowd crowd, Query<Person> people, Parallel parallel) {
    crowd.rebuild(people, parallel);
  }

  @Each
  static void infect(PlaceRef at, HealthMut health, @ReadOnly Crowd crowd) {
    try (Neighbors near = crowd.around(at.x(), at.y()).within(1)) {
      while (near.next()) {
        if (near.getBoolean(Crowd.INFECTED)) {
          health.infected(true);
        }
      }
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world).add(ContagionSystems.INDEX, ContagionSystems.INFECT).build()) {
      world.setResource(new Crowd(world));
      for (int x = 0; x < 9; x++) {
        world.spawn(new Place(x, 0), new Health(x == 4));
      }
      for (int day = 0; day < 3; day++) {
        schedule.tick(1);
        world.query(HealthRef.class).forEach(health -> IO.print(health.infected() ? "#" : "."));
        IO.println();
      }
    }
  }
}

/* Output:
 * ...###...
 * ..#####..
 * .#######.
 */
