package dev.gatun.persist;

import static dev.gatun.persist.Samples.LIKES;
import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Resource;
import dev.gatun.error.StateError;
import dev.gatun.memory.Storage;
import dev.gatun.persist.Samples.Author;
import dev.gatun.persist.Samples.Disc;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Shape;
import dev.gatun.persist.Samples.Square;
import dev.gatun.persist.error.FileError;
import dev.gatun.registry.Registry;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Objects keep their hash, their order and their future through snapshots, saves and scenes. */
@SuppressWarnings({"ArrayRecordComponent", "NonApiType"})
class SavedObjectsTest {
  @AutoClose private final World world = Samples.newWorld();
  @AutoClose private final World loaded = Samples.newWorld();
  private Path file;

  @Component(storage = Storage.HEAP)
  record Hoard(
      Set<Mood> moods,
      Set<String> words,
      Map<Mood, Shape> shapes,
      Map<Integer, List<Optional<Character>>> letters,
      boolean[] flags,
      char[] code,
      StringBuilder log,
      @EntityId long[] owners) {}

  record Vault(Hoard hoard) {}

  @Component(storage = Storage.HEAP)
  record Tables(
      Set<Integer> numbers, Map<String, Integer> counts, Map<Mood, Integer> moods, Set<Mood> felt) {
    void change(Random random) {
      for (int i = random.nextInt(40); i > 0; i--) {
        int number = random.nextInt(300);
        Mood mood = List.of(Mood.values()).get(number % 3);
        numbers.add(number);
        counts.put("n" + number, i);
        moods.remove(mood);
        moods.put(mood, i);
        felt.remove(mood);
        felt.add(mood);
      }
      numbers.removeIf(_ -> random.nextBoolean());
      counts.values().removeIf(_ -> random.nextBoolean());
    }
  }

  @Component(storage = Storage.HEAP)
  record Circle(
      @EntityId long host,
      @EntityId Set<Long> guests,
      @EntityId Map<Long, String> seats,
      Map<String, List<Author>> speakers) {}

  record Turns(SequencedSet<Integer> players, LinkedHashMap<String, Integer> bids) {}

  record Wallet(long gold, int gems) {}

  @FormerName("Wallet")
  record Purse(int gold) {}

  @Resource
  interface Weather {}

  record Fog(Set<Integer> hours) implements Weather {}

  @BeforeEach
  void name(@TempDir Path folder) {
    file = folder.resolve("file");
  }

  /** Prints the hash of the samples, for a JVM whose sets have other orders. */
  public static void main(String[] arguments) {
    try (World world = Samples.newWorld()) {
      addHoards(world);
      System.out.print(world.stateHash());
    }
  }

  @Test
  void theHashIsTheSameInAnotherJvm() throws IOException {
    addHoards(world);
    assertThat(Jvm.outputOf(Jvm.start(List.of(), SavedObjectsTest.class)))
        .endsWith(String.valueOf(world.stateHash()));
  }

  @Test
  void theHashIsTheSameWhetherOrNotTheProgramKnowsTheTypes() throws IOException {
    addHoards(world);
    SaveFile.save(world, file);
    try (World ignorant = World.create();
        var nothing = new URLClassLoader(new URL[0], null)) {
      SaveFile.loader().registry(Registry.discover(nothing)).load(ignorant, file);
      assertThat(ignorant.stateHash()).isEqualTo(world.stateHash());
    }
    SaveFile.load(loaded, file);
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    Hoard hoard = loaded.resource(Vault.class).hoard();
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    hoard.log().append('!');
    assertThat(loaded.stateHash()).isNotEqualTo(world.stateHash());
  }

  @Test
  void aContainerPutsNewEntriesWhereItsOriginalDoes() {
    for (int seed = 0; seed < 12; seed++) {
      Tables original =
          new Tables(
              List.<Set<Integer>>of(
                      new HashSet<>(), new LinkedHashSet<>(), ConcurrentHashMap.newKeySet())
                  .get(seed % 3),
              List.<Map<String, Integer>>of(
                      new HashMap<>(), new LinkedHashMap<>(), new ConcurrentHashMap<>())
                  .get(seed % 3),
              seed % 2 == 0 ? new EnumMap<>(Mood.class) : new LinkedHashMap<>(),
              seed % 2 == 0 ? EnumSet.noneOf(Mood.class) : new LinkedHashSet<>());
      original.change(new Random(seed));
      original.change(new Random(-seed));
      long entity = world.spawn(original);
      List<Tables> others = new ArrayList<>();
      others.add(world.get(world.copy(entity), Tables.class));
      try (Snapshot snapshot = Snapshot.of(world)) {
        snapshot.restore(loaded);
        others.add(loaded.get(entity, Tables.class));
      }
      SaveFile.save(world, file);
      SaveFile.load(loaded, file);
      others.add(loaded.get(entity, Tables.class));

      original.change(new Random(99));
      for (Tables other : others) {
        other.change(new Random(99));
        assertThat(other).as("seed %s", seed).hasToString(original.toString());
      }
    }
  }

  @Test
  void theOrderOfASetOrMapCountsWhereItsTypePromisesOne() {
    Turns turns = new Turns(new LinkedHashSet<>(List.of(1, 2)), new LinkedHashMap<>());
    turns.bids().put("ann", 1);
    turns.bids().put("bob", 2);
    world.setResource(turns);
    List<Long> hashes = new ArrayList<>();
    for (Runnable change :
        List.<Runnable>of(
            () -> {}, () -> turns.players().addFirst(2), () -> turns.bids().putFirst("bob", 2))) {
      change.run();
      hashes.add(world.stateHash());
      SaveFile.save(world, file);
      try (World other = World.create()) {
        SaveFile.load(other, file);
        assertThat(other.stateHash()).isEqualTo(hashes.getLast());
        assertThat(other.resource(Turns.class)).hasToString(turns.toString());
        assertThat(other.stateHash()).isEqualTo(hashes.getLast());
      }
    }
    assertThat(hashes).doesNotHaveDuplicates();
  }

  @Test
  void aResourceThatIsReadLateKeepsWhatItWouldLose() {
    world.setResource(new Wallet(5_000_000_000L, 7));
    SaveFile.save(world, file);
    SaveFile.load(loaded, file);
    for (int i = 0; i < 2; i++) {
      assertRefused(StateError.LOSSY_RESOURCE, () -> loaded.findResource(Purse.class))
          .hasMessageContainingAll("Purse.gold", "gems", "acceptLosses");
      assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
      try (Snapshot snapshot = Snapshot.of(loaded)) {
        loaded.setResource(new Purse(1));
        assertThat(loaded.resource(Purse.class).gold()).isOne();
        snapshot.restore(loaded);
      }
    }
    SaveFile.save(loaded, file);
    try (World old = World.create();
        World willing = World.create()) {
      SaveFile.load(old, file);
      assertThat(old.resource(Wallet.class)).isEqualTo(new Wallet(5_000_000_000L, 7));
      SaveFile.loader().acceptLosses().load(willing, file);
      assertThat(willing.resource(Purse.class)).isEqualTo(new Purse(0));
    }
  }

  @Test
  void aResourceOfASubtypeWaitsUntilTheProgramNamesThat() {
    world.setResource(new Fog(Set.of(5, 6)));
    SaveFile.save(world, file);
    SaveFile.load(loaded, file);
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    assertRefused(StateError.NO_CODEC, () -> loaded.resource(Weather.class))
        .hasMessageContaining("Fog");
    assertThat(loaded.resource(Fog.class).hours()).containsOnly(5, 6);
    assertThat(loaded.resource(Weather.class)).isInstanceOf(Fog.class);
    assertThat(loaded.stateHash()).isEqualTo(world.stateHash());
    SaveFile.load(loaded, file);
    assertThat(loaded.resource(Weather.class)).isEqualTo(new Fog(Set.of(5, 6)));
  }

  /** Format 1 has such a resource under the subtype's own name. */
  @Test
  void aResourceThatWasSavedAsItsSubtypeBecomesTheMarkedOne() {
    world.setResource(new Mist(3));
    SaveFile.save(world, file);
    for (int i = 0; i < 2; i++) {
      SaveFile.load(loaded, file);
      assertThat(loaded.resource(Haze.class)).isEqualTo(new Haze(3));
      assertThat(loaded.resource(Weather.class)).isEqualTo(new Haze(3));
    }
  }

  record Mist(int depth) {}

  @FormerName("Mist")
  record Haze(int depth) implements Weather {}

  @Test
  void aSceneKeepsEveryOrderAndRemapsIdsInObjects() {
    long[] all = LongStream.range(0, 12).map(_ -> world.spawn()).toArray();
    Random random = new Random(3);
    IntStream.range(0, 80)
        .forEach(
            _ -> world.relations().link(all[random.nextInt(12)], LIKES, all[random.nextInt(12)]));
    IntStream.range(0, 12).forEach(i -> world.names().set(all[i], "e" + i));
    world.add(all[0], circle(all[5], all[9], all[2]));
    SceneFile.save(world, file);
    loaded.spawnMany(7, List.of());
    SceneFile.load(loaded, file);

    for (int i = 0; i < all.length; i++) {
      long twin = loaded.names().get("e" + i);
      assertThat(names(loaded, loaded.relations().sources(LIKES, twin)))
          .isEqualTo(names(world, world.relations().sources(LIKES, all[i])));
      assertThat(names(loaded, loaded.relations().targets(twin, LIKES)))
          .isEqualTo(names(world, world.relations().targets(all[i], LIKES)));
    }
    assertThat(loaded.get(loaded.names().get("e0"), Circle.class))
        .hasToString(
            circle(loaded.names().get("e5"), loaded.names().get("e9"), loaded.names().get("e2"))
                .toString());
  }

  @Test
  void sourcesThatNoLinkingGivesAreRefused() throws IOException {
    String scene =
        """
        {"relations": {"Likes": {}}, "entities": [
          {"name": "a", "links": {"Likes": ["x", "y"]}}, {"name": "b", "links": {"Likes": ["y", "x"]}},
          {"name": "x", "sources": {"Likes": %s}}, {"name": "y"}]}
        """;
    Map<String, String> messages =
        Map.of("[\"b\", \"a\"]", "No order of linking", "\"y\"", "has no link of Likes");
    for (Map.Entry<String, String> entry : messages.entrySet()) {
      Files.writeString(file, scene.replace("%s", entry.getKey()));
      assertRefused(FileError.BAD_SCENE, () -> SceneFile.load(loaded, file))
          .hasMessageContainingAll("file:3:", entry.getValue());
    }
    assertThat(loaded.entityCount()).isZero();
  }

  private static List<String> names(World world, long[] entities) {
    return LongStream.of(entities)
        .mapToObj(each -> world.names().nameOf(each).orElseThrow())
        .toList();
  }

  private static Circle circle(long host, long first, long second) {
    Map<Long, String> seats = new LinkedHashMap<>();
    seats.put(first, "left");
    seats.put(second, "right");
    return new Circle(
        host,
        new LinkedHashSet<>(seats.keySet()),
        seats,
        Map.of("toast", List.of(new Author(second), new Author(host))));
  }

  private static void addHoards(World world) {
    Hoard hoard =
        new Hoard(
            new HashSet<>(List.of(Mood.values())),
            Set.of("a", "b", "c", "d", "e".repeat(100)),
            Map.of(Mood.CALM, new Disc(Double.NaN), Mood.ANGRY, new Square(1)),
            Map.of(1, List.of(Optional.of('x'), Optional.empty()), 2, List.of()),
            new boolean[] {true, false},
            new char[] {'\uFFFF'},
            new StringBuilder("log"),
            new long[] {world.spawn()});
    world.spawn(hoard);
    world.setResource(new Vault(hoard));
  }
}
