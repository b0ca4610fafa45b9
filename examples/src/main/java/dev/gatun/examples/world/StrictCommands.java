package dev.gatun.examples.world;

import dev.gatun.error.GatunException;
import dev.gatun.world.World;

/** A command that has become impossible is skipped and counted, unless the world is strict. */
final class StrictCommands {

  static void main() {
    for (boolean strict : new boolean[] {false, true}) {
      try (World world = World.builder().strictCommands(strict).build()) {
        long target = world.spawn();
        world.commands().despawn(target);
        world.commands().despawn(target);
        world.flush();
        IO.println("Skipped " + world.skippedCommands());
      } catch (GatunException e) {
        IO.println(e.code());
      }
    }
  }
}

/* Output:
 * Skipped 1
 * DEAD_ENTITY
 */
