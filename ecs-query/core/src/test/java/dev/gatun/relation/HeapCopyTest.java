package dev.gatun.relation;

import static dev.gatun.relation.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.Copyable;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.error.StateError;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Fixtures.Weight;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.state.Codec;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** No call leaves one mutable object on several entities, and ids in objects follow a copy. */
@SuppressWarnings("ArrayRecordComponent")
class HeapCopyTest {
  @AutoClose private final World world = World.create();

  sealed interface Order {}

  record Follow(@EntityId long leader) implements Order {}

  record Sequence(Order[] steps) implements Order {}

  @Component(storage = Storage.HEAP)
  record Plan(
      Map<String, List<Optional<Order>>> orders,
      Set<Follow> rivals,
      @EntityId long[] escort,
      @EntityId List<Long> seen,
      @EntityId Map<Long, Long> debts,
      long notAnId) {}

  @Component(storage = Storage.HEAP)
  record Pouch(List<String> items) {
    private static final Pouch EMPTY = new Pouch(new ArrayList<>());

    @Default
    static Pouch empty() {
      return EMPTY;
    }
  }

  @Component(requires = Pouch.class)
  record Trader() {}

  @Component(storage = Storage.HEAP)
  record Cave(String name, List<Cave> exits) {
    Cave {
      exits = new ArrayList<>(exits);
    }
  }

  @Component(storage = Storage.HEAP)
  record Mind(Memory memory, Object brain, SortedSet<String> ranks, List<String> traits) {}

  @Component(storage = Storage.HEAP)
  record Chart(float[] heights, @EntityId long owner) implements Copyable<Chart> {
    @Override
    public Chart copy() {
      return this;
    }
  }

  static final class Memory {
    int value;
  }

  @Test
  void idsAreRemappedAtAnyDepthAndOrderIsKept() {
    long outsider = world.spawn();
    long root = world.spawn();
    long child = world.hierarchy().spawnChild(root);
    world.add(root, plan(root, child, outsider, child));
    world.makePrefab(root);

    long copy = world.instantiate(root);

    Plan expected = plan(copy, world.hierarchy().firstChild(copy), outsider, child);
    Plan plan = world.get(copy, Plan.class);
    assertThat(plan).usingRecursiveComparison().isEqualTo(expected);
    assertThat(plan.rivals()).containsExactlyElementsOf(expected.rivals());
    assertThat(plan.debts()).containsExactlyEntriesOf(expected.debts());
    assertThat(world.get(root, Plan.class))
        .usingRecursiveComparison()
        .isEqualTo(plan(root, child, outsider, child));
  }

  @Test
  void everyWayToMakeManyGivesEachItsOwn() {
    Pouch given = new Pouch(new ArrayList<>());
    List<Consumer<World>> ways =
        List.of(
            world -> world.copy(world.spawn(new Pouch(new ArrayList<>()))),
            world -> {
              world.commands().copy(world.commands().spawn(new Pouch(new ArrayList<>())));
              world.flush();
            },
            world -> world.spawnMany(2, List.of(given)),
            world -> world.spawnMany(2, List.of(Pouch.class)),
            world -> world.spawnMany(2, List.of(new Trader())),
            world -> world.copy(world.spawn(Pouch.class)),
            world -> Stream.of(1, 2).forEach(_ -> world.spawn(Pouch.class)),
            world -> addToTwo(world, given),
            world -> addToTwo(world, Pouch.class),
            world -> addToTwo(world, new Trader()));
    for (Consumer<World> way : ways) {
      try (World fresh = World.create()) {
        way.accept(fresh);
        List<Long> owners = new ArrayList<>();
        fresh
            .query(QuerySpec.builder().with(Pouch.class).build())
            .forEach(row -> owners.add(row.entity()));
        try (Snapshot start = Snapshot.of(fresh)) {
          fresh.get(owners.getFirst(), Pouch.class).items().add("sword");
          assertThat(fresh.get(owners.get(1), Pouch.class).items())
              .as("way %s", ways.indexOf(way))
              .isEmpty();
          long first = fresh.stateHash();
          start.restore(fresh);
          fresh.get(owners.getFirst(), Pouch.class).items().add("sword");
          assertThat(fresh.stateHash()).isEqualTo(first);
        }
      }
    }
    assertThat(Pouch.empty().items()).isEmpty();
  }

  @Test
  void whatTheProgramSharesStaysSharedThroughARestore() {
    List<String> items = new ArrayList<>();
    Pouch pouch = new Pouch(items);
    long[] owners = {world.spawn(pouch), world.spawn(pouch), world.spawn(new Pouch(items))};
    long loner = world.spawn(new Pouch(new ArrayList<>()));
    world.setResource(new Pouch(items));
    try (Snapshot start = Snapshot.of(world)) {
      for (int round = 0; round < 2; round++) {
        start.restore(world);
        world.resource(Pouch.class).items().add("sword");
        for (long owner : owners) {
          assertThat(world.get(owner, Pouch.class).items()).containsExactly("sword");
        }
        assertThat(world.get(loner, Pouch.class).items()).isEmpty();
      }
    }
  }

  @Test
  @SuppressWarnings("ReferenceEquality") // AssertJ would print the cycle.
  void cyclesAndLongChainsAreCopied() {
    List<Cave> caves = new ArrayList<>(List.of(new Cave("0", List.of())));
    for (int i = 1; i < 20_000; i++) {
      caves.add(new Cave("" + i, List.of(caves.getLast(), caves.getLast())));
    }
    caves.getFirst().exits().add(caves.getLast());
    caves.get(7).exits().add(caves.get(9));
    Cave first = world.get(world.copy(world.spawn(caves.getLast())), Cave.class);

    Cave cave = first;
    for (Cave original : caves.reversed()) {
      assertThat(cave.exits() != original.exits() && cave.name().equals(original.name())).isTrue();
      assertThat(cave.exits().size()).isEqualTo(original.exits().size());
      cave = cave.exits().getFirst();
    }
    assertThat(cave == first).isTrue();
  }

  @Test
  void aCodecCopiesAndWhatCannotChangeOrBeCopiedIsShared() {
    SortedSet<String> ranks = new TreeSet<>(Comparator.<String>reverseOrder());
    ranks.add("a");
    Mind mind = new Mind(new Memory(), new Object(), ranks, List.of("shy"));
    mind.memory().value = 3;
    long original = world.spawn(mind);
    assertThat(world.get(world.copy(original), Mind.class).memory()).isSameAs(mind.memory());

    world.setCodec(Memory.class, new MemoryCodec());
    Mind copy = world.get(world.copy(original), Mind.class);
    mind.memory().value = 4;
    copy.ranks().add("b");
    assertThat(copy.memory().value).isEqualTo(3);
    assertThat(copy.ranks()).containsExactly("b", "a");
    assertThat(ranks).containsExactly("a");
    assertThat(copy.brain()).isSameAs(mind.brain());
    assertThat(copy.traits()).isSameAs(mind.traits());
    mind.memory().value = -1;
    assertRefused(world, StateError.CODEC_FAILED, () -> world.copy(original));
  }

  @Test
  void aCopyableSharesWhatItLikesAndItsIdsAreRemapped() {
    long original = world.spawn();
    float[] heights = {1};
    world.add(original, new Chart(heights, original));
    long copy = world.copy(original);
    assertThat(world.get(copy, Chart.class).heights()).isSameAs(heights);
    assertThat(world.get(copy, Chart.class).owner()).isEqualTo(copy);
  }

  private static final class MemoryCodec implements Codec<Memory> {
    @Override
    public void write(Memory memory, DataOutput out) throws IOException {
      out.writeInt(memory.value);
    }

    @Override
    public Memory read(DataInput in) throws IOException {
      Memory memory = new Memory();
      memory.value = in.readInt();
      if (memory.value < 0) {
        throw new IOException("negative");
      }
      return memory;
    }
  }

  private static void addToTwo(World world, Object component) {
    world.spawnMany(2, List.of(new Weight(1)));
    world.addToAll(world.query(WeightRef.class), component);
  }

  private static Plan plan(long root, long child, long outsider, long number) {
    Order steps = new Sequence(new Order[] {new Follow(child), new Follow(outsider)});
    Map<Long, Long> debts = new LinkedHashMap<>();
    Stream.of(child, outsider, root).forEach(entity -> debts.put(entity, number));
    return new Plan(
        Map.of("go", List.of(Optional.of(steps), Optional.empty())),
        new LinkedHashSet<>(List.of(new Follow(child), new Follow(outsider), new Follow(root))),
        new long[] {outsider, root},
        List.of(child, outsider),
        debts,
        number);
  }
}
