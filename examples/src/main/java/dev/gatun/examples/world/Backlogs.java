package dev.gatun.examples.world;

import dev.gatun.component.Event;
import dev.gatun.event.Events;
import dev.gatun.world.World;

/** A backlog bounds a queue, and a reader that falls behind is told. */
final class Backlogs {
  @Event(backlog = 4)
  record Ping(int number) {}

  static void main() {
    try (World world = World.create()) {
      Events.Reader<Ping> slow = world.reader(Ping.class);
      Events.Writer<Ping> pings = world.writer(Ping.class);
      for (int i = 1; i <= 10; i++) {
        pings.send(new Ping(i));
      }

      IO.println("Missed " + slow.missed());
      slow.forEach(ping -> IO.println(ping.number()));
    }
  }
}

/* Output:
 * Missed 6
 * 7
 * 8
 * 9
 * 10
 */
