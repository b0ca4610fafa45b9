package dev.gatun.examples.world;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.world.World;

/** Later commands can use the id of a deferred spawn, also inside values. */
final class DeferredCommands {
  @Component
  record Follows(@EntityId long leader) {}

  static void main() {
    try (World world = World.create()) {
      Commands commands = world.commands();
      long duck = commands.spawn();
      commands.setName(duck, "duck");
      commands.spawnChild(duck, new Follows(duck));
      IO.println("Before: " + world.entityCount());

      world.flush();

      long leader = world.query(FollowsRef.class).single().leader();
      IO.println("After: " + world.entityCount());
      IO.println("Follows the " + world.names().nameOf(leader).orElseThrow());
    }
  }
}

/* Output:
 * Before: 0
 * After: 2
 * Follows the duck
 */
