package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ArchetypeType;
import dev.gatun.error.MemoryError;
import dev.gatun.error.StateError;
import dev.gatun.event.Events;
import dev.gatun.persist.Samples.Aim;
import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Handle;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Hit;
import dev.gatun.persist.Samples.Label;
import dev.gatun.persist.Samples.Mixed;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Notes;
import dev.gatun.persist.Samples.Point;
import dev.gatun.persist.Samples.Position;
import dev.gatun.persist.Samples.Rules;
import dev.gatun.persist.Samples.Score;
import dev.gatun.persist.Samples.Unit;
import dev.gatun.persist.error.FileError;
import dev.gatun.query.Query;
import dev.gatun.registry.Registry;
import dev.gatun.relation.Relation;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveFileTest {
  @AutoClose private final World world = Samples.everything();
  @AutoClose private final World loaded = Samples.newWorld();
  private Path file;

  @BeforeEach
  void save(@TempDir Path folder) {
    file = folder.resolve("world.gatun");
    SaveFile.save(world, file);
  }

  @Test
  void aLoadReplacesAllThatTheWorldHeld() {
    loaded.spawnMany(5_000, List.of(new Label("old"), new Aim(0)));
    long old = loaded.spawn(new Position(0, 0, 0));
    loaded.names().set(old, "old");
    loaded.relations().link(old, Relation.manyToOne("Likes"), old);
    loaded.setResource(new Point(1, 1));
    Query<PositionRef> kept = loaded.query(PositionRef.class);
    assertThat(kept.count()).isOne();
    assertThat(SaveFile.load(loaded, file).losses()).isEmpty();
    assertThat(kept.count()).isEqualTo(152);
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    assertThat(loaded.findResource(Point.class)).isEmpty();
    assertHoldsEverything();
    assertThat(loaded.spawn()).isEqualTo(world.spawn());
    long turret = loaded.names().get("ship/turret");
    loaded.despawn(loaded.names().get("ship"));
    assertThat(loaded.isAlive(turret)).isFalse();
  }

  @Test
  void aProgramThatKnowsNoTypeSavesThemAllAgain() throws IOException {
    Path again = file.resolveSibling("again.gatun");
    try (World ignorant = World.create();
        World third = World.create();
        var nothing = new java.net.URLClassLoader(new java.net.URL[0], null)) {
      LoadReport report =
          SaveFile.loader().registry(Registry.discover(nothing)).load(ignorant, file);
      assertThat(report.unknownTypes())
          .contains(
              Notes.class.getCanonicalName(),
              Unit.class.getCanonicalName(),
              Hit.class.getCanonicalName());
      long station = ignorant.names().get("station");
      assertThat(ignorant.getStruct(station, ignorant.componentType("Position")).getDouble("y"))
          .isEqualTo(2);
      try (Snapshot snapshot = Snapshot.of(ignorant)) {
        snapshot.restore(third);
      }
      SaveFile.save(third, again);
    }
    SaveFile.loader().strict().load(loaded, again);
    assertHoldsEverything();
  }

  @Test
  void inspectingNeedsNoWorld() throws IOException {
    SaveInfo info = SaveFile.inspect(file);
    assertThat(info.fileBytes()).isEqualTo(Files.size(file));
    assertThat(info.entities()).isEqualTo(world.entityCount());
    assertThat(info.links()).isEqualTo(Map.of("ChildOf", 2L, "Likes", 2L, "DockedAt", 1L));
    assertThat(info.pendingEvents()).isEqualTo(Map.of(Hit.class.getCanonicalName(), 1L));
    assertThat(info.resources()).hasSize(4).contains("java.lang.StringBuilder");
    assertThat(info.names()).isEqualTo(3);
    assertThat(info.sparse()).hasSize(3);
  }

  @Test
  void aLoadPastTheBudgetChangesNothing() {
    world.spawnMany(100_000, List.of(new Position(0, 0, 0)));
    SaveFile.save(world, file);
    try (World small = World.builder().memoryBudget(2 << 20).build()) {
      Samples.spawnEntities(small);
      long hash = small.stateHash();
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> SaveFile.load(small, file));
      assertThat(small.stateHash()).isEqualTo(hash);
      small.spawnMany(10_000, List.of(new Position(0, 0, 0)));
    }
  }

  @Test
  void anObjectWithNoCodecIsNamedAndTheEarlierFileStays() throws IOException {
    byte[] earlier = Files.readAllBytes(file);
    world.setResource(new AtomicLong());
    assertRefused(StateError.NO_CODEC, () -> SaveFile.save(world, file))
        .hasMessageContaining("AtomicLong");
    assertThat(file).hasBinaryContent(earlier);
    try (World without = World.create()) {
      without.setResource(new StringBuilder("mine"));
      assertRefused(StateError.NO_CODEC, () -> SaveFile.load(without, file))
          .hasMessageContaining("StringBuilder");
      assertThat(without.entityCount()).isZero();
      assertThat(without.resource(StringBuilder.class)).hasToString("mine");
    }
  }

  record Ranking(Map<String, Integer> scores) {}

  record SortedRanking(SortedMap<String, Integer> scores) {}

  @Test
  void aSortedContainerStaysSortedOrIsRefused() {
    world.setResource(new SortedRanking(new TreeMap<>(Map.of("b", 1))));
    SaveFile.save(world, file);
    SaveFile.load(loaded, file);
    loaded.resource(SortedRanking.class).scores().put("a", 2);
    assertThat(loaded.resource(SortedRanking.class).scores().keySet()).containsExactly("a", "b");

    world.setResource(new Ranking(new TreeMap<>()));
    assertRefused(StateError.NO_CODEC, () -> SaveFile.save(world, file))
        .hasMessageContaining("Ranking.scores is a TreeMap");
  }

  @Test
  void badPathsAreNamed() throws IOException {
    Path folder = file.getParent();
    assertRefused(FileError.CANNOT_READ, () -> SaveFile.load(loaded, folder.resolve("none")))
        .hasMessageContaining("no such file");
    assertRefused(FileError.CANNOT_READ, () -> SaveFile.load(loaded, folder))
        .hasMessageContaining("folder");
    assertRefused(FileError.CANNOT_WRITE, () -> SaveFile.save(world, folder.resolve("none/a")))
        .hasMessageContaining("no such folder");
    Files.writeString(file, "{\"entities\": []}");
    assertRefused(FileError.NOT_A_SAVE, () -> SaveFile.load(loaded, file));
  }

  static void assertHoldsEntities(World loaded) {
    long ship = loaded.names().get("ship");
    long turret = loaded.names().get("ship/turret");
    assertThat(loaded.archetypeOf(ship)).contains(ArchetypeType.of(Unit.class));
    assertThat(loaded.get(ship, Health.class)).isEqualTo(new Health(7, 8));
    assertThat(loaded.get(turret, Mixed.class).corners()).isEqualTo(Samples.mixed().corners());
    assertThat(loaded.get(turret, Notes.class))
        .isEqualTo(new Notes(List.of("a", "b"), new Author(ship)));
    assertThat(loaded.get(turret, Handle.class)).isNotNull();
    assertThat(loaded.relations().targets(ship, Samples.LIKES))
        .containsExactly(turret, loaded.names().get("station"));
  }

  static void assertHoldsSamples(World loaded) {
    assertHoldsEntities(loaded);
    assertThat(loaded.seed()).isEqualTo(42);
    assertThat(loaded.resource(Rules.class)).usingRecursiveComparison().isEqualTo(Samples.rules());
    assertThat(loaded.resource(Score.class)).isEqualTo(new Score(9));
    assertThat(loaded.resource(Mood.class)).isEqualTo(Mood.ASLEEP);
    assertThat(loaded.resource(StringBuilder.class)).hasToString("log");
  }

  private void assertHoldsEverything() {
    assertHoldsSamples(loaded);
    long ship = loaded.names().get("ship");
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    try (Events.Reader<Hit> hits = loaded.reader(Hit.class)) {
      assertThat(hits.next()).isTrue();
      assertThat(hits.get()).isEqualTo(new Hit(12, ship));
    }
  }
}
