package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.RelationError;
import dev.gatun.memory.Entities;
import dev.gatun.relation.Fixtures.Crate;
import dev.gatun.relation.Fixtures.Diary;
import dev.gatun.relation.Fixtures.Grudge;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.world.World;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class NamesTest {
  @AutoClose private final World world = World.create();
  private final Names.Mut names = world.names();
  private final Hierarchy.Mut hierarchy = world.hierarchy();

  @Test
  void pathsFollowTheHierarchy() {
    long ship = named(world.spawn(), "ship");
    long gun = named(hierarchy.spawnChild(ship), "größe 🚀");
    assertThat(names.get("ship/größe 🚀")).isEqualTo(gun);
    assertThat(names.find("größe 🚀")).isEmpty();
    hierarchy.setParent(ship, named(world.spawn(), "fleet"));
    assertThat(names.pathOf(gun)).contains("fleet/ship/größe 🚀");
    names.remove(ship);
    assertThat(names.pathOf(gun)).isEmpty();
    assertThat(names.get(ship, "größe 🚀")).isEqualTo(gun);
  }

  @Test
  void siblingsCannotShareAName() {
    long left = named(world.spawn(), "wheel");
    long car = world.spawn();
    long right = named(hierarchy.spawnChild(car), "wheel");
    assertRefused(world, RelationError.NAME_TAKEN, () -> names.set(car, "wheel"));
    assertRefused(world, RelationError.NAME_TAKEN, () -> hierarchy.setParent(left, car));
    assertRefused(world, RelationError.NAME_TAKEN, () -> hierarchy.removeParent(right));
    world.despawn(left);
    hierarchy.removeParent(right);
    assertThat(names.get("wheel")).isEqualTo(right);
  }

  @Test
  void badNamesAndPathsAreRefused() {
    long ship = named(world.spawn(), "ship");
    for (String bad : List.of("", " ", "/", "ship/", "/ship", "ship//gun")) {
      assertRefused(world, RelationError.BAD_NAME, () -> names.set(ship, bad));
      assertRefused(world, RelationError.UNKNOWN_PATH, () -> names.get(bad));
    }
    assertThat(names.find(Entities.NONE, "ship")).isEmpty();
  }

  @Test
  void aDescriptionHoldsEverything() {
    long parent = named(world.spawn(), "depot");
    long crate =
        hierarchy.spawnChild(
            parent, new Crate(new Weight(5)), new Grudge(parent), new Diary(List.of("a")));
    world.disable(named(crate, "box"));
    world.relations().link(parent, Fixtures.LIKES, crate);
    for (int i = 0; i < 22; i++) {
      hierarchy.spawnChild(crate);
    }
    assertThat(world.describe(crate).lines())
        .containsExactly(
            "Entity 1v1 \"box\" (Crate)",
            "  Diary: Diary[pages=[a]]",
            "  Disabled",
            "  Grudge[against=0v1]",
            "  Weight[grams=5]",
            "  parent: 0v1 \"depot\"",
            IntStream.range(2, 22)
                .mapToObj(slot -> slot + "v1")
                .collect(Collectors.joining(", ", "  children: ", " and 2 more")),
            "  Likes <- 0v1 \"depot\"");
    world.despawn(parent);
    assertThat(world.describe(crate)).isEqualTo("Entity 1v1 is not alive");
  }

  private long named(long entity, String name) {
    names.set(entity, name);
    return entity;
  }
}
