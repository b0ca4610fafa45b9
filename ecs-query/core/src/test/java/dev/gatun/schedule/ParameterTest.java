package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.EntityId;
import dev.gatun.error.ScheduleError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.Changed;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Hierarchy;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Link;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.Expects;
import dev.gatun.system.Once;
import dev.gatun.system.Previous;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Unsplit;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterTest {
  @Component(storage = Storage.SPARSE)
  record Charge(int now, byte other) {}

  @Component(storage = Storage.HEAP)
  record Notes(List<String> lines) {}

  static final class Ledger {
    final List<Long> seen = new ArrayList<>();
  }

  static final class Uses {
    private Uses() {}

    @Each
    static void shift(LevelMut level, LinkRef link, @Previous LevelLookup others) {
      level.value(others.tryMoveTo(link.other()) ? others.value() : -1);
    }

    @Each
    static void shiftCharge(ChargeMut charge, LinkRef link, @Previous ChargeLookup others) {
      charge.now(others.find(link.other()).map(Charge::now).orElse(-1));
    }

    @Each
    static void ripple(LevelMut level, LevelLookup others) {}

    @Each
    static void push(LinkRef link, LevelLookup.Mut others) {}

    @Each
    static void compare(LevelMut level, Query<LevelRef> others) {}

    @Each
    static void record(LevelRef level, Ledger ledger) {}

    @Each
    static void hear(LevelRef level, Events.Reader<Ping> pings) {}

    @Each
    static void annotate(NotesMut notes) {}

    @Each
    @Unsplit
    static void secretive(LevelRef level) {}

    @Each
    static void consult(
        LevelMut level,
        @ReadOnly Ledger ledger,
        SpotLookup spots,
        Query<SpeedRef> speeds,
        Events.Writer<Ping> pings,
        Hierarchy tree) {}

    @Each
    @Changed(Level.class)
    static void notice(@EntityId long self, Ledger ledger) {
      ledger.seen.add(self);
    }

    @Once
    static void mourn(Removals<Level> removed, Ledger ledger) {
      while (removed.next()) {
        ledger.seen.add(removed.entity());
      }
    }

    @Once
    static void grow(World world, Query<LevelMut> levels, LevelLookup lookup, Commands commands) {
      long added = world.spawn(new Level(10));
      levels.forEach(level -> level.value(level.value() + 1));
      commands.spawn(lookup.get(added));
    }

    @Each
    @Expects(of = Speed.class, value = Spot.class)
    static void strict(SpotMut spot, SpeedRef speed) {}

    @Each
    @Expects(of = Speed.class, value = Spot.class, missing = Expects.Missing.ADD)
    static void lenient(SpotMut spot, SpeedRef speed) {
      spot.x(spot.x() + speed.x());
    }
  }

  static final class Odometer {
    long rows;

    @Each
    void count(LevelRef level) {
      rows++;
    }

    @Once
    void publish(Commands commands) {
      commands.spawn(new Link(rows));
    }
  }

  @AutoClose private final World world = World.create();

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void previousValuesAreThoseFromBeforeTheSystemStarted(int threads) {
    long[] chain = new long[3000];
    for (int i = 0; i < chain.length; i++) {
      chain[i] =
          world.spawn(
              new Level(i),
              new Charge(i, (byte) 1),
              new Link(i == 0 ? Entities.NONE : chain[i - 1]));
      if (i % 3 == 0) {
        world.add(chain[i], Asleep.class);
      }
    }
    try (Schedule schedule =
        Fixtures.eager(world, threads).add(UsesSystems.SHIFT, UsesSystems.SHIFT_CHARGE).build()) {
      Fixtures.tick(schedule, 2);
      world.spawnMany(20_000, List.of(Level.class, Charge.class));
      Fixtures.tick(schedule, 1);
      assertThat(schedule.systems()).allMatch(SystemInfo::splittable);
    }
    for (int i = 0; i < chain.length; i++) {
      assertThat(world.get(chain[i], Level.class).value()).isEqualTo(Math.max(-1, i - 3));
      assertThat(world.get(chain[i], Charge.class).now()).isEqualTo(Math.max(-1, i - 3));
    }
  }

  @Test
  void aSystemIsSplitOnlyWhenThatIsSafe() {
    Map<SystemDescriptor, String> reasons =
        Map.of(
            UsesSystems.RIPPLE,
            "without @Previous",
            UsesSystems.PUSH,
            "Level of other entities",
            UsesSystems.COMPARE,
            "without @Previous",
            UsesSystems.RECORD,
            "writes the resource Ledger",
            UsesSystems.HEAR,
            "its place in the events",
            UsesSystems.ANNOTATE,
            "heap component",
            UsesSystems.SECRETIVE,
            "@Unsplit",
            OdometerSystems.count(new Odometer()),
            "may keep state",
            UsesSystems.CONSULT,
            "may be split");
    reasons.forEach((system, reason) -> {
      try (Schedule schedule = Fixtures.eager(world, 2).add(system).build()) {
        assertThat(schedule.explain()).contains(reason);
        assertThat(schedule.systems().getFirst().splittable())
            .isEqualTo(system.equals(UsesSystems.CONSULT));
      }
    });
  }

  @Test
  void methodsOfOneObjectShareItsStateAndEachScheduleHasItsOwn() {
    world.spawnMany(500, List.of(Level.class));
    for (int round = 0; round < 2; round++) {
      try (Schedule schedule = Fixtures.eager(world, 4).add(OdometerSystems.ALL).build()) {
        Fixtures.tick(schedule, 2);
        assertThat(schedule.ambiguities())
            .singleElement()
            .extracting(Ambiguity::reason)
            .isEqualTo("both write the state of one Odometer");
      }
    }
    List<Long> published = new ArrayList<>();
    world.query(LinkRef.class).forEach(link -> published.add(link.other()));
    assertThat(published).containsExactly(500L, 1000L, 500L, 1000L);
  }

  @Test
  void eachChangeIsSeenOnceWhoeverMadeIt() {
    long entity = world.spawn(Level.class);
    Ledger ledger = new Ledger();
    world.setResource(ledger);
    QuerySpec levels = QuerySpec.builder().write(Level.class).build();
    List<SystemSpec> writers =
        List.of(
            SystemSpec.builder("writer").each(levels, (row, context) -> {}),
            SystemSpec.builder("writer")
                .once(context -> context.commands().set(entity, new Level(1))),
            SystemSpec.exclusive("writer", whole -> whole.set(entity, new Level(2))));
    try (Schedule schedule = Fixtures.eager(world, 2).add(UsesSystems.NOTICE).build()) {
      schedule.tick(1);
      for (SystemSpec writer : writers) {
        for (SystemSpec placed :
            List.of(writer.before(UsesSystems.NOTICE), writer.after(UsesSystems.NOTICE))) {
          ledger.seen.clear();
          schedule.add(placed);
          schedule.tick(1);
          schedule.remove("writer");
          Fixtures.tick(schedule, 2);
          assertThat(ledger.seen).containsExactly(entity);
        }
      }
    }
  }

  @Test
  void aDisabledReaderCatchesUp() {
    Ledger ledger = new Ledger();
    world.setResource(ledger);
    try (Schedule schedule =
        Fixtures.eager(world, 1).add(SystemSpec.of(UsesSystems.MOURN).disabled()).build()) {
      long entity = world.spawn(Level.class);
      world.despawn(entity);
      Fixtures.tick(schedule, 5);
      assertThat(ledger.seen).isEmpty();

      schedule.setEnabled(UsesSystems.MOURN, true);
      Fixtures.tick(schedule, 2);
      assertThat(ledger.seen).containsExactly(entity);
    }
  }

  @Test
  void theParametersOfAnExclusiveSystemFollowItsOwnChanges() {
    try (Schedule schedule = Fixtures.eager(world, 2).add(UsesSystems.GROW).build()) {
      Fixtures.tick(schedule, 2);
    }
    List<Long> values = new ArrayList<>();
    world.query(LevelRef.class).forEach(level -> values.add(level.value()));
    assertThat(values).containsExactly(12L, 12L, 11L, 11L);
  }

  @Test
  void anEntityThatLacksWhatASystemExpectsIsReportedOrRepaired() {
    long entity = world.spawn(new Speed(2, 0));
    try (Schedule schedule = Fixtures.eager(world, 2).add(UsesSystems.STRICT).build()) {
      assertFails(ScheduleError.UNMET_EXPECTATION, () -> schedule.tick(1))
          .hasMessageContainingAll("Uses.strict", "Spot", Entities.format(entity));

      schedule.remove(UsesSystems.STRICT);
      schedule.add(UsesSystems.LENIENT);
      schedule.tick(1);
    }
    assertThat(world.get(entity, Spot.class)).isEqualTo(new Spot(2, 0));
  }

  @Test
  void scratchMemoryIsZeroedAlignedAndReused() {
    List<Long> held = new ArrayList<>();
    SystemSpec user =
        SystemSpec.builder("user")
            .once(context -> {
              List<MemorySegment> segments = new ArrayList<>();
              for (int i = 0; i < 100; i++) {
                MemorySegment segment = context.scratch().allocate(1 + 97L * i, 1L << (i % 7));
                assertThat(segment.maxByteAlignment()).isGreaterThanOrEqualTo(1L << (i % 7));
                assertThat(segment.toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
                assertThat(segments).allMatch(other -> other.asOverlappingSlice(segment).isEmpty());
                segments.add(segment.fill((byte) 7));
              }
              assertFails(ScheduleError.BAD_SETTING, () -> context.scratch().allocate(8, 128));
              held.add(world.memory().bytesHeld());
            });
    try (Schedule schedule = Fixtures.eager(world, 1).add(user).build()) {
      Fixtures.tick(schedule, 3);
    }
    assertThat(held).hasSize(3).containsOnly(held.getFirst());
  }

  @Test
  void aLambdaReadsLinks() {
    long parent = world.spawn();
    long child = world.spawn();
    world.hierarchy().setParent(child, parent);
    List<Long> seen = new ArrayList<>();
    SystemSpec reader =
        SystemSpec.builder("reader")
            .links()
            .once(context -> seen.add(context.hierarchy().parentOf(child)));
    try (Schedule schedule = Fixtures.eager(world, 1).add(reader).build()) {
      schedule.tick(1);
    }
    assertThat(seen).containsExactly(parent);
  }

  @Test
  void accessIsKnownWithoutAWorld() {
    assertThat(SystemAccess.of(UsesSystems.CONSULT))
        .isEqualTo(
            new SystemAccess(
                List.of(ComponentType.of(Spot.class), ComponentType.of(Speed.class)),
                List.of(ComponentType.of(Level.class)),
                List.of(Ledger.class),
                List.of(),
                List.of(),
                List.of(ComponentType.of(Ping.class)),
                false));
    assertThat(SystemAccess.of(UsesSystems.GROW).exclusive()).isTrue();
  }
}
