package dev.gatun.examples.systems;

import dev.gatun.component.Component;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;

/** A lambda declares its access, and may be added and removed between ticks. */
final class LambdaSystems {
  @Component
  record Age(float seconds) {}

  static void main() {
    QuerySpec ageing = QuerySpec.builder().write(Age.class).build();
    SystemSpec age =
        SystemSpec.builder("age")
            .stateless()
            .each(
                ageing,
                (row, context) -> {
                  AgeMut view = row.view(AgeMut.class);
                  view.seconds(view.seconds() + context.time().delta());
                });

    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).build()) {
      long entity = world.spawn(new Age(0));
      schedule.add(age, SystemSpec.exclusive("print", w -> IO.println(w.get(entity, Age.class))));
      schedule.tick(2);
      schedule.tick(2);
      schedule.remove("age");
      schedule.tick(2);
    }
  }
}

/* Output:
 * Age[seconds=2.0]
 * Age[seconds=4.0]
 * Age[seconds=4.0]
 */
