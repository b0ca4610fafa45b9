package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.error.GatunException;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.world.World;
import java.util.List;

/** A structural change in a loop is refused, so record it as a command. */
final class ChangingWhileIterating {
  @Component
  record Fuse(int ticks) {}

  @QueryRow
  record Bomb(EntityRef entity, FuseRef fuse) {}

  static void main() {
    try (World world = World.create()) {
      world.spawnMany(4, List.of(Fuse.class), (i, row) -> row.set(new Fuse(i % 2)));
      Query<Bomb> bombs = world.query(Bomb.class);

      try {
        bombs.forEach(bomb -> world.despawn(bomb.entity().id()));
      } catch (GatunException e) {
        IO.println(e.code());
      }

      bombs.forEach(bomb -> {
        if (bomb.fuse().ticks() == 0) {
          world.commands().despawn(bomb.entity().id());
        }
      });
      world.flush();
      IO.println(bombs.count() + " left");
    }
  }
}

/* Output:
 * CHANGE_DURING_ITERATION
 * 2 left
 */
