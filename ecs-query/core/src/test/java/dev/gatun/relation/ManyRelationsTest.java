package dev.gatun.relation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ManyRelationsTest {
  /** A slot for each entity in each relation would take 480 MB. */
  @Test
  void aRelationTakesMemoryForItsLinksAndNotForAllEntities() {
    try (World world = World.builder().memoryBudget(32 << 20).build()) {
      long[] all = LongStream.range(0, 100_000).map(_ -> world.spawn()).toArray();
      List<Relation> relations =
          IntStream.range(0, 300).mapToObj(i -> Relation.manyToMany("R" + i)).toList();
      long hub = all[all.length - 1];
      Random random = new Random(1);
      List<List<Long>> sources = new ArrayList<>();
      for (Relation relation : relations) {
        sources.add(random.ints(6, 0, all.length - 1).mapToObj(i -> all[i]).distinct().toList());
        sources.getLast().forEach(source -> world.relations().link(source, relation, hub));
      }
      try (Snapshot linked = Snapshot.of(world)) {
        world.despawn(hub);
        assertThat(world.relations().inUse()).isEmpty();
        world.memory().trim();
        linked.restore(world);
      }
      for (int i = 0; i < relations.size(); i++) {
        List<Long> visited = new ArrayList<>();
        world.relations().forEachLink(relations.get(i), (source, _) -> visited.add(source));
        assertThat(visited).isEqualTo(sources.get(i).stream().sorted().toList());
      }
      world.despawn(hub);
      assertThat(world.relations().inUse()).isEmpty();
    }
  }
}
