package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.LIKES;
import static dev.gatun.relation.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.component.Prefab;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.error.RelationError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Fixtures.Bag;
import dev.gatun.relation.Fixtures.Crate;
import dev.gatun.relation.Fixtures.Crew;
import dev.gatun.relation.Fixtures.Diary;
import dev.gatun.relation.Fixtures.Grudge;
import dev.gatun.relation.Fixtures.Pointer;
import dev.gatun.relation.Fixtures.Solid;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CopyTest {
  @AutoClose private final World world = World.create();
  private final Hierarchy.Mut hierarchy = world.hierarchy();

  @Test
  void referencesIntoTheTreeMoveInEveryStorage() {
    long outsider = world.spawn();
    long stale = world.spawn();
    world.despawn(stale);
    long root = world.spawn(new Crate(new Weight(3)), new Diary(new ArrayList<>()));
    long child = hierarchy.spawnChild(root, new Grudge(root), new Pointer((byte) 2, stale));
    world.add(root, new Pointer((byte) 1, child), new Crew(2, new long[] {outsider, child}));
    world.relations().link(child, LIKES, outsider);
    world.relations().link(child, LIKES, root);
    world.relations().link(outsider, LIKES, child);

    long copy = world.copy(root);

    long copied = hierarchy.firstChild(copy);
    assertThat(copied).isNotIn(child, Entities.NONE);
    assertThat(world.get(copy, Pointer.class)).isEqualTo(new Pointer((byte) 1, copied));
    assertThat(world.get(copy, Crew.class).members()).containsExactly(outsider, copied);
    assertThat(world.get(copied, Grudge.class).against()).isEqualTo(copy);
    assertThat(world.get(copied, Pointer.class).entity()).isEqualTo(stale);
    assertThat(world.get(copy, Diary.class).pages()).isEmpty();
    assertThat(world.get(copy, Diary.class).pages())
        .isNotSameAs(world.get(root, Diary.class).pages());
    assertThat(Crates.in(world).get(copy)).isEqualTo(new Crate(new Weight(3)));
    assertThat(world.relations().targets(copied, LIKES)).containsExactly(outsider, copy);
    assertThat(world.relations().targets(outsider, LIKES)).containsExactly(child);
  }

  @Test
  void overridesWorkAsAddDoes() {
    long bare = world.spawn();
    long heavy = world.spawn(new Weight(9));
    assertThat(world.get(world.copy(bare, new Solid()), Weight.class).grams()).isZero();
    assertThat(world.get(world.copy(heavy, new Solid()), Weight.class).grams()).isEqualTo(9);
    assertThat(world.get(world.copy(heavy, Weight.class), Weight.class).grams()).isEqualTo(9);
    assertThat(world.get(world.copy(heavy, new Weight(1)), Weight.class).grams()).isOne();
    assertThat(world.get(world.copy(bare, new Grudge(bare)), Grudge.class).against())
        .isEqualTo(bare);
    assertRefused(
        world, WorldError.WRONG_ARCHETYPE, () -> world.copy(bare, new Crate(new Weight(1))));
  }

  @Test
  void filtersAndObserversSeeOnlyFinishedInstances() {
    long prefab = world.spawn();
    world.names().set(hierarchy.spawnChild(prefab, new Pointer((byte) 0, prefab)), "arm");
    assertRefused(world, RelationError.NOT_A_PREFAB, () -> world.instantiate(prefab));
    world.makePrefab(prefab);
    Query<Row> added = world.query(QuerySpec.builder().added(Pointer.class).build());
    added.forEach(_ -> {});
    List<Boolean> finished = new ArrayList<>();
    world
        .observe(Pointer.class)
        .onAdd((arm, pointer) -> finished.add(world.names().get(pointer.entity(), "arm") == arm));

    long instance = world.instantiate(prefab);

    assertThat(finished).containsExactly(true);
    assertThat(added.single().entity()).isEqualTo(hierarchy.firstChild(instance));
  }

  @Test
  void copyableHeapComponentsAreSeparate() {
    long root = world.spawn(new Bag(List.of("map")), new Diary(List.of()), new Grudge(0));
    long child = hierarchy.spawnChild(root, new Bag(List.of("rope")));
    long copy = world.copy(root);
    world.get(copy, Bag.class).items().add("lamp");
    assertThat(world.get(copy, Bag.class).items()).containsExactly("map", "lamp");
    assertThat(world.get(root, Bag.class).items()).containsExactly("map");
    assertThat(world.get(hierarchy.firstChild(copy), Bag.class).items()).containsExactly("rope");
    world.set(child, new Bag(List.of("hole")));
    assertRefused(world, ComponentError.BAD_VALUE, () -> world.copy(root));
  }

  @Test
  void aPrefabIsBuiltAndUsedInOneBatchOfCommands() {
    Commands commands = world.commands();
    long prefab = commands.spawn(Prefab.class, new Weight(1));
    commands.spawnChild(prefab, new Weight(2));
    long owner = commands.spawn();
    commands.setName(owner, "owner");
    Diary diary = new Diary(List.of("new"));
    commands.setParent(commands.instantiate(prefab, new Grudge(owner), diary), owner);
    world.flush();

    long instance = hierarchy.firstChild(world.names().get("owner"));
    assertThat(world.get(instance, Grudge.class).against()).isEqualTo(hierarchy.parentOf(instance));
    assertThat(world.get(instance, Diary.class)).isSameAs(diary);
    assertThat(world.query(WeightRef.class).count()).isEqualTo(2);
  }

  @Test
  void aTreeIsDisabledWholeOrNotAtAll() {
    try (World small = World.builder().memoryBudget(1 << 20).build()) {
      long root = small.spawn();
      assertThatThrownBy(
              () -> {
                while (small.isAlive(root)) {
                  small.hierarchy().spawnChild(root, new Crew(0, new long[2]));
                }
              })
          .hasMessageStartingWith("E101");
      assertRefused(small, MemoryError.BUDGET_EXCEEDED, () -> small.hierarchy().disableTree(root));
      assertThat(small.isEnabled(root)).isTrue();
    }
  }
}
