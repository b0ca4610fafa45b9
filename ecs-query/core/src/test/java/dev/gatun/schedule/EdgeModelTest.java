package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.component.Length;
import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.With;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs edge systems on changing random graphs, beside a model that follows the manual's order with
 * sets and maps. Every update mixes its inputs, so that any other order gives other values.
 */
class EdgeModelTest {
  @Component
  @SuppressWarnings("ArrayRecordComponent")
  record Wire(@EntityId long a, @EntityId long b, @Length(2) @EntityId long[] more, int gain) {}

  @Component(tracked = true)
  record Plain(int value, long wide) {}

  @Component(storage = Storage.PACKED)
  record Dense(int value, short odd, byte last, long wide, int other) {}

  @Component(storage = Storage.SPARSE)
  record Rare(int value) {}

  @Component
  record Worn(int value) {}

  @Component
  record Spread(int fixed, int value, int odd, int other, int spare, int last, int end) {}

  @Component
  record Moved() {}

  @Component
  record Receipt(@EntityId long edge) {}

  @Event
  record Fired(@EntityId long edge) {}

  record Total(double value) {}

  static int mix(int x, int y) {
    return x * 31 + (y ^ (y >>> 7)) + 1;
  }

  @Each
  static void pair(WireRef wire, @At("a") PlainMut a, @At("b") PlainMut b) {
    a.value(mix(a.value(), b.value() + wire.gain()));
    b.value(mix(b.value(), a.value()));
  }

  @Each
  static void packed(WireRef wire, WornMut worn, @At("a") DenseMut a, @At("b") DenseMut b) {
    a.value(mix(a.value(), b.value() + wire.gain()));
    b.value(mix(b.value(), a.value()));
    worn.value(mix(worn.value(), a.value()));
  }

  /** Seven columns, of which some are only read and one is written at one end only. */
  @Each
  static void spread(WireRef wire, @At("a") SpreadMut a, @At("b") SpreadMut b) {
    int zero = check(a) + check(b);
    a.value(mix(a.value(), b.value() + wire.gain() + zero));
    b.value(mix(b.value(), a.value()));
    a.odd(a.odd() + zero);
  }

  private static int check(SpreadMut at) {
    return (at.fixed() ^ -1)
        | (at.odd() ^ 2)
        | (at.other() ^ -3)
        | (at.spare() ^ 4)
        | (at.last() ^ -5)
        | (at.end() ^ 6);
  }

  @Each
  static void sparse(WireRef wire, @At("a") RareMut a, @At("b") Optional<RareMut> b) {
    a.value(mix(a.value(), b.map(RareMut::value).orElse(0) + wire.gain()));
    b.ifPresent(view -> view.value(mix(view.value(), a.value())));
  }

  @Each
  @With(Wire.class)
  static void four(
      @At("a") PlainMut a,
      @At("b") PlainRef b,
      @At("more[0]") DenseMut c,
      @At("Wire.more[1]") WornRef d) {
    a.value(mix(a.value(), d.value()));
    c.value(mix(c.value(), b.value()));
  }

  @Each
  static void chain(WireRef wire, PlainMut own, @At("a") PlainMut a) {
    own.value(mix(own.value(), a.value() + wire.gain()));
    a.value(mix(a.value(), own.value()));
  }

  @Each
  static void loud(
      @EntityId long self,
      WireRef wire,
      @At("a") PlainMut a,
      @At("b") PlainMut b,
      Commands commands,
      Events.Writer<Fired> fired,
      Sum<Total> total) {
    pair(wire, a, b);
    total.add(a.value() / 3e3);
    if ((a.value() & 31) == 0) {
      commands.spawn(new Receipt(self));
      fired.send(new Fired(self));
    }
  }

  enum Kind {
    PAIR(EdgeModelTestSystems.PAIR),
    PACKED(EdgeModelTestSystems.PACKED),
    SPREAD(EdgeModelTestSystems.SPREAD),
    SPARSE(EdgeModelTestSystems.SPARSE),
    FOUR(EdgeModelTestSystems.FOUR),
    CHAIN(EdgeModelTestSystems.CHAIN),
    LOUD(EdgeModelTestSystems.LOUD);

    @SuppressWarnings("ImmutableEnumChecker")
    final SystemDescriptor system;

    Kind(SystemDescriptor system) {
      this.system = system;
    }
  }

  static Stream<Arguments> cases() {
    return Stream.of(Kind.values())
        .flatMap(kind -> IntStream.of(0, 1, 2, 3, 5).mapToObj(seed -> Arguments.of(kind, seed)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void runsAsTheManualSays(Kind kind, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Long> heard = new ArrayList<>();
    try (World world = World.create();
        Schedule schedule =
            Fixtures.eager(world, 1 + seed % 3)
                .simd(seed % 2 == 0 ? SimdMode.FORCE : SimdMode.OFF)
                .add(kind.system)
                .add(
                    SystemSpec.builder("listen")
                        .receives(Fired.class)
                        .once(context ->
                            context.reader(Fired.class).forEach(event -> heard.add(event.edge()))))
                .build()) {
      Graph graph = new Graph(world, random, kind, seed);
      Snapshot early = Snapshot.of(world);
      for (int tick = 0; tick < 14; tick++) {
        // The groups get time to be kept and sorted, and then each kind of change outdates them.
        if (tick == 12) {
          early.restore(world);
        } else if (tick >= 4 && tick != 13) {
          graph.change((tick + seed) % 8);
        }
        Model model = new Model(world, kind);
        List<Long> receipts = receiptsOf(world);
        heard.clear();
        schedule.tick(1);
        assertThat(valuesOf(world)).as("tick %s", tick).isEqualTo(model.values);
        assertThat(schedule.edgeCounts(kind.system)).isEqualTo(model.counts);
        if (kind == Kind.LOUD) {
          receipts.addAll(model.fired);
          assertThat(receiptsOf(world)).isEqualTo(receipts);
          assertThat(heard).isEqualTo(model.fired);
          assertThat(world.resource(Total.class).value()).isEqualTo(model.total);
        }
      }
      early.close();
    }
  }

  private static List<Long> entitiesWith(World world, Class<?> type) {
    List<Long> entities = new ArrayList<>();
    try (var rows = world.query(QuerySpec.builder().with(type).build()).rows()) {
      while (rows.next()) {
        entities.add(rows.entity());
      }
    }
    return entities;
  }

  private static List<Long> receiptsOf(World world) {
    List<Long> edges = entitiesWith(world, Receipt.class);
    edges.replaceAll(receipt -> world.get(receipt, Receipt.class).edge());
    return edges;
  }

  private static Spread spreadOf(int value) {
    return new Spread(-1, value, 2, -3, 4, -5, 6);
  }

  private record Cell(long entity, Class<?> type) {}

  private static Map<Cell, Integer> valuesOf(World world) {
    Map<Cell, Integer> values = new HashMap<>();
    for (Class<?> type : List.of(Plain.class, Dense.class, Spread.class, Rare.class, Worn.class)) {
      for (long entity : entitiesWith(world, type)) {
        values.put(
            new Cell(entity, type),
            switch (world.get(entity, type)) {
              case Plain plain -> plain.value() + (int) plain.wide();
              case Dense dense -> dense.value() + dense.odd() + dense.last() + dense.other() - 6;
              case Spread all -> all.equals(spreadOf(all.value())) ? all.value() : 0;
              case Rare rare -> rare.value();
              default -> world.get(entity, Worn.class).value();
            });
      }
    }
    return values;
  }

  /** A graph with a hub, loops and dead ends. Some seeds give it few edges among many nodes. */
  private static final class Graph {
    final World world;
    final SplittableRandom random;
    final Kind kind;
    final List<Long> nodes = new ArrayList<>();
    final List<Long> edges = new ArrayList<>();

    Graph(World world, SplittableRandom random, Kind kind, int seed) {
      this.world = world;
      this.random = random;
      this.kind = kind;
      for (int i = seed == 3 ? 40 : 1500; i > 0; i--) {
        nodes.add(node());
      }
      for (int i = seed == 5 ? 30 : 2000; i > 0; i--) {
        edges.add(edge());
      }
    }

    long node() {
      return world.spawn(
          new Plain(random.nextInt(), 0),
          new Dense(random.nextInt(), (short) 1, (byte) 2, 0, 3),
          spreadOf(random.nextInt()),
          new Rare(random.nextInt()),
          new Worn(random.nextInt()));
    }

    long edge() {
      long edge = kind == Kind.CHAIN ? node() : world.spawn(new Worn(0));
      if (kind == Kind.CHAIN) {
        nodes.add(edge);
      }
      world.add(edge, wire(edge));
      return edge;
    }

    Wire wire(long edge) {
      long a = kind == Kind.CHAIN && random.nextInt(50) == 0 ? edge : end();
      long b = random.nextInt(50) == 0 ? a : end();
      if (kind == Kind.SPARSE && random.nextInt(20) == 0) {
        b = edge;
      }
      return new Wire(a, b, new long[] {end(), end()}, random.nextInt());
    }

    long end() {
      int dice = random.nextInt(200);
      return dice == 0 ? Entities.NONE : dice < 18 ? nodes.getFirst() : pick(nodes);
    }

    long pick(List<Long> entities) {
      return entities.get(random.nextInt(entities.size()));
    }

    void change(int how) {
      for (int i = 0; i < 5; i++) {
        long node = pick(nodes);
        long edge = pick(edges);
        if (!world.isAlive(node) || !world.isAlive(edge)) {
          continue;
        }
        Wire old = world.get(edge, Wire.class);
        switch (how) {
          case 0 -> world.despawn(node);
          case 1 -> world.despawn(edge);
          case 2 -> edges.add(edge());
          case 3 -> world.set(edge, wire(edge));
          case 4 -> world.set(edge, new Wire(old.a(), old.b(), old.more(), random.nextInt()));
          case 5 -> world.add(node, new Moved());
          case 6 -> world.add(edge, new Moved());
          default -> world.set(edge, new Worn(random.nextInt()));
        }
      }
    }
  }

  /** Works out one run from the world's rows. */
  private static final class Model {
    static final int GROUPS = 128;

    final World world;
    final Kind kind;
    final Map<Cell, Integer> values;
    final List<Long> fired = new ArrayList<>();
    final EdgeCounts counts;
    double total;

    record Group(List<Long> edges, Set<Long> written, Set<Long> read) {}

    Model(World world, Kind kind) {
      this.world = world;
      this.kind = kind;
      this.values = valuesOf(world);
      List<Group> groups =
          Stream.generate(() -> new Group(new ArrayList<>(), new HashSet<>(), new HashSet<>()))
              .limit(GROUPS + 1)
              .toList();
      List<Long> edges = entitiesWith(world, Wire.class);
      int skipped = (int) edges.stream().filter(edge -> !place(edge, groups)).count();
      groups.forEach(group -> run(group.edges));
      int serial = groups.getLast().edges.size();
      int used = (int) groups.stream().limit(GROUPS).filter(one -> !one.edges.isEmpty()).count();
      this.counts = new EdgeCounts(used, edges.size() - serial - skipped, serial, skipped);
    }

    boolean place(long edge, List<Group> groups) {
      Wire wire = world.get(edge, Wire.class);
      List<Long> writes =
          List.of(
              wire.a(), kind == Kind.FOUR ? wire.more()[0] : kind == Kind.CHAIN ? edge : wire.b());
      List<Long> reads = kind == Kind.FOUR ? List.of(wire.b()) : List.of();
      if (!Stream.concat(writes.stream(), reads.stream()).allMatch(world::isAlive)
          || (kind == Kind.FOUR && !world.isAlive(wire.more()[1]))) {
        return false;
      }
      boolean loop =
          writes.get(0).equals(writes.get(1)) || reads.stream().anyMatch(writes::contains);
      Group group =
          groups.stream()
              .filter(one ->
                  !loop
                      && writes.stream().noneMatch(one.written::contains)
                      && writes.stream().noneMatch(one.read::contains)
                      && reads.stream().noneMatch(one.written::contains))
              .findFirst()
              .orElse(groups.getLast());
      group.edges.add(edge);
      group.written.addAll(writes);
      group.read.addAll(reads);
      return true;
    }

    int position;

    void run(List<Long> group) {
      for (int from = 0; from < group.size(); from += 256) {
        double[] partials = new double[16];
        for (long edge : group.subList(from, Math.min(from + 256, group.size()))) {
          int value = run(edge, world.get(edge, Wire.class));
          partials[position++ % 16] += value / 3e3;
          if ((value & 31) == 0) {
            fired.add(edge);
          }
        }
        double batch = 0;
        for (double partial : partials) {
          batch += partial;
        }
        total += batch;
      }
    }

    int run(long edge, Wire wire) {
      Class<?> type =
          switch (kind) {
            case PACKED -> Dense.class;
            case SPREAD -> Spread.class;
            case SPARSE -> Rare.class;
            default -> Plain.class;
          };
      Cell a = new Cell(kind == Kind.CHAIN ? edge : wire.a(), type);
      Cell b = new Cell(kind == Kind.CHAIN ? wire.a() : wire.b(), type);
      if (kind == Kind.FOUR) {
        update(a, valueOf(new Cell(wire.more()[1], Worn.class)));
        update(new Cell(wire.more()[0], Dense.class), valueOf(b));
        return 0;
      }
      update(a, valueOf(b) + wire.gain());
      update(b, valueOf(a));
      if (kind == Kind.PACKED) {
        update(new Cell(edge, Worn.class), valueOf(a));
      }
      return valueOf(a);
    }

    int valueOf(Cell cell) {
      return values.getOrDefault(cell, 0);
    }

    void update(Cell cell, int input) {
      values.computeIfPresent(cell, (_, value) -> mix(value, input));
    }
  }
}
