package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.Rows;
import dev.gatun.world.World;
import java.util.List;

/** A loop that ends early, or by an exception, releases the world. */
final class LeavingEarly {
  @Component
  record Key(int door) {}

  static void main() {
    try (World world = World.create()) {
      world.spawnMany(5, List.of(Key.class), (i, row) -> row.set(new Key(i)));
      Query<KeyRef> keys = world.query(KeyRef.class);
      IO.println("Reached the end: " + keys.forEachWhile(key -> key.door() != 2));

      long found = Entities.NONE;
      try (Rows<KeyRef> rows = keys.rows()) {
        while (rows.next()) {
          if (rows.get().door() == 2) {
            found = rows.entity();
            break;
          }
        }
      }
      world.despawn(found);

      try {
        keys.forEach(key -> {
          throw new IllegalStateException("Key " + key.door() + " is stuck");
        });
      } catch (IllegalStateException e) {
        IO.println(e.getMessage());
      }
      IO.println("Despawned: " + world.despawnAll(keys));
    }
  }
}

/* Output:
 * Reached the end: false
 * Key 0 is stuck
 * Despawned: 4
 */
