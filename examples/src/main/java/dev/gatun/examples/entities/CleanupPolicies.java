package dev.gatun.examples.entities;

import dev.gatun.error.GatunException;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import dev.gatun.world.World;

/** A relation decides what despawning its target does. */
final class CleanupPolicies {

  static void main() {
    try (World world = World.create()) {
      for (Cleanup cleanup : Cleanup.values()) {
        Relation dockedAt = Relation.manyToOne("DockedAt").withCleanup(cleanup);
        long ship = world.spawn();
        long station = world.spawn();
        world.relations().link(ship, dockedAt, station);
        try {
          world.despawn(station);
          IO.println(cleanup + ": the ship " + (world.isAlive(ship) ? "lives" : "is gone"));
        } catch (GatunException e) {
          IO.println(cleanup + ": " + e.code());
        }
      }
    }
  }
}

/* Output:
 * UNLINK: the ship lives
 * DESPAWN_SOURCE: the ship is gone
 * REFUSE: DESPAWN_REFUSED
 */
