package dev.gatun.examples.world;

import dev.gatun.error.GatunException;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Once;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;

/** A resource is a world's one record or object of a class, and systems take it by type. */
final class TypedResources {
  record Gravity(float pull) {}

  static final class Journal {
    final List<String> lines = new ArrayList<>();
  }

  @Once
  static void note(Gravity gravity, Journal journal) {
    journal.lines.add("pull " + gravity.pull());
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(TypedResourcesSystems.NOTE).build()) {
      world.setResource(new Journal());
      try {
        schedule.tick(1);
      } catch (GatunException e) {
        IO.println(e.getMessage());
      }

      world.setResource(new Gravity(9.8f));
      schedule.tick(1);
      IO.println(world.resource(Journal.class).lines);
    }
  }
}

/* Output:
 * E313: The system TypedResources.note needs the resource dev.gatun.examples.world.TypedResources$Gravity, and the world has none. Call world.setResource first, or give it a @Default.
 * [pull 9.8]
 */
