package dev.gatun.examples.world;

import dev.gatun.component.Event;
import dev.gatun.event.Events;
import dev.gatun.world.World;

/** Each reader sees each event once, whenever it reads. */
final class EventQueues {
  @Event
  record Hit(int damage) {}

  static void main() {
    try (World world = World.create()) {
      Events.Writer<Hit> hits = world.writer(Hit.class);
      Events.Reader<Hit> sound = world.reader(Hit.class);
      Events.Reader<Hit> score = world.reader(Hit.class);

      hits.send(new Hit(3));
      sound.forEach(hit -> IO.println("sound: " + hit));
      hits.send(new Hit(8));
      sound.forEach(hit -> IO.println("sound: " + hit));
      score.forEach(hit -> IO.println("score: " + hit));
    }
  }
}

/* Output:
 * sound: Hit[damage=3]
 * sound: Hit[damage=8]
 * score: Hit[damage=3]
 * score: Hit[damage=8]
 */
