package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.world.World;
import java.util.List;

/** Adds, removes or despawns for all matches at once, by column. */
final class WholeQueries {
  @Component
  record Tree() {}

  @Component
  record Wet() {}

  @Component
  record Burning(int heat) {}

  static void main() {
    try (World world = World.create()) {
      world.spawnMany(70_000, List.of(new Tree()));
      world.spawnMany(30_000, List.of(new Tree(), new Wet()));
      Query<Row> trees = world.query(QuerySpec.builder().with(Tree.class).build());
      Query<Row> wet = world.query(QuerySpec.builder().with(Wet.class).build());

      IO.println(world.addToAll(trees, new Burning(300)) + " catch fire");
      IO.println(world.removeFromAll(wet, Burning.class) + " go out");
      IO.println(world.despawnAll(world.query(BurningRef.class)) + " burn down");
    }
  }
}

/* Output:
 * 100000 catch fire
 * 30000 go out
 * 70000 burn down
 */
