package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Default;
import dev.gatun.component.Event;
import dev.gatun.component.Resource;
import dev.gatun.component.Struct;
import dev.gatun.component.Transient;
import dev.gatun.error.StateError;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.state.Codec;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the state hash makes of objects, and of NaNs. */
@SuppressWarnings("UnusedVariable") // The hash reads the fields.
class ObjectHashTest {
  @Component(storage = Storage.HEAP)
  static final class Cell {
    int label;
    final List<Cell> next = new ArrayList<>();

    Cell(int label) {
      this.label = label;
    }
  }

  @Component
  record Lamp(int watts) {}

  @Archetype
  record Lantern(Lamp lamp) {}

  @Event
  record Bell(int strokes) {}

  record Anything(@Nullable Object value) {}

  record Metres(int count) {}

  record Yards(int count) {}

  static class Counter {
    private int count;

    Counter(int count) {
      this.count = count;
    }
  }

  static final class CachedCounter extends Counter {
    private final transient int count;

    CachedCounter(int inherited, int own) {
      super(inherited);
      count = own;
    }
  }

  @Transient
  record Window(Thread thread) {}

  @Resource
  static final class Purse {
    final List<Integer> coins = new ArrayList<>(List.of(1));

    @Default
    static Purse atStart() {
      return new Purse();
    }
  }

  @Test
  @SuppressWarnings("UnnecessaryStringBuilder")
  void differentValuesHashDifferently() {
    Stream<@Nullable Object> values =
        Stream.of(
            null,
            0,
            0L,
            0f,
            -0f,
            0d,
            false,
            '0',
            "",
            "0",
            "x".repeat(99) + "a",
            "x".repeat(99) + "b",
            Storage.HEAP,
            "HEAP",
            Optional.empty(),
            List.of(),
            Set.of(),
            Map.of(),
            List.of(List.of()),
            List.of(1, 2),
            List.of(2, 1),
            List.of(List.of(1), List.of(2, 3)),
            List.of(List.of(1, 2), List.of(3)),
            Set.of(1, 4),
            Set.of(2, 3),
            Map.of(1, 2, 3, 4),
            Map.of(1, 4, 3, 2),
            Map.of("a", 1, "b", 2),
            Map.of("a", 2, "b", 1),
            new int[] {1, 2},
            new int[] {1, 2, 0},
            new Metres(1),
            new Yards(1),
            new Counter(1),
            new Counter(2),
            new CachedCounter(1, 2),
            new CachedCounter(2, 1),
            new CachedCounter(1, 3),
            new StringBuilder("a"),
            new StringBuilder("b"),
            new AtomicLong(1),
            new AtomicLong(2),
            new AtomicReference<>(new Counter(1)),
            new AtomicReference<>(new Counter(2)),
            BitSet.valueOf(new long[] {1}),
            BitSet.valueOf(new long[] {2}),
            BigDecimal.ONE,
            BigDecimal.TEN,
            Duration.ofDays(1),
            Duration.ofDays(2),
            new Random(1),
            new Random(2));
    assertThat(values.map(ObjectHashTest::hashOfValue)).doesNotHaveDuplicates();
  }

  @Test
  void equalValuesHashAlike() {
    Counter shared = new Counter(1);
    float otherNan = Float.intBitsToFloat(0xFFC00001);
    double otherWideNan = Double.longBitsToDouble(-1);
    List<List<Object>> pairs =
        List.of(
            List.of(List.of(shared, shared), Arrays.asList(new Counter(1), new Counter(1))),
            List.of(new LinkedHashSet<>(List.of(2, 1)), new HashSet<>(List.of(1, 2))),
            List.of(Float.NaN, otherNan),
            List.of(new float[] {Float.NaN}, new float[] {otherNan}),
            List.of(new double[] {Double.NaN}, new double[] {otherWideNan}),
            List.of(new Random(1), new Random(1)),
            List.of(new Window(Thread.currentThread()), new Window(new Thread(() -> {}))));
    for (List<Object> pair : pairs) {
      assertThat(hashOfValue(pair.getFirst()))
          .as("%s", pair)
          .isEqualTo(hashOfValue(pair.getLast()));
    }
  }

  @Test
  void whatCannotBeReadNeedsACodec() {
    try (World world = World.create()) {
      world.setResource(new Anything((Runnable) () -> {}));
      assertRefused(StateError.NO_CODEC, world::stateHash)
          .hasMessageContaining("value is a lambda");
      world.removeResource(Anything.class);
      Thread thread = new Thread(() -> {}, "a");
      world.setResource(new Anything(List.of(thread)));
      assertRefused(StateError.NO_CODEC, world::stateHash)
          .hasMessageContainingAll("Anything", "java.lang.Thread");
      world.setCodec(Thread.class, new NameCodec());
      long before = world.stateHash();
      thread.setName("b");
      assertThat(world.stateHash()).isNotEqualTo(before);
    }
  }

  @Test
  void aResourceMayKeepTheWaysIntoItsWorld() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).threads(1).build();
        var reader = world.reader(Bell.class);
        var removals = world.removals(Lamp.class);
        var subscription = world.observe(Lamp.class).onAdd((_, _) -> {})) {
      long lamp = world.spawn(new Lamp(1));
      Counter counter = new Counter(1);
      world.setResource(
          new Anything(
              List.of(
                  counter,
                  world,
                  schedule,
                  reader,
                  removals,
                  subscription,
                  WorkerPool.common(),
                  world.writer(Bell.class),
                  world.query(LampRef.class),
                  world.lookup(LampLookup.class),
                  world.view(lamp, LampRef.class),
                  Lanterns.in(world),
                  world.observe(Lamp.class),
                  world.commands(),
                  world.hierarchy(),
                  world.memory())));
      long before = world.stateHash();
      assertThat(world.query(LampRef.class).count()).isOne();
      assertThat(world.stateHash()).isEqualTo(before);
      counter.count++;
      assertThat(world.stateHash()).isNotEqualTo(before);
    }
  }

  @Test
  void otherStateThatCannotBeReadWholeIsRefused() {
    try (World world = World.create();
        World other = World.create();
        Snapshot snapshot = Snapshot.of(other)) {
      for (Object hidden : List.of(other, snapshot, CharBuffer.wrap("ab").position(1))) {
        world.setResource(new Anything(hidden));
        assertRefused(StateError.NO_CODEC, world::stateHash)
            .hasMessageContaining("value is a " + hidden.getClass().getName());
      }
    }
  }

  @Test
  void aDefaultCountsOnlyOnceItDiffers() {
    assertThat(hashOf(world -> world.resource(Purse.class))).isEqualTo(hashOf(_ -> {}));
    assertThat(
            Stream.<Consumer<World>>of(
                    _ -> {},
                    world -> world.resource(Purse.class).coins.add(2),
                    world -> world.removeResource(Purse.class))
                .map(ObjectHashTest::hashOf))
        .doesNotHaveDuplicates();
  }

  @Test
  void theSeedCounts() {
    try (World one = World.builder().seed(1).build();
        World other = World.builder().seed(2).build()) {
      assertThat(one.stateHash()).isNotEqualTo(other.stateHash());
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SPLIT", "PACKED", "SPARSE"})
  void allNansAreOneValueAndPaddingIsNone(Storage storage) {
    Layout layout =
        Layout.builder().array("some", FieldType.FLOAT, 3).add("wide", FieldType.DOUBLE).build();
    ComponentType<Struct> type = ComponentType.builder("Reals", layout).storage(storage).build();
    ComponentType<Struct> event = ComponentType.builder("Sent", layout).event(8).build();
    List<Long> hashes = new ArrayList<>();
    for (byte fill : new byte[] {-1, 0x7F, -2}) {
      hashes.add(
          hashOf(world -> {
            world.spawnMany(3, List.of(nans(type, fill)));
            world.writer(event).send(nans(event, fill));
          }));
    }
    assertThat(hashes).containsOnly(hashes.getFirst());
  }

  /** Small graphs are compared with the trees that they unfold to, as deep as they can differ. */
  @Property(seed = "7", tries = 20)
  void graphsHashAlikeExactlyIfTheyUnfoldAlike(@ForAll long seed) {
    Random random = new Random(seed);
    Map<Object, Integer> numbers = new HashMap<>();
    Map<Integer, Long> byUnfolding = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      List<Cell> cells =
          Stream.generate(() -> new Cell(random.nextInt(5) / 4))
              .limit(1 + random.nextInt(6))
              .toList();
      for (Cell cell : cells) {
        random
            .ints(random.nextInt(8) / 3, 0, cells.size())
            .forEach(to -> cell.next.add(cells.get(to)));
      }
      long hash = hashOf(world -> world.spawn(cells.getFirst()));
      assertThat(hashOf(world -> world.spawn(doubled(cells, random)))).isEqualTo(hash);
      assertThat(byUnfolding.computeIfAbsent(unfolding(cells, numbers), _ -> hash)).isEqualTo(hash);
    }
    assertThat(byUnfolding.values()).doesNotHaveDuplicates();
  }

  @Test
  void longChainsRingsAndHeavySharingEnd() {
    List<Cell> cells = Stream.generate(() -> new Cell(0)).limit(20_000).toList();
    for (int i = 1; i < cells.size(); i++) {
      cells.get(i - 1).next.addAll(List.of(cells.get(i), cells.get(i)));
    }
    try (World world = World.create()) {
      world.spawn(cells.getFirst());
      List<Long> hashes = new ArrayList<>(List.of(world.stateHash()));
      cells.getLast().next.addAll(cells);
      hashes.add(world.stateHash());
      for (int far : new int[] {9_000, 9_001}) {
        cells.get(far).label = 1;
        hashes.add(world.stateHash());
        cells.get(far).label = 0;
      }
      assertThat(hashes).doesNotHaveDuplicates();
    }
  }

  @Test
  void manyThreadsGetTheSameHash() {
    try (World world = World.create()) {
      IntStream.range(0, 200).forEach(i -> world.spawn(new Cell(i)));
      world.setResource(new Counter(1));
      long hash = world.stateHash();
      assertThat(
              IntStream.range(0, 64)
                  .parallel()
                  .peek(_ -> world.resource(Purse.class))
                  .mapToLong(_ -> world.stateHash()))
          .containsOnly(hash);
    }
  }

  private static final class NameCodec implements Codec<Thread> {
    @Override
    public void write(Thread value, DataOutput out) throws IOException {
      out.writeUTF(value.getName());
    }

    @Override
    public Thread read(DataInput in) throws IOException {
      return new Thread(() -> {}, in.readUTF());
    }
  }

  /** Returns a graph that has each cell twice, with each edge to either twin. */
  private static Cell doubled(List<Cell> cells, Random random) {
    List<Cell> twins =
        Stream.of(cells, cells).flatMap(List::stream).map(c -> new Cell(c.label)).toList();
    for (int i = 0; i < twins.size(); i++) {
      for (Cell to : cells.get(i % cells.size()).next) {
        twins.get(i).next.add(twins.get(cells.indexOf(to) + cells.size() * random.nextInt(2)));
      }
    }
    return twins.getFirst();
  }

  /** Numbers the first cell's tree, to a depth that tells any two such small graphs apart. */
  private static int unfolding(List<Cell> cells, Map<Object, Integer> numbers) {
    int[] trees = new int[cells.size()];
    for (int depth = 0; depth < 14; depth++) {
      int[] below = trees.clone();
      for (int i = 0; i < trees.length; i++) {
        Cell cell = cells.get(i);
        Object tree =
            List.of(cell.label, cell.next.stream().map(to -> below[cells.indexOf(to)]).toList());
        trees[i] = numbers.computeIfAbsent(tree, _ -> numbers.size() + 1);
      }
    }
    return trees[0];
  }

  /** Returns a struct of NaNs, whose other bits and padding come from the fill. */
  private static Struct nans(ComponentType<Struct> type, byte fill) {
    Struct struct = type.newStruct();
    struct.memory().fill(fill);
    for (int at : new int[] {0, 4, 8, 20}) {
      int bits = struct.memory().get(ValueLayout.JAVA_INT_UNALIGNED, at);
      struct.memory().set(ValueLayout.JAVA_INT_UNALIGNED, at, bits | 0x7FF80000);
    }
    return struct;
  }

  private static long hashOfValue(@Nullable Object value) {
    return hashOf(world -> world.setResource(new Anything(value)));
  }

  private static long hashOf(Consumer<World> program) {
    try (World world = World.create()) {
      program.accept(world);
      return world.stateHash();
    }
  }
}
