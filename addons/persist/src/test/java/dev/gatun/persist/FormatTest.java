package dev.gatun.persist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Storage;
import dev.gatun.persist.Samples.Position;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the format changes, add the save that {@link Archive} writes, and keep the others. */
class FormatTest {
  @AutoClose private final Archive fresh = Archive.full();
  @TempDir private Path folder;

  @Test
  void aSaveOfEachVersionLoadsAndGoesOn() {
    Path now = save();
    long saved = fresh.world().stateHash();
    fresh.schedule().tick(0.25);

    for (int version = 1; version <= SaveFile.inspect(now).formatVersion(); version++) {
      try (Archive loaded = Archive.empty()) {
        assertThat(SaveFile.inspect(checkedIn(version)).formatVersion()).isEqualTo(version);
        assertThat(SaveFile.loader().strict().load(loaded.schedule(), checkedIn(version)))
            .isEqualTo(new LoadReport(List.of(), List.of()));
        SaveFileTest.assertHoldsSamples(loaded.world());
        assertThat(loaded.world().resource(Archive.Series.class))
            .usingRecursiveComparison()
            .isEqualTo(fresh.world().resource(Archive.Series.class));
        loaded.world().resource(Long.class);
        assertThat(loaded.world().stateHash()).isEqualTo(saved);

        loaded.schedule().tick(0.25);
        assertThat(loaded.world().stateHash()).isEqualTo(fresh.world().stateHash());
        assertThat(loaded.world().resource(Long.class))
            .isEqualTo(fresh.world().resource(Long.class));
      }
    }
  }

  @Test
  void aSceneOfTheFirstVersionLoads() {
    try (World world = World.create()) {
      LoadedScene scene =
          SceneFile.load(world, Path.of("src/test/resources/scenes/version-1.json"));
      assertThat(scene.entities()).hasSize(4);
      assertThat(scene.warnings()).isEmpty();
      SaveFileTest.assertHoldsEntities(world);
    }
  }

  @Test
  void theManualSpecifiesWhatIsCheckedInAndWhatIsWritten() throws IOException {
    for (Path file : List.of(checkedIn(1), checkedIn(2), save())) {
      ManualReader save = new ManualReader(Files.readAllBytes(file));
      boolean first = SaveFile.inspect(file).formatVersion() == 1;
      List<String> states =
          List.of("relations", "names", "events", "resources", "schedule", "steps");
      assertThat(save.states).containsOnlyKeys(first ? states.subList(0, 5) : states);
      int tags = first ? 16 : 17;
      assertThat(save.treeTags).hasSameElementsAs(IntStream.range(0, tags).boxed().toList());
      assertHasEveryKind(save);
      assertHasTheValues(save);
      assertHasTheStates(save);
    }
  }

  @Test
  void theManualSpecifiesManyBlocksAndChunks() throws IOException {
    long last = 0;
    for (int i = 0; i < 40_000; i++) {
      last = fresh.world().spawn(new Position(0, i, 0));
    }
    ManualReader save = new ManualReader(Files.readAllBytes(save()));
    assertThat(save.entities).hasSize(fresh.world().entityCount());
    assertThat(field(save, last, "Position.y").getFloat(0)).isEqualTo(39_999);
  }

  private static void assertHasEveryKind(ManualReader save) {
    assertThat(save.types)
        .extracting(ManualReader.Type::storage)
        .containsAll(Stream.of(Storage.values()).map(Storage::name).toList());
    assertThat(save.types.stream().flatMap(type -> type.fields().stream()))
        .extracting(ManualReader.Field::type)
        .containsAll(Stream.of(FieldType.values()).map(FieldType::name).toList());
    assertThat(save.types)
        .extracting(ManualReader.Type::name)
        .contains("dev.gatun.component.Disabled", "dev.gatun.component.Prefab");
    assertThat(save.dead).anyMatch(id -> id >>> 31 == Entities.LAST_GENERATION).hasSize(2);
  }

  private void assertHasTheValues(ManualReader save) {
    World world = fresh.world();
    long station = world.names().get("station");
    long ship = world.names().get("ship");
    long turret = world.names().get("ship/turret");
    assertThat(save.seed).isEqualTo(42);
    assertThat(field(save, station, "Velocity.speed").getDouble(0)).isEqualTo(0.25);
    assertThat(UTF_8.decode(field(save, station, "Label.text")).toString())
        .isEqualTo("Zoë \"=1\"" + "\0".repeat(7));
    assertThat(field(save, ship, "Health.armour").getInt(0)).isEqualTo(8);
    assertThat(field(save, ship, "Aim.entity").getLong(0)).isEqualTo(station);
    assertThat(field(save, turret, "Mixed.mood").getInt(0)).isEqualTo(2);
    assertThat(field(save, turret, "Mixed.corners[1].y").getFloat(0)).isEqualTo(6);
    assertThat(save.entities.get(turret))
        .containsEntry(
            "Notes", Map.of("lines", List.of("a", "b"), "author", Map.of("entity", ship)));
  }

  private void assertHasTheStates(ManualReader save) {
    ManualReader.State relations = save.states.get("relations");
    assertThat(relations.objects())
        .containsSequence("ChildOf", "DESPAWN_SOURCE")
        .containsSequence("DockedAt", "REFUSE");
    int docked = relations.objects().indexOf("DockedAt") / 2;
    assertThat(relations.numbers().get(docked)).isOne();
    assertThat(relations.blobs().get(docked).getLong(8))
        .isEqualTo(fresh.world().names().get("station"));

    ManualReader.State names = save.states.get("names");
    assertThat(names.numbers().get(names.objects().indexOf("ship")))
        .isEqualTo(fresh.world().names().get("ship"));

    ManualReader.State events = save.states.get("events");
    int hits = events.objects().indexOf(Samples.Hit.class.getCanonicalName());
    assertThat(events.numbers().subList(3 * hits, 3 * hits + 3)).containsExactly(2L, 1L, 0L);
    assertThat(events.blobs().get(hits).getInt(0)).isEqualTo(13);
    assertThat(events.blobs()).hasSize(3).allMatch(ByteBuffer::hasRemaining);

    assertThat(save.states.get("resources").objects())
        .containsSequence(Samples.Score.class.getCanonicalName(), Map.of("points", 9L))
        .contains("dev.gatun.system.Time");

    ManualReader.State schedule = save.states.get("schedule");
    assertThat(schedule.numbers()).startsWith(Double.doubleToLongBits(0.5));
    assertThat(schedule.objects()).startsWith(Samples.Mood.class.getCanonicalName(), "ASLEEP");
    assertThat(systemsIn(schedule.numbers()))
        .isEqualTo(5)
        .isEqualTo(schedule.objects().size() / 2 - 1);
  }

  private static int systemsIn(List<Long> numbers) {
    int systems = 0;
    for (int at = 7; at != numbers.size(); systems++) {
      long queries = numbers.get(at + 2);
      for (at += 3; queries > 0; queries--) {
        at += 2 + numbers.get(at + 1).intValue();
      }
      at += 1 + numbers.get(at).intValue();
    }
    return systems;
  }

  private static ByteBuffer field(ManualReader save, long entity, String name) {
    return (ByteBuffer) save.entities.get(entity).get(name);
  }

  private Path save() {
    SaveFile.save(fresh.schedule(), folder.resolve("now.gatun"));
    return folder.resolve("now.gatun");
  }

  private static Path checkedIn(int version) {
    return Path.of("src/test/resources/saves/version-" + version + ".gatun");
  }
}
