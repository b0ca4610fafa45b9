package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.MemoryError;
import dev.gatun.memory.Entities;
import dev.gatun.persist.Samples.Aim;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Mixed;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.persist.Samples.Position;
import dev.gatun.persist.error.FileError;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SceneTest {
  @AutoClose private final World world = World.create();
  @AutoClose private final World other = World.create();
  private Path file;

  @BeforeEach
  void name(@TempDir Path folder) {
    file = folder.resolve("scene.json");
  }

  @Test
  void aSceneComesBackAsTheSameText() throws IOException {
    Samples.spawnEntities(world);
    SceneFile.save(world, file);
    assertThat(file).hasSameTextualContentAs(Path.of("src/test/resources/scenes/version-1.json"));
    String text = Files.readString(file);
    SceneFile.load(other, file);
    SceneFile.save(other, file);
    assertThat(file).hasContent(text);
    assertThat(other.get(other.names().get("ship/turret"), Mixed.class).weights())
        .containsExactly(Float.NaN, -0.0f);
  }

  @Test
  void referencesAreRemappedAndThoseOutsideBecomeNoEntity() {
    Samples.spawnEntities(world);
    SceneFile.save(world, new long[] {world.names().get("ship")}, file);
    long[] holders = {other.spawn(), other.spawn(), other.spawn()};
    other.despawn(holders[0]);
    List<Long> authors = new ArrayList<>();
    other.observe(Notes.class).onAdd((entity, notes) -> authors.add(notes.author().entity()));
    for (int i = 1; i < holders.length; i++) {
      assertThat(SceneFile.load(other, file, holders[i]).entities()).hasSize(3);
      long ship = other.names().get(holders[i], "ship");
      assertThat(authors).endsWith(ship);
      assertThat(other.get(ship, Aim.class).entity()).isEqualTo(Entities.NONE);
      assertThat(other.relations().targets(ship, Samples.LIKES))
          .containsExactly(other.names().get(ship, "turret"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aSceneMayBeWrittenAsPeopleType(String encoding) throws IOException {
    String text =
        """
        // The first level.
        {"entities": [
          {"name": "Zoë", "archetype": "Unit", /* the hero */
           "components": {"Position": [1, -Infinity, .5], "Aim": {"entity": "ghost"},},
           "children": [{"id": 2, "components": {"Life": {"hp": 3.0}, "Aim": {"entity": "Zoë"},
                                                  "Mixed": {"mood": "CROSS", "at": {"up": NaN}}}},]},
        ],}
        """;
    Files.writeString(file, "\uFEFF" + text.replace("\n", "\r\n"), Charset.forName(encoding));
    LoadedScene scene = SceneFile.load(world, file);
    long hero = world.names().get("Zoë");
    long child = scene.ids().get("2");
    assertThat(world.get(hero, Position.class))
        .isEqualTo(new Position(1, Float.NEGATIVE_INFINITY, 0.5f));
    assertThat(world.get(hero, Health.class)).isEqualTo(Health.full());
    assertThat(world.get(hero, Aim.class).entity()).isEqualTo(Entities.NONE);
    assertThat(scene.warnings()).singleElement().asString().contains("scene.json:4:", "ghost");
    assertThat(world.hierarchy().parentOf(child)).isEqualTo(hero);
    assertThat(world.get(child, Health.class)).isEqualTo(new Health(3, 5));
    assertThat(world.get(child, Aim.class).entity()).isEqualTo(hero);
    assertThat(world.get(child, Mixed.class).mood()).isEqualTo(Mood.ANGRY);
    assertThat(world.get(child, Mixed.class).at().y()).isNaN();
  }

  @Test
  void aTagMayBeTrueAndAMisspeltReferenceGetsAHint() throws IOException {
    Files.writeString(
        file,
        """
        {"entities": [{"name": "station", "components": {"Frozen": true, "Aim": {"entity": "staton"}}}]}
        """);
    assertThat(SceneFile.load(world, file).warnings())
        .singleElement()
        .asString()
        .endsWith("The nearest match is \"station\".");
    assertThat(world.has(world.names().get("station"), Samples.Frozen.class)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"components": {"Postion": {}}}                    | no component "Postion". The nearest match is "Position"
          {"components": {"Health": {"ponits": 1}}}          | Health has no "ponits". The nearest match is "points"
          {"components": {"Notes": {"line": []}}}            | Notes has no "line". The nearest match is "lines"
          {"components": {"Mixed": {"mood": "calm"}}}        | The nearest match is "CALM"
          {"component": {}}                                  | The nearest match is "components"
          {"Position": {"x": 1}}                             | has no "Position". Write one of [
          {"archetype": "Unti"}                              | The nearest match is "Unit"
          {"links": {"Like": []}}                            | The nearest match is "Likes"
          {"components": {"Health": {"points": 1.5}}}        | Health.points cannot be 1.5. Give a whole number
          {"components": {"Health": {"points": 1e99999999}}} | Give a whole number
          {"components": {"Health": {"points": "1"}}}        | cannot be "1"
          {"components": {"Position": {"x": 1e39}}}          | that a float holds
          {"components": {"Position": [1, 2]}}               | cannot be a list of 2
          {"components": {"Mixed": {"weights": [1]}}}        | Give a list of 2
          {"components": {"Label": ["seventeen letters"]}}   | at most 16 bytes
          {"components": {"Health": {}, "Life": {}}}         | Give each component once
          {"components": {"Frozen": {}, "Frozen": {}}}       | Duplicate field
          {"id": "first"}                                    | Two entities have the id
          {"id": "a", "parent": "a"}                         | its own ancestor
          {"name": "taken"}                                  | is named "taken" too
          {"name": "a/b"}                                    | slash
          {"name" "a"}                                       | Correct the JSON
          """)
  void aMistakeGetsItsLineAndChangesNothing(String entity, String message) throws IOException {
    world.names().set(world.spawn(), "taken");
    long hash = world.stateHash();
    Files.writeString(
        file,
        "{\"relations\": {\"Likes\": {}}, \"entities\": [\n{\"id\": \"first\"},\n"
            + entity
            + "\n]}");
    assertRefused(FileError.BAD_SCENE, () -> SceneFile.load(world, file))
        .hasMessageContainingAll("scene.json:3: ", message);
    assertThat(world.stateHash()).isEqualTo(hash);
  }

  @Test
  void inputPastTheLimitsIsRefused() throws IOException {
    for (String text :
        List.of("", "[]", "{}", "{\"entities\": []} x", "{\"entities\": " + "[".repeat(100_000))) {
      Files.writeString(file, text);
      assertRefused(FileError.BAD_SCENE, () -> SceneFile.load(world, file));
    }
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((256 << 20) + 1);
    }
    assertRefused(FileError.SCENE_TOO_LARGE, () -> SceneFile.load(world, file));
  }

  @Test
  void textThatCannotBeParsedGetsItsCause() throws IOException {
    Map<String, String> causes =
        Map.of(
            "{\"name\": \"Zoë\"}",
            "Invalid UTF-8",
            "{\"id\": %s}".formatted("9".repeat(1001)),
            "past the limit of 1000 digits",
            "{\"children\": [}",
            "starting at [line: 2, column: 14]");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      Files.writeString(
          file, "{\"entities\": [\n" + cause.getKey() + "]}", StandardCharsets.ISO_8859_1);
      assertRefused(FileError.BAD_SCENE, () -> SceneFile.load(world, file))
          .hasMessageContainingAll("scene.json:2: ", cause.getValue());
    }
  }

  @Test
  void aSceneThatRunsOutOfMemoryAmongItsLinksLeavesNoEntity() {
    Relation holds = Relation.manyToMany("Holds").withCleanup(Cleanup.REFUSE);
    long[] all = LongStream.range(0, 200).map(_ -> world.spawn()).toArray();
    for (long source : all) {
      LongStream.of(all).forEach(target -> world.relations().link(source, holds, target));
    }
    SceneFile.save(world, file);
    try (World small = World.builder().memoryBudget(300 << 10).build()) {
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> SceneFile.load(small, file));
      assertThat(small.entityCount()).isZero();
    }
  }

  @Test
  void aSceneThatRunsOutOfMemoryLeavesNoEntity() {
    world.spawnMany(20_000, List.of(Position.class));
    SceneFile.save(world, file);
    try (World small = World.builder().memoryBudget(200 << 10).build()) {
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> SceneFile.load(small, file));
      assertThat(small.entityCount()).isZero();
    }
  }
}
