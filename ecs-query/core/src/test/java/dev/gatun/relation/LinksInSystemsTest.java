package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.LIKES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.component.EntityId;
import dev.gatun.query.With;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.world.World;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LinksInSystemsTest {
  private static final int PARENTS = 20_000;

  @Each
  static void count(
      @EntityId long self, WeightMut weight, Hierarchy hierarchy, Relations relations) {
    weight.grams(10 * hierarchy.childCount(self) + relations.sourceCount(LIKES, self));
  }

  @Each
  @With(Weight.class)
  static void equip(@EntityId long self, Names names, Commands commands) {
    long tool = commands.instantiate(names.get("tool"));
    commands.setParent(tool, self);
    commands.link(tool, LIKES, self);
    commands.setName(commands.spawnChild(tool), "grip");
  }

  @Once
  static void uproot(World world, Hierarchy hierarchy, Names names) {
    hierarchy.forEachChild(names.get("root"), world::despawn);
  }

  @Test
  void systemsGiveOneResultOnAnyNumberOfThreads() {
    assertThat(hashAfterTwoTicks(4)).isEqualTo(hashAfterTwoTicks(1));
  }

  @Test
  void anExclusiveSystemCannotChangeLinksUnderItsOwnLoop() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(LinksInSystemsTestSystems.UPROOT).build()) {
      long root = world.spawn();
      world.names().set(root, "root");
      world.hierarchy().spawnChild(root);
      assertThatThrownBy(() -> schedule.tick(1)).hasStackTraceContaining("E308");
    }
  }

  private static long hashAfterTwoTicks(int threads) {
    try (World world = World.create();
        Schedule schedule =
            Schedule.builder(world)
                .threads(threads)
                .inlineBelow(Duration.ZERO)
                .add(LinksInSystemsTestSystems.COUNT, LinksInSystemsTestSystems.EQUIP)
                .build()) {
      long prefab = world.spawn();
      world.names().set(prefab, "tool");
      world.makePrefab(prefab);
      long[] parents = Fixtures.spawnAll(world, PARENTS);
      schedule.tick(1);
      schedule.tick(1);
      for (long parent : parents) {
        assertThat(world.get(parent, Weight.class).grams()).isEqualTo(11);
        assertThat(world.names().find(world.hierarchy().firstChild(parent), "grip")).isPresent();
      }
      assertThat(world.entityCount()).isEqualTo(1 + 5 * PARENTS);
      return world.stateHash();
    }
  }
}
