package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.assertRefused;
import static dev.gatun.relation.Fixtures.spawnAll;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.RelationError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HierarchyTest {
  @AutoClose private final World world = World.create();
  private final Hierarchy.Mut hierarchy = world.hierarchy();

  @Test
  void childrenKeepTheirOrder() {
    long parent = world.spawn();
    long a = hierarchy.spawnChild(parent);
    long b = hierarchy.spawnChild(parent);
    long c = hierarchy.spawnChild(parent);
    hierarchy.setParent(a, parent);
    assertThat(hierarchy.children(parent)).containsExactly(a, b, c);
    hierarchy.insertBefore(c, a);
    assertThat(hierarchy.children(parent)).containsExactly(c, a, b);
    assertThat(hierarchy.removeParent(a)).isTrue();
    assertThat(hierarchy.removeParent(a)).isFalse();
    assertThat(hierarchy.firstChild(parent)).isEqualTo(c);
    assertThat(hierarchy.nextSibling(c)).isEqualTo(b);
    assertThat(hierarchy.nextSibling(b)).isEqualTo(Entities.NONE);
    assertRefused(world, RelationError.NO_PARENT, () -> hierarchy.insertBefore(b, a));
  }

  @Test
  void cyclesAreRefusedByEveryRoute() {
    long root = world.spawn();
    long leaf = hierarchy.spawnChild(hierarchy.spawnChild(root));
    assertRefused(world, RelationError.CYCLE, () -> hierarchy.setParent(root, root));
    assertRefused(world, RelationError.CYCLE, () -> hierarchy.setParent(root, leaf));
    assertRefused(world, RelationError.CYCLE, () -> hierarchy.insertBefore(root, leaf));
    assertRefused(
        world, RelationError.CYCLE, () -> world.relations().link(root, Relation.CHILD_OF, leaf));
  }

  @Test
  void aStaleIdDoesNotSeeTheFamilyOfItsSuccessor() {
    long parent = world.spawn();
    long stale = world.spawn();
    world.despawn(stale);
    long successor = hierarchy.spawnChild(parent);
    hierarchy.spawnChild(successor);
    assertThat(Entities.index(successor)).isEqualTo(Entities.index(stale));
    for (long dead : new long[] {stale, Entities.NONE, -1, Long.MAX_VALUE}) {
      assertThat(hierarchy.parentOf(dead)).isEqualTo(Entities.NONE);
      assertThat(hierarchy.children(dead)).isEmpty();
      assertThat(hierarchy.tree(dead)).isEmpty();
      assertThat(hierarchy.isDescendantOf(successor, dead)).isFalse();
      assertRefused(world, WorldError.DEAD_ENTITY, () -> hierarchy.setParent(parent, dead));
      assertRefused(world, WorldError.DEAD_ENTITY, () -> hierarchy.spawnChild(dead));
    }
  }

  @Test
  void theVersionRisesOnlyWithTheHierarchy() {
    long parent = world.spawn();
    long first = hierarchy.spawnChild(parent);
    long second = hierarchy.spawnChild(parent);
    long version = hierarchy.version();
    world.despawn(world.spawn());
    world.add(first, new Weight(1));
    world.relations().link(first, Fixtures.LIKES, second);
    hierarchy.setParent(first, parent);
    assertThat(hierarchy.version()).isEqualTo(version);
    for (Runnable change :
        List.<Runnable>of(
            () -> hierarchy.insertBefore(second, first),
            () -> world.copy(first),
            () -> world.despawn(first))) {
      version = hierarchy.version();
      change.run();
      assertThat(hierarchy.version()).isGreaterThan(version);
    }
  }

  @Test
  void loopsRefuseStructuralChangesAndReleaseTheWorld() {
    long parent = world.spawn();
    long child = hierarchy.spawnChild(parent, new Weight(1));
    ErrorCode code = WorldError.CHANGE_DURING_ITERATION;
    assertRefused(world, code, () -> hierarchy.forEachChild(parent, world::despawn));
    assertRefused(world, code, () -> hierarchy.forEachInTree(parent, hierarchy::removeParent));
    assertRefused(world, code, () -> hierarchy.forEachParentFirst((_, _) -> world.spawn()));
    assertRefused(
        world,
        code,
        () -> world.query(WeightRef.class).forEach(_ -> hierarchy.removeParent(child)));
    assertThat(world.despawn(parent)).isTrue();
    assertThat(world.entityCount()).isZero();
  }

  @Test
  void observersSeeWholeTrees() {
    List<Long> parents = new ArrayList<>();
    List<Integer> survivors = new ArrayList<>();
    world.observe(Weight.class).onAdd((entity, _) -> parents.add(hierarchy.parentOf(entity)));
    world.observe(Weight.class).onRemove((_, _) -> survivors.add(world.entityCount()));
    long root = world.spawn(new Weight(1));
    long child = hierarchy.spawnChild(root, new Weight(2));
    hierarchy.spawnChild(child, new Weight(3));
    world.despawn(root);
    assertThat(parents).containsExactly(Entities.NONE, root, child);
    assertThat(survivors).containsExactly(0, 0, 0);
  }

  @Test
  void anObserversOwnDespawnCascadesAtOnce() {
    long root = world.spawn();
    long child = hierarchy.spawnChild(root);
    List<Boolean> alive = new ArrayList<>();
    world
        .observe(Weight.class)
        .onAdd((_, _) -> {
          world.despawn(root);
          alive.add(world.isAlive(child));
        });
    world.spawn(new Weight(1));
    assertThat(alive).containsExactly(false);
  }

  @Test
  void despawningAQueryTakesTheChildren() {
    hierarchy.spawnChild(hierarchy.spawnChild(world.spawn(new Weight(1))), new Weight(2));
    long bystander = world.spawn();
    assertThat(world.despawnAll(world.query(WeightRef.class))).isEqualTo(2);
    assertThat(world.entityCount()).isOne();
    assertThat(world.isAlive(bystander)).isTrue();
  }

  @Test
  void aMillionParentsMakeNoTables() {
    long[] entities = spawnAll(world, 2_000_000);
    for (int i = 0; i < entities.length; i += 2) {
      hierarchy.setParent(entities[i + 1], entities[i]);
    }
    assertThat(world.core().store().tables().inUse()).hasSize(1);
    assertThat(world.relations().linkCount(Relation.CHILD_OF)).isEqualTo(1_000_000);
  }

  /** Quadratic work would take 5 billion steps in one of the directions. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Timeout(30)
  void aDeepChainNeedsNoStack(boolean fromTheTop) {
    long[] chain = spawnAll(world, 100_000);
    for (int i = 1; i < chain.length; i++) {
      int child = fromTheTop ? i : chain.length - i;
      hierarchy.setParent(chain[child], chain[child - 1]);
    }
    long root = chain[0];
    long leaf = chain[chain.length - 1];
    assertThat(hierarchy.tree(root)).isEqualTo(chain);
    assertThat(hierarchy.rootOf(leaf)).isEqualTo(root);
    assertRefused(world, RelationError.CYCLE, () -> hierarchy.setParent(root, leaf));

    long copy = world.copy(root);
    hierarchy.disableTree(copy);
    assertThat(world.query(WeightRef.class).count()).isEqualTo(chain.length);

    world.relations().link(leaf, Fixtures.HOLDS, root);
    world.despawn(copy);
    assertThat(world.entityCount()).isEqualTo(chain.length);
    world.despawnAll(world.query(WeightRef.class));
    assertThat(world.entityCount()).isZero();
  }

  @Test
  void aClosedWorldRefusesReads() {
    long parent = world.spawn();
    hierarchy.spawnChild(parent);
    assertThatThrownBy(() -> hierarchy.forEachChild(parent, _ -> world.close()))
        .hasMessageStartingWith("E306");
    assertThatThrownBy(() -> hierarchy.parentOf(parent)).hasMessageStartingWith("E306");
    assertThatThrownBy(() -> world.names().find("a")).hasMessageStartingWith("E306");
    assertThatThrownBy(() -> world.relations().inUse()).hasMessageStartingWith("E306");
    assertThat(world.memory().bytesHeld()).isZero();
  }
}
