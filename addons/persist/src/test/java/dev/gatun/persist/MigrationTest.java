package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ArchetypeType;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Struct;
import dev.gatun.event.Events;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.persist.Samples.Aim;
import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Hit;
import dev.gatun.persist.Samples.Label;
import dev.gatun.persist.Samples.Mixed;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.persist.Samples.Point;
import dev.gatun.persist.Samples.Position;
import dev.gatun.persist.Samples.Unit;
import dev.gatun.persist.Samples.Velocity;
import dev.gatun.persist.error.FileError;
import dev.gatun.query.QuerySpec;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The earlier program's types are defined at run time, under the names of today's. */
class MigrationTest {
  private static final String PREFIX = Samples.class.getName() + ".";

  @AutoClose private final World old = World.create();
  @AutoClose private final World now = World.create();
  @TempDir private Path folder;

  @Test
  void renamesAndAddedFieldsLoseNothing() {
    long entity =
        old.spawn(
            type("Life", Layout.builder().add("hp", FieldType.SHORT))
                .build()
                .newStruct()
                .set("hp", -7));
    assertThat(load(SaveFile.loader())).isEqualTo(new LoadReport(List.of(), List.of()));
    assertThat(now.get(entity, Health.class)).isEqualTo(new Health(-7, 5));
  }

  @Test
  void aRenameAloneKeepsTheColumnsApart() {
    ComponentType<Struct> life =
        ComponentType.builder(PREFIX + "Life", ComponentType.of(Health.class).layout())
            .tracked()
            .build();
    long entity =
        old.spawn(
            life.newStruct().set("points", 3),
            new Position(1, 2, 3),
            new Label("a"),
            new Velocity((byte) 1, 2));
    load(SaveFile.loader());
    assertThat(now.get(entity, Health.class)).isEqualTo(new Health(3, 0));
    assertThat(now.get(entity, Position.class)).isEqualTo(new Position(1, 2, 3));
  }

  @Test
  void aPinnedIdFindsItsTypeAndNestedFieldsAndConstantsMigrate() {
    Layout point = Layout.builder().add("up", FieldType.SHORT).add("x", FieldType.FLOAT).build();
    Layout.Builder fields =
        Layout.builder()
            .nestedArray("corners", point, 1)
            .enumeration("mood", List.of("ASLEEP", "CROSS", "CALM"))
            .add("large", FieldType.UNSIGNED_INT)
            .add("weights", FieldType.FLOAT);
    ComponentType<Struct> type =
        ComponentType.builder("elsewhere.Blend", fields.build()).stableId(77).build();
    long cross =
        old.spawn(
            type.newStruct()
                .set("mood", "CROSS")
                .set("corners[0].up", 4)
                .set("large", 4_000_000_000L)
                .set("weights", 2));
    long asleep = old.spawn(type.newStruct());
    load(SaveFile.loader());
    Mixed mixed = now.get(cross, Mixed.class);
    assertThat(mixed.mood()).isEqualTo(Mood.ANGRY);
    assertThat(mixed.corners()).containsExactly(new Point(0, 4), new Point(0, 0));
    assertThat(mixed.large()).isEqualTo(4_000_000_000L);
    assertThat(mixed.weights()).containsExactly(2, 0);
    assertThat(now.get(asleep, Mixed.class).mood()).isEqualTo(Mood.ASLEEP);
  }

  @ParameterizedTest
  @EnumSource(names = {"SPLIT", "PACKED", "SPARSE"})
  void storageMayChangeInAnyDirection(Storage was) {
    List<ComponentType<Struct>> types =
        Stream.of(Position.class, Velocity.class, Aim.class)
            .map(type ->
                ComponentType.builder(type.getCanonicalName(), ComponentType.of(type).layout())
                    .storage(was)
                    .build())
            .toList();
    List<String> fields = List.of("y", "speed", "entity");
    long[] entities = new long[1_000];
    for (int i = 0; i < entities.length; i++) {
      old.despawn(old.spawn());
      entities[i] = old.spawn(new Label("n" + i));
      for (int t = 0; t < types.size(); t++) {
        if ((i >> t & 1) == 1) {
          old.add(entities[i], types.get(t).newStruct().set(fields.get(t), i));
        }
      }
    }
    old.despawn(old.spawn());
    load(SaveFile.loader());
    for (int i = 0; i < entities.length; i++) {
      assertThat(now.get(entities[i], Label.class).text()).isEqualTo("n" + i);
      assertThat(now.find(entities[i], Position.class).orElse(null))
          .isEqualTo((i & 1) == 0 ? null : new Position(0, i, 0));
      assertThat(now.find(entities[i], Velocity.class).orElse(null))
          .isEqualTo((i & 2) == 0 ? null : new Velocity((byte) 0, i));
      assertThat(now.find(entities[i], Aim.class).orElse(null))
          .isEqualTo((i & 4) == 0 ? null : new Aim(i));
    }
    assertThat(Samples.visit(now, QuerySpec.builder().added(Position.class, Aim.class)))
        .hasSize(250);
    assertThat(now.spawn()).isEqualTo(old.spawn());
  }

  @Test
  void aComponentMayLeaveTheHeapOrJoinIt() {
    long entity =
        old.spawn(
            type("Notes", Layout.builder().add("author.entity", FieldType.ENTITY))
                .build()
                .newStruct()
                .set("author.entity", 5));
    load(SaveFile.loader());
    assertThat(now.get(entity, Notes.class)).isEqualTo(new Notes(List.of(), new Author(5)));
    Path file = folder.resolve("heap");
    SaveFile.save(now, file);
    assertThat(SaveFile.loader().acceptLosses().load(old, file).losses())
        .singleElement()
        .asString()
        .startsWith("Notes no longer has lines, so it is dropped.");
    assertThat(old.getStruct(entity, old.componentType("Notes")).getLong("author.entity"))
        .isEqualTo(5);
  }

  @Test
  void anArchetypeGetsWhatItNowPromises() {
    long entity = old.spawn(type("Unit", Layout.builder()).build(), new Position(1, 1, 1));
    load(SaveFile.loader());
    assertThat(now.archetypeOf(entity)).contains(ArchetypeType.of(Unit.class));
    assertThat(now.get(entity, Health.class)).isEqualTo(Health.full());
    assertThat(now.has(entity, Aim.class)).isFalse();
  }

  @Test
  void aTypeThatWasDefinedAfterOneLoadHasItsRequirementsInTheNext() {
    ComponentType.Builder knight = type("Knight", Layout.builder().add("rank", FieldType.INT));
    long entity = old.spawn(knight.build());
    load(SaveFile.loader());
    now.register(knight.requires(ComponentType.of(Health.class)).build());
    load(SaveFile.loader());
    assertThat(now.get(entity, Health.class)).isEqualTo(Health.full());
  }

  @Test
  void textIsLostOnlyIfItIsCut() {
    ComponentType<Struct> label = type("Label", Layout.builder().string("text", 32)).build();
    long entity = old.spawn(label.newStruct().set("text", "é".repeat(8)));
    load(SaveFile.loader());
    assertThat(now.get(entity, Label.class).text()).isEqualTo("é".repeat(8));
    old.set(entity, label.newStruct().set("text", "é".repeat(8) + "!"));
    assertRefused(
        FileError.MIGRATION_FAILED, () -> load(SaveFile.loader().acceptLosses().strict()));
  }

  @Test
  void aQueueThatHasGrownLoadsWhole() {
    ComponentType<Struct> was =
        type("Spell", Layout.builder().add("a", FieldType.BYTE)).event().build();
    Events.Reader<Struct> waiting = old.reader(was);
    Events.Writer<Struct> writer = old.writer(was);
    Struct spell = was.newStruct();
    for (int i = 0; i <= Event.DEFAULT_BACKLOG; i++) {
      writer.send(spell);
    }
    Events.Reader<Struct> spells =
        now.reader(type("Spell", Layout.builder().add("a", FieldType.INT)).event().build());
    load(SaveFile.loader());
    assertThat(spells.pending()).isEqualTo(waiting.pending()).isEqualTo(Event.DEFAULT_BACKLOG + 1);
  }

  @Test
  void lossesAreRefusedUnlessAccepted() {
    Layout.Builder health =
        Layout.builder()
            .add("points", FieldType.LONG)
            .string("armour", 4)
            .add("mana", FieldType.INT);
    long entity =
        old.spawn(
            type("Health", health).build().newStruct().set("points", Long.MIN_VALUE),
            type("Label", Layout.builder().string("text", 32))
                .build()
                .newStruct()
                .set("text", "a" + "é".repeat(10)),
            type("Mixed", Layout.builder().enumeration("mood", List.of("GONE"))).build());
    long mine = now.spawn(new Frozen());
    assertRefused(FileError.MIGRATION_FAILED, () -> load(SaveFile.loader()));
    assertThat(now.has(mine, Frozen.class)).isTrue();
    assertThat(load(SaveFile.loader().acceptLosses()).losses())
        .hasSize(5)
        .anyMatch(loss -> loss.startsWith("Health.points was narrowed from long to int"))
        .anyMatch(loss -> loss.startsWith("Health.armour changed from string to int"))
        .anyMatch(loss -> loss.startsWith("Health no longer has mana"))
        .anyMatch(loss -> loss.startsWith("Label.text was shortened from 32 to 16"))
        .anyMatch(loss -> loss.startsWith("Mixed.mood no longer has the constant GONE"));
    assertThat(now.get(entity, Health.class)).isEqualTo(new Health(Integer.MIN_VALUE, 5));
    assertThat(now.get(entity, Label.class).text()).isEqualTo("a" + "é".repeat(7));
  }

  @Test
  void aHookHandlesTheRestForComponentsAndPendingEvents() {
    long entity =
        old.spawn(
            type("Health", Layout.builder().add("share", FieldType.FLOAT))
                .build()
                .newStruct()
                .set("share", 0.5));
    ComponentType<Struct> hit =
        type("Hit", Layout.builder().add("victim", FieldType.ENTITY).add("damage", FieldType.BYTE))
            .event(8)
            .build();
    old.writer(hit).send(hit.newStruct().set("damage", 3).set("victim", entity));
    assertRefused(
        FileError.MIGRATION_FAILED,
        () -> load(SaveFile.loader().migrate(Health.class, (saved, _) -> saved.get("other"))));
    load(
        SaveFile.loader()
            .strict()
            .migrate(
                Health.class,
                (saved, health) -> health.set("points", 100 * saved.getDouble("share"))));
    assertThat(now.get(entity, Health.class)).isEqualTo(new Health(50, 5));
    Events.Reader<Hit> hits = now.reader(Hit.class);
    assertThat(hits.next()).isTrue();
    assertThat(hits.get()).isEqualTo(new Hit(3, entity));
  }

  record Tuning(short speed, Mood mood, float up, String gone) {}

  @FormerName("Tuning")
  record Settings(double speed, Mood mood, @FormerName("up") float height, List<String> added) {}

  @Test
  void resourcesMigrateByNameToo() {
    old.setResource(new Tuning((short) 3, Mood.ANGRY, 2, "x"));
    assertThat(now.findResource(Settings.class)).isEmpty();
    assertThat(load(SaveFile.loader().acceptLosses()).losses())
        .singleElement()
        .asString()
        .startsWith("Settings no longer has gone, so it is dropped.");
    assertThat(now.resource(Settings.class)).isEqualTo(new Settings(3, Mood.ANGRY, 2, List.of()));
  }

  @Test
  void aLoadThatFailsLateLeavesNoTypeBehind() {
    Layout.Builder fields = Layout.builder().add("a", FieldType.INT);
    ComponentType<Struct> mana = type("Mana", fields).build();
    ComponentType<Struct> spell = type("Spell", fields).event(4).build();
    old.spawn(mana);
    old.removals(mana);
    old.writer(spell).send(spell.newStruct());
    old.setResource(new Tuning((short) 3, Mood.ANGRY, 2, "x"));
    assertThat(now.findResource(Settings.class)).isEmpty();

    assertRefused(FileError.MIGRATION_FAILED, () -> load(SaveFile.loader()));

    fields.add("b", FieldType.INT);
    ComponentType<Struct> wider = type("Mana", fields).build();
    now.register(wider);
    now.writer(type("Spell", fields).event(4).build());
    assertThat(load(SaveFile.loader().acceptLosses()).unknownTypes()).isEmpty();
    assertThat(now.componentType("Mana")).isEqualTo(wider);
  }

  @Test
  void aShorterBacklogKeepsTheNewestEvents() {
    ComponentType<Struct> was =
        type("Spell", Layout.builder().add("a", FieldType.BYTE)).event(8).build();
    for (int i = 1; i <= 5; i++) {
      old.writer(was).send(was.newStruct().set("a", i));
    }
    Events.Reader<Struct> spells =
        now.reader(type("Spell", Layout.builder().add("a", FieldType.INT)).event(2).build());

    assertThat(load(SaveFile.loader().acceptLosses()).losses())
        .singleElement()
        .asString()
        .contains("oldest 3");
    for (int i = 4; i <= 5; i++) {
      assertThat(spells.next()).isTrue();
      assertThat(spells.get().getLong("a")).isEqualTo(i);
    }
    assertThat(spells.next()).isFalse();
  }

  private static ComponentType.Builder type(String name, Layout.Builder fields) {
    return ComponentType.builder(PREFIX + name, fields.build());
  }

  private LoadReport load(SaveLoader loader) {
    Path file = folder.resolve("old.gatun");
    SaveFile.save(old, file);
    return loader.load(now, file);
  }
}
