package dev.gatun.examples.entities;

import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.error.GatunException;
import dev.gatun.relation.Hierarchy;
import dev.gatun.world.World;

/** Children are ordered, come after their parent, and are despawned with it. */
final class Parents {
  @Component
  record Part(@Capacity(8) String label) {}

  static void main() {
    try (World world = World.create()) {
      Hierarchy.Mut hierarchy = world.hierarchy();
      long body = world.spawn(new Part("body"));
      long arm = hierarchy.spawnChild(body, new Part("arm"));
      long hand = hierarchy.spawnChild(arm, new Part("hand"));
      hierarchy.insertBefore(world.spawn(new Part("head")), arm);

      hierarchy.forEachInTree(body, part -> IO.println(world.get(part, Part.class).label()));

      try {
        hierarchy.setParent(body, hand);
      } catch (GatunException e) {
        IO.println(e.code());
      }

      world.despawn(arm);
      IO.println("Hand alive: " + world.isAlive(hand));
    }
  }
}

/* Output:
 * body
 * head
 * arm
 * hand
 * CYCLE
 * Hand alive: false
 */
