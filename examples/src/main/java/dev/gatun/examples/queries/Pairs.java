package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;

/** Visits each pair of matches once, or nests one loop in another. */
final class Pairs {
  @Component
  record Team(char letter) {}

  static void main() {
    try (World world = World.create()) {
      world.spawnMany(3, List.of(Team.class), (i, row) -> row.set(new Team((char) ('A' + i))));
      Query<TeamRef> teams = world.query(TeamRef.class);

      List<String> games = new ArrayList<>();
      teams.forEachPair((home, away) -> games.add(home.letter() + "-" + away.letter()));
      IO.println(games);

      games.clear();
      teams.forEach(home -> teams.forEach(away -> games.add(home.letter() + "-" + away.letter())));
      IO.println(games);
    }
  }
}

/* Output:
 * [A-B, A-C, B-C]
 * [A-A, A-B, A-C, B-A, B-B, B-C, C-A, C-B, C-C]
 */
