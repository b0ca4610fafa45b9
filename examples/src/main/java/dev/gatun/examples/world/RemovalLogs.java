package dev.gatun.examples.world;

import dev.gatun.component.Component;
import dev.gatun.event.Removals;
import dev.gatun.memory.Entities;
import dev.gatun.world.World;

/** Lists the entities that lost a component, despawned ones included. */
final class RemovalLogs {
  @Component
  record Voice(int channel) {}

  static void main() {
    try (World world = World.create()) {
      Removals<Voice> silenced = world.removals(Voice.class);
      long singer = world.spawn(new Voice(1));
      long siren = world.spawn(new Voice(2));

      world.remove(singer, Voice.class);
      world.despawn(siren);

      silenced.forEach(id -> IO.println(Entities.format(id) + " alive: " + world.isAlive(id)));
    }
  }
}

/* Output:
 * 0v1 alive: true
 * 1v1 alive: false
 */
