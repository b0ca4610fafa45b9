package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.AIMS_AT;
import static dev.gatun.relation.Fixtures.FEEDS_ON;
import static dev.gatun.relation.Fixtures.HOLDS;
import static dev.gatun.relation.Fixtures.LIKES;
import static dev.gatun.relation.Fixtures.assertRefused;
import static dev.gatun.relation.Fixtures.spawnAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.error.MemoryError;
import dev.gatun.error.RelationError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Fixtures.Grudge;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RelationsTest {
  @AutoClose private final World world = World.create();
  private final Relations.Mut relations = world.relations();

  @Test
  void aDenseGraphSurvivesGrowthAndRemoval() {
    long[] all = spawnAll(world, 200);
    forEachPair(all, (a, b) -> assertThat(relations.link(a, LIKES, b)).isTrue());
    forEachPair(
        all,
        (a, b) -> {
          if ((a + 2 * b) % 3 == 0) {
            assertThat(relations.unlink(a, LIKES, b)).isTrue();
          }
        });
    forEachPair(
        all, (a, b) -> assertThat(relations.has(a, LIKES, b)).isEqualTo((a + 2 * b) % 3 != 0));
  }

  @Test
  void churnReusesMemory() {
    long[] all = spawnAll(world, 2);
    relations.link(all[0], LIKES, all[1]);
    long held = world.memory().bytesHeld();
    for (int i = 0; i < 10_000; i++) {
      relations.unlinkAll(all[0], LIKES);
      relations.link(all[0], LIKES, all[1]);
    }
    assertThat(world.memory().bytesHeld()).isEqualTo(held);
  }

  @Test
  void aRefusalReachesThroughACascade() {
    long root = world.spawn();
    long child = world.hierarchy().spawnChild(root);
    long holder = world.spawn();
    world.names().set(holder, "crane");
    relations.link(holder, HOLDS, child);
    assertRefused(world, RelationError.DESPAWN_REFUSED, () -> world.despawn(root))
        .hasMessageContainingAll(Entities.format(child), "\"crane\"", "Holds");
    relations.link(holder, FEEDS_ON, root);
    world.despawn(root);
    assertThat(world.entityCount()).isZero();
  }

  @Test
  void aWholeQueryIsRefusedOrDespawnedTogether() {
    for (Object mark : List.of(new Weight(1), new Grudge(0))) {
      Query<Row> marked = world.query(QuerySpec.builder().with(mark.getClass()).build());
      world.spawn(mark);
      long held = world.spawn(mark);
      long holder = world.spawn();
      relations.link(holder, HOLDS, held);
      assertRefused(world, RelationError.DESPAWN_REFUSED, () -> world.despawnAll(marked));
      world.add(holder, mark);
      assertThat(world.despawnAll(marked)).isEqualTo(3);
      assertThat(world.entityCount()).isZero();
    }
  }

  @Test
  void aNameHasOneDefinitionWhileItHasLinks() {
    long a = world.spawn();
    Relation rival = Relation.manyToOne("Likes");
    relations.link(a, LIKES, a);
    assertThat(relations.has(a, Relation.manyToMany("Likes"), a)).isTrue();
    assertRefused(world, RelationError.RELATION_COLLISION, () -> relations.link(a, rival, a));
    assertRefused(
        world,
        RelationError.RELATION_COLLISION,
        () -> relations.link(a, Relation.manyToMany("ChildOf"), a));
    relations.unlink(a, LIKES, a);
    relations.link(a, rival, a);
    assertThat(relations.inUse()).containsExactly(rival);
    assertRefused(world, RelationError.BAD_NAME, () -> Relation.manyToOne(" "));
  }

  @Test
  void theHashSeesLinksTheirOrderAndNames() {
    long[] e = spawnAll(world, 3);
    long bare = world.stateHash();
    List<Long> hashes = new ArrayList<>(List.of(bare));
    for (Runnable change :
        List.<Runnable>of(
            () -> relations.link(e[0], LIKES, e[1]),
            () -> relations.link(e[0], LIKES, e[2]),
            () -> relations.unlink(e[0], LIKES, e[1]),
            () -> relations.link(e[0], LIKES, e[1]),
            () -> relations.unlink(e[0], LIKES, e[2]),
            () -> relations.link(e[1], AIMS_AT, e[0]),
            () -> relations.link(e[2], AIMS_AT, e[0]),
            () -> world.names().set(e[0], "a"),
            () -> world.names().set(e[0], "b"))) {
      change.run();
      hashes.add(world.stateHash());
    }
    assertThat(hashes.remove(5)).as("the same link, stored elsewhere").isEqualTo(hashes.get(1));
    assertThat(hashes).doesNotHaveDuplicates();
    relations.unlinkAll(e[0], LIKES);
    relations.unlinkAll(e[1], AIMS_AT);
    relations.unlinkAll(e[2], AIMS_AT);
    world.names().remove(e[0]);
    assertThat(world.stateHash()).isEqualTo(bare);
  }

  @Test
  void theOrderOfFirstUseDecidesNothing() {
    Relation other = Relation.manyToOne("Other").withCleanup(Cleanup.DESPAWN_SOURCE);
    List<List<Long>> histories = new ArrayList<>();
    for (int first = 0; first < 2; first++) {
      try (World fresh = World.create()) {
        long[] e = spawnAll(fresh, 3);
        for (int i : new int[] {first, 1 - first}) {
          fresh.relations().link(e[i], i == 0 ? FEEDS_ON : other, e[2]);
        }
        long linked = fresh.stateHash();
        fresh.despawn(e[2]);
        histories.add(List.of(linked, fresh.stateHash(), fresh.spawn()));
      }
    }
    assertThat(histories.getFirst()).isEqualTo(histories.getLast());
  }

  @Test
  void theBudgetRefusesWholeCallsAndStillAllowsDespawns() {
    List<BiConsumer<World, Long>> growths =
        List.of(
            (small, root) -> small.hierarchy().spawnChild(root, new Weight(1)),
            (small, root) -> small.copy(root));
    for (int kilobytes = 200; kilobytes < 500; kilobytes += 37) {
      for (BiConsumer<World, Long> grow : growths) {
        try (World small = World.builder().memoryBudget(kilobytes << 10).build()) {
          long root = small.spawn();
          small.relations().link(small.hierarchy().spawnChild(root, new Grudge(root)), LIKES, root);
          assertThatThrownBy(() -> Stream.generate(() -> root).forEach(e -> grow.accept(small, e)))
              .hasMessageStartingWith("E101");
          assertRefused(small, MemoryError.BUDGET_EXCEEDED, () -> grow.accept(small, root));
          assertThat(small.relations().linkCount(Relation.CHILD_OF))
              .isEqualTo(small.entityCount() - small.relations().linkCount(LIKES));
          int doomed = small.hierarchy().tree(root).length;
          int before = small.entityCount();
          small.despawn(root);
          assertThat(small.entityCount()).isEqualTo(before - doomed);
        }
      }
    }
  }

  @Test
  void commandsSkipDeadEndsAndCheckWhatTheyRecord() {
    long alive = world.spawn();
    long dead = world.spawn();
    world.despawn(dead);
    Commands commands = world.commands();
    commands.link(alive, LIKES, dead);
    commands.setParent(alive, commands.spawnChild(dead));
    assertRefused(world, RelationError.BAD_NAME, () -> commands.setName(alive, "a/b"));
    long applied = commands.spawn();
    world.flush();
    assertThat(world.skippedCommands()).isEqualTo(3);
    assertThat(relations.inUse()).isEmpty();
    assertRefused(
        world, WorldError.FOREIGN_PROVISIONAL_ID, () -> commands.setParent(alive, applied));
  }

  private static void forEachPair(long[] entities, LinkVisitor visitor) {
    for (long a : entities) {
      for (long b : entities) {
        visitor.visit(a, b);
      }
    }
  }
}
