package dev.gatun.examples.start;

import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** Two components, a system, a schedule and a tick. */
final class FirstProgram {
  @Component
  record Position(float x, float y) {}

  @Component
  record Velocity(float x, float y) {}

  @Each
  static void move(PositionMut p, VelocityRef v, Time time) {
    p.x(p.x() + v.x() * time.delta());
    p.y(p.y() + v.y() * time.delta());
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(FirstProgramSystems.MOVE).build()) {
      long rock = world.spawn(new Position(0, 0), new Velocity(4, 2));
      schedule.tick(0.5);
      IO.println(world.get(rock, Position.class));
    }
  }
}

/* Output:
 * Position[x=2.0, y=1.0]
 */
