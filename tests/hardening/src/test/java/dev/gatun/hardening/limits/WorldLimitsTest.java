package dev.gatun.hardening.limits;

import static dev.gatun.error.MemoryError.BUDGET_EXCEEDED;
import static dev.gatun.error.MemoryError.LIMIT_EXCEEDED;
import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Struct;
import dev.gatun.embed.error.EmbedError;
import dev.gatun.embed.lua.LuaHost;
import dev.gatun.error.ComponentError;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.StateError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.hardening.Kinds.Around;
import dev.gatun.hardening.Kinds.Disc;
import dev.gatun.hardening.Kinds.Health;
import dev.gatun.hardening.Kinds.Hit;
import dev.gatun.hardening.Kinds.Mood;
import dev.gatun.hardening.Kinds.Rules;
import dev.gatun.hardening.Kinds.Shape;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Limits;
import dev.gatun.persist.SaveFile;
import dev.gatun.persist.SceneFile;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Transforms;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.spatial.error.GridError;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test reaches a limit and then passes it, in a small heap and a small budget. */
class WorldLimitsTest {
  private static final int BUDGET = 64 << 20;

  @AutoClose private final World world = World.builder().memoryBudget(BUDGET).build();
  @TempDir Path folder;

  /** The limit itself would take 32 GiB, so there the budget must be what refuses. */
  @Test
  void entities() {
    world.spawn();
    assertRefused(BUDGET_EXCEEDED, BUDGET, () -> world.spawnMany(Limits.ENTITIES - 1, List.of()));
    assertThat(world.entityCount()).isOne();
    try (World unbounded = World.create()) {
      unbounded.spawn();
      assertRefused(
          LIMIT_EXCEEDED, Limits.ENTITIES, () -> unbounded.spawnMany(Limits.ENTITIES, List.of()));
    }
  }

  @Test
  void componentTypes() {
    for (int i = 0; i < Limits.COMPONENT_TYPES; i++) {
      world.register(ComponentType.builder("T" + i, Layout.EMPTY).build());
    }
    ComponentType<?> last = world.componentType("T" + (Limits.COMPONENT_TYPES - 1));
    assertRefused(LIMIT_EXCEEDED, Limits.COMPONENT_TYPES, () -> world.spawn(new Health(1)));
    assertThat(world.has(world.spawn(last), last)).isTrue();
  }

  @Test
  void bytesOfAComponentAndOfAnEntity() {
    assertRefused(
        LIMIT_EXCEEDED, Limits.COMPONENT_BYTES, () -> text("Over", Limits.COMPONENT_BYTES + 1));
    String full = "x".repeat(Limits.COMPONENT_BYTES);
    List<Struct> values =
        IntStream.range(0, Limits.ROW_BYTES / Limits.COMPONENT_BYTES)
            .mapToObj(i -> text("Text" + i, Limits.COMPONENT_BYTES).newStruct().set("text", full))
            .toList();
    long entity = world.spawn(values.toArray());
    assertRefused(LIMIT_EXCEEDED, Limits.ROW_BYTES, () -> world.add(entity, text("One", 1)));
    survivesASave();
    assertThat(world.getStruct(entity, values.getLast().type()).getString("text")).isEqualTo(full);
  }

  @Test
  void unreadEvents() {
    Events.Reader<Hit> reader = world.reader(Hit.class);
    Events.Writer<Hit> writer = world.writer(Hit.class);
    for (int i = 0; i < Event.DEFAULT_BACKLOG; i++) {
      writer.send(new Hit(i, Mood.CALM));
    }
    assertThat(reader.missed()).isZero();
    writer.send(new Hit(-1, Mood.CALM));
    assertThat(reader.missed()).isOne();
    assertThat(reader.next() ? reader.get().damage() : 0).isOne();

    ComponentType.Builder event = ComponentType.builder("Ping", Layout.EMPTY);
    assertThat(event.event(1 << 30).build().backlog()).isEqualTo(1 << 30);
    assertRefused(ComponentError.BAD_VALUE, 1 << 30, () -> event.event((1 << 30) + 1));
  }

  @Test
  void observersInARow() {
    long entity = world.spawn(new Health(0));
    world
        .observe(Health.class)
        .onSet((changed, health) -> {
          if (health.points() > 1) {
            world.set(changed, new Health(health.points() - 1));
          }
        });
    world.set(entity, new Health(1_000_000));
    assertThat(world.get(entity, Health.class).points()).isOne();
    assertRefused(
        WorldError.OBSERVER_LOOP, 1_000_000, () -> world.set(entity, new Health(1_000_001)));
  }

  @Test
  void aHierarchyHasNoLimitOfDepth() {
    int depth = 10_000;
    long root = world.spawn(new Position(1, 0, 0));
    long leaf = root;
    for (int i = 1; i < depth; i++) {
      leaf = world.hierarchy().spawnChild(leaf, new Position(1, 0, 0));
    }
    SceneFile.save(world, folder.resolve("scene"));
    SceneFile.load(world, folder.resolve("scene"), leaf);
    long copy = world.copy(root);
    survivesASave();
    Transforms.update(world);
    assertThat(world.get(leaf, WorldTransform.class).x()).isEqualTo(depth);
    world.despawn(copy);
    assertThat(world.entityCount()).isEqualTo(2 * depth);
  }

  @Test
  void levelsOfASavedObject() {
    world.setResource(nested(98));
    survivesASave();
    world.setResource(nested(99));
    assertRefused(StateError.NO_CODEC, "nested", this::survivesASave);
  }

  @Test
  void threads() {
    try (Schedule schedule = Schedule.builder(world).threads(1024).build()) {
      schedule.tick(1);
      assertThat(schedule.threads()).isEqualTo(1024);
    }
    assertRefused(ScheduleError.BAD_SETTING, 1024, () -> Schedule.builder(world).threads(1025));
  }

  @Test
  void aGridsCells() {
    GridSpec.Builder grid = GridSpec.builder(Position.class, "x", "y");
    grid.cellSize(1e-100).cellSize(1e100);
    assertRefused(GridError.BAD_GRID_ARGUMENT, 1e-100, () -> grid.cellSize(Math.nextDown(1e-100)));
    assertRefused(GridError.BAD_GRID_ARGUMENT, 1e100, () -> grid.cellSize(Math.nextUp(1e100)));
  }

  @Test
  void termsAndLevelsOfStructsInLua() {
    String query =
        """
        local world, tags = require('gatun').world(), {}
        for i = 1, %s do tags[i] = world:struct('Tag' .. i) end
        assert(world:query { without = tags }:count() == 1)
        """;
    world.spawn();
    try (Schedule schedule = Schedule.builder(world).build();
        LuaHost lua = LuaHost.open(world, schedule)) {
      lua.run(query.formatted(4096));
      assertRefused(LIMIT_EXCEEDED, 4096, () -> lua.run(query.formatted(4097)));
      lua.run(structs(Limits.NESTING));
      assertRefused(
          EmbedError.BAD_FIELD_TEXT, Limits.NESTING, () -> lua.run(structs(Limits.NESTING + 1)));
    }
  }

  private static String structs(int levels) {
    return "require('gatun').world():struct('Deep%s', '%s int a; %s')"
        .formatted(levels, "struct {".repeat(levels), "} a;".repeat(levels));
  }

  private static Rules nested(int levels) {
    Shape shape = new Disc(1);
    for (int i = 1; i < levels; i++) {
      shape = new Around(0, Optional.of(shape));
    }
    return new Rules("", Map.of(), Optional.of(shape));
  }

  private static ComponentType<Struct> text(String name, int bytes) {
    return ComponentType.builder(
            name, Layout.builder().array("text", FieldType.STRING, bytes).build())
        .build();
  }

  private void survivesASave() {
    long hash = world.stateHash();
    SaveFile.save(world, folder.resolve("save"));
    world.spawn();
    SaveFile.load(world, folder.resolve("save"));
    assertThat(world.stateHash()).isEqualTo(hash);
  }
}
