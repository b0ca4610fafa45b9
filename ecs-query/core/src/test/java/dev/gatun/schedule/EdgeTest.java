package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.SimdError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.Added;
import dev.gatun.query.Changed;
import dev.gatun.query.EntityRef;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Removed;
import dev.gatun.query.Row;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Max;
import dev.gatun.system.Previous;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What edges do beyond their order, which {@link EdgeModelTest} checks. */
class EdgeTest {
  @Component
  record Pipe(@EntityId long from, @EntityId long to, int flow) {}

  @Component(tracked = true)
  record Tank(int level) {}

  @Component
  record Heat(int degrees) {}

  @Component(storage = Storage.SPARSE)
  record Open() {}

  @Component(storage = Storage.SPARSE)
  record Hose(int flow, @EntityId long to) {}

  @Archetype
  record Main(Pipe pipe) {}

  record Widest(long entity, double flow) {}

  @Each
  static void pump(PipeRef pipe, @At("from") TankMut from, @At("to") TankMut to) {
    if (pipe.flow() < 0) {
      throw new IllegalStateException("burst");
    }
    from.level(from.level() - pipe.flow());
    if (pipe.flow() > 0) {
      to.level(to.level() + pipe.flow());
    }
  }

  @Each
  @With(Open.class)
  static void pumpOpen(MainRef main, @At("from") TankMut from, @At("to") TankMut to) {
    pump(main.pipe(), from, to);
  }

  @Each
  @Added(Pipe.class)
  static void prime(PipeRef pipe, @At("to") TankMut to) {
    to.level(to.level() + pipe.flow());
  }

  @Each
  @Removed(Open.class)
  static void flush(PipeRef pipe, @At("to") TankMut to) {
    to.level(to.level() + 10 * pipe.flow());
  }

  @Each
  static void spray(HoseRef hose, @At("to") TankMut to) {
    to.level(to.level() + hose.flow());
  }

  @Each
  static void gauge(PipeMut pipe, @At("from") TankRef from) {
    pipe.flow(pipe.flow() + from.level());
  }

  @Each
  static void turn(PipeMut pipe, @At("to") TankMut to) {
    long old = pipe.to();
    pipe.to(pipe.from());
    pipe.from(old);
    to.level(to.level() + 1);
  }

  @Each
  static void warm(PipeRef pipe, @At("to") HeatMut to) {
    to.degrees(to.degrees() + 1);
  }

  @Each
  @Changed(Heat.class)
  static void notice(HeatRef heat, TankMut tank) {
    tank.level(tank.level() + 1);
  }

  @Each
  @Without(Pipe.class)
  static void drain(TankMut tank) {
    tank.level(0);
  }

  @Each
  static void peek(PipeRef pipe, @At("to") TankMut to, TankLookup tanks) {
    tanks.moveTo(pipe.from());
    to.level(to.level() + tanks.level());
  }

  @Each(simd = Each.Simd.REQUIRED)
  static void peekOnLanes(PipeRef pipe, @At("to") TankMut to, TankLookup tanks) {
    to.level(1);
  }

  @Each
  static void recall(PipeRef pipe, @At("to") TankMut to, @Previous TankLookup before) {
    before.moveTo(pipe.from());
    to.level(to.level() + before.level());
  }

  @Each
  static void draw(
      PipeMut pipe, EntityRef self, @At("to") TankMut to, EntityRandom random, Max<Widest> widest) {
    pipe.flow(random.nextInt(1000) + Entities.index(self.id()));
    widest.offer(pipe.flow());
  }

  @Each
  static void drawAlone(PipeMut pipe, EntityRef self, EntityRandom random, Max<Widest> widest) {
    pipe.flow(random.nextInt(1000) + Entities.index(self.id()));
    widest.offer(pipe.flow());
  }

  @AutoClose private final World world = World.create();

  @Test
  void aDeadEndIsSkippedAndCounted() {
    long[] tanks = tanks(4);
    chain(tanks);
    world.spawn(new Pipe(tanks[0], Entities.NONE, 1));
    world.spawn(new Pipe(tanks[1], tanks[1], 0));
    world.despawn(tanks[3]);
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP)) {
      schedule.tick(1);

      assertThat(levels(tanks[0], tanks[1], tanks[2])).containsExactly(-1, 0, 1);
      assertThat(schedule.edgeCounts("EdgeTest.pump")).isEqualTo(new EdgeCounts(2, 2, 1, 2));
      assertThat(schedule.explain())
          .contains(
              "each edge (2 in 2 groups, 1 one by one, 2 skipped for a dead end); may be split");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theChangesOfASkippedEdgeWaitUntilItRuns(boolean removed) {
    long[] tanks = tanks(2);
    long whole = world.spawn(new Pipe(tanks[0], tanks[0], 1), new Open());
    long loose = world.spawn(new Pipe(tanks[0], Entities.NONE, 2), new Open());
    int unit = removed ? 10 : 1;
    try (Schedule schedule = schedule(2, removed ? EdgeTestSystems.FLUSH : EdgeTestSystems.PRIME)) {
      world.remove(whole, Open.class);
      world.remove(loose, Open.class);
      schedule.tick(1);
      schedule.tick(1);
      assertThat(levels(tanks)).containsExactly(unit, 0);

      world.set(loose, new Pipe(tanks[0], tanks[1], 2));
      schedule.tick(1);
      schedule.tick(1);
      assertThat(levels(tanks)).containsExactly(unit, 2 * unit);
    }
  }

  @Test
  void anEndThatIsSpawnedLaterIsFound() {
    long tank = world.spawn(new Tank(0));
    long coming = Entities.of(Entities.index(tank) + 2, 1);
    world.spawn(new Pipe(tank, coming, 1));
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP)) {
      schedule.tick(1);
      assertThat(world.spawn(new Tank(0), new Heat(0))).isEqualTo(coming);
      schedule.tick(1);

      assertThat(levels(tank, coming)).containsExactly(-1, 1);
    }
  }

  @Test
  void anEndWithoutTheComponentFailsBeforeAnyEdgeRuns() {
    long[] tanks = tanks(3);
    long[] pipes = chain(tanks);
    try (Schedule schedule = schedule(2, EdgeTestSystems.PUMP)) {
      schedule.tick(1);
      world.remove(tanks[2], Tank.class);
      for (int attempt = 0; attempt < 2; attempt++) {
        assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
            .cause()
            .hasMessageContaining(
                "Pipe.to of entity %s is entity %s, which has no Tank",
                Entities.format(pipes[1]), Entities.format(tanks[2]))
            .extracting(cause -> ((GatunException) cause).code())
            .isEqualTo(WorldError.MISSING_COMPONENT);
      }
      world.add(tanks[2], new Tank(10));
      schedule.tick(1);

      assertThat(levels(tanks)).containsExactly(-2, 0, 11);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void whatRanBeforeAFailureStays(int threads) {
    long[] tanks = tanks(3001);
    long[] pipes = chain(tanks);
    world.set(pipes[1], new Pipe(tanks[1], tanks[2], -1));
    try (Schedule schedule = schedule(threads, EdgeTestSystems.PUMP)) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1)).hasRootCauseMessage("burst");
      assertThat(levels(tanks[0], tanks[1], tanks[2])).containsExactly(-1, 1, -1);
      world.set(pipes[1], new Pipe(tanks[1], tanks[2], 1));
      schedule.tick(1);

      assertThat(levels(tanks[0], tanks[1], tanks[2])).containsExactly(-2, 1, -1);
      assertThat(IntStream.of(levels(tanks)).sum()).isZero();
    }
  }

  @Test
  void aHubRunsItsFirstEdgesInGroupsAndTheRestInTurn() {
    int spokes = 1_000_000;
    long hub = world.spawn(new Tank(0));
    LongStream.of(tanks(spokes)).forEach(tank -> world.spawn(new Pipe(hub, tank, 1)));
    try (Schedule schedule = schedule(2, EdgeTestSystems.PUMP, EdgeTestSystems.GAUGE)) {
      schedule.tick(1);

      assertThat(levels(hub)).containsExactly(-spokes);
      assertThat(schedule.edgeCounts(EdgeTestSystems.PUMP))
          .isEqualTo(new EdgeCounts(128, 128, spokes - 128, 0));
      assertThat(schedule.edgeCounts(EdgeTestSystems.GAUGE))
          .isEqualTo(new EdgeCounts(1, spokes, 0, 0));
    }
  }

  @Test
  void onlyTheSettersThatRunCountAsChanges() {
    long[] tanks = tanks(40);
    for (int i = 0; i < 20; i += 2) {
      world.spawn(new Pipe(tanks[i], tanks[i + 1], 0));
    }
    Query<Row> changed = world.query(QuerySpec.builder().changed(Tank.class).build());
    changed.forEach(row -> {});
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP)) {
      schedule.tick(1);
    }
    List<Long> seen = new ArrayList<>();
    changed.forEach(row -> seen.add(row.entity()));

    assertThat(seen).isEqualTo(IntStream.range(0, 10).mapToObj(i -> tanks[2 * i]).toList());
  }

  @Test
  void theChunksOfWrittenEndsCountAsChanged() {
    long reached = world.spawn(new Tank(0), new Heat(0));
    long apart = world.spawn(new Tank(0), new Heat(0), new Fixtures.Asleep());
    world.spawn(new Pipe(apart, reached, 0));
    try (Schedule schedule = schedule(1, EdgeTestSystems.WARM, EdgeTestSystems.NOTICE)) {
      Fixtures.tick(schedule, 3);
    }

    assertThat(levels(reached, apart)).containsExactly(3, 1);
  }

  @Test
  void filtersChooseTheEdgesOfEachRun() {
    long[] tanks = tanks(3);
    long first = Mains.in(world).spawn(new Main(new Pipe(tanks[0], tanks[1], 1)));
    long second = Mains.in(world).spawn(new Main(new Pipe(tanks[1], tanks[2], 10)));
    world.add(first, new Open());
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP_OPEN)) {
      schedule.tick(1);
      world.remove(first, Open.class);
      world.add(second, new Open());
      schedule.tick(1);
      assertThat(schedule.edgeCounts(EdgeTestSystems.PUMP_OPEN).skipped()).isZero();
      world.disable(second);
      schedule.tick(1);
    }

    assertThat(levels(tanks)).containsExactly(-1, -9, 10);
  }

  @Test
  void aSparseComponentMayNameTheEnd() {
    long[] tanks = tanks(3);
    world.add(tanks[2], new Hose(5, tanks[0]));
    world.add(tanks[0], new Hose(7, tanks[1]));
    try (Schedule schedule = schedule(1, EdgeTestSystems.SPRAY)) {
      schedule.tick(1);
      world.set(tanks[0], new Hose(7, tanks[2]));
      schedule.tick(1);
      assertThat(schedule.explain()).contains("scalar, because it uses the sparse component Hose");
    }

    assertThat(levels(tanks)).containsExactly(10, 7, 7);
  }

  @Test
  void aNewEndCountsFromTheNextRun() {
    long[] tanks = tanks(2);
    chain(tanks);
    try (Schedule schedule = schedule(1, EdgeTestSystems.TURN)) {
      Fixtures.tick(schedule, 5);
    }

    assertThat(levels(tanks)).containsExactly(2, 3);
  }

  @Test
  void aSystemThatWritesItsEdgesSeesTheWritesOfOthers() {
    long[] tanks = {world.spawn(new Tank(1)), world.spawn(new Tank(100))};
    long pipe = world.spawn(new Pipe(tanks[0], tanks[1], 0));
    try (Schedule schedule = schedule(1, EdgeTestSystems.GAUGE)) {
      Fixtures.tick(schedule, 4);
      world.set(pipe, new Pipe(tanks[1], tanks[0], 1000));
      schedule.tick(1);
    }

    assertThat(world.get(pipe, Pipe.class).flow()).isEqualTo(1100);
  }

  @Test
  void aLookupSeesEarlierEdgesAndAPreviousOneDoesNot() {
    long[] tanks = tanks(4);
    chain(tanks);
    world.set(tanks[0], new Tank(1));
    try (Schedule schedule = schedule(2, EdgeTestSystems.PEEK, EdgeTestSystems.RECALL)) {
      schedule.tick(1);

      assertThat(levels(tanks)).containsExactly(1, 2, 2, 2);
      assertThat(schedule.systems())
          .extracting(SystemInfo::splittable)
          .containsExactly(false, true);
      assertThat(schedule.explain()).contains("it also reaches Tank through a lookup");
    }
    assertFails(SimdError.NOT_VECTORIZABLE, () -> schedule(1, EdgeTestSystems.PEEK_ON_LANES));
  }

  @Test
  void theCurrentEntityIsTheEdge() {
    List<Object> results = new ArrayList<>();
    for (var system : List.of(EdgeTestSystems.DRAW, EdgeTestSystems.DRAW_ALONE)) {
      try (World other = World.create();
          Schedule schedule =
              Fixtures.eager(other, 2).add(SystemSpec.of(system).named("draw")).build()) {
        long hub = other.spawn(new Tank(0));
        long[] pipes = new long[1000];
        for (int i = 0; i < pipes.length; i++) {
          pipes[i] = other.spawn(new Pipe(hub, i % 2 == 0 ? hub : other.spawn(new Tank(0)), 0));
        }
        Fixtures.tick(schedule, 2);
        results.add(other.resource(Widest.class));
        results.add(LongStream.of(pipes).mapToObj(pipe -> other.get(pipe, Pipe.class)).toList());
      }
    }

    assertThat(results.subList(0, 2)).isEqualTo(results.subList(2, 4));
  }

  @Test
  void endsConflictWithEveryQueryOfTheirComponent() {
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP, EdgeTestSystems.DRAIN)) {
      assertThat(schedule.explain()).contains("after EdgeTest.pump: both write Tank");
      assertFails(ScheduleError.BAD_SETTING, () -> schedule.edgeCounts(EdgeTestSystems.DRAIN));
    }
  }

  @Test
  void gatheredColumnsCountAgainstTheBudget() {
    long[] tanks = tanks(20_000);
    chain(tanks);
    long before = world.memory().bytesHeld();
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP)) {
      schedule.tick(1);
      assertThat(world.memory().bytesHeld()).isGreaterThan(before + 4L * tanks.length);
    }
    assertThat(world.memory().bytesHeld()).isEqualTo(before);

    try (World tight = World.builder().memoryBudget(before).build();
        Schedule schedule = Schedule.builder(tight).add(EdgeTestSystems.PUMP).build()) {
      LongStream.of(tanks).forEach(_ -> tight.spawn(new Tank(0)));
      IntStream.range(1, tanks.length)
          .forEach(i -> tight.spawn(new Pipe(tanks[i - 1], tanks[i], 1)));
      assertFails(
          MemoryError.BUDGET_EXCEEDED,
          () -> IntStream.range(0, 1_000_000).forEach(_ -> tight.spawn(new Heat(0))));
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .cause()
          .extracting(cause -> ((GatunException) cause).code())
          .isEqualTo(MemoryError.BUDGET_EXCEEDED);
      assertThat(tight.get(tanks[0], Tank.class).level()).isZero();
    }
  }

  @Test
  void groupingAnewAllocatesNothingForEachEdge() {
    long[] tanks = tanks(10_000);
    long[] pipes = chain(tanks);
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    try (Schedule schedule = schedule(1, EdgeTestSystems.PUMP)) {
      for (int i = 0; i < 10; i++) {
        world.set(pipes[0], new Pipe(tanks[0], tanks[i], 1));
        long before = meter.getCurrentThreadAllocatedBytes();
        schedule.tick(1);
        least = Math.min(least, meter.getCurrentThreadAllocatedBytes() - before);
      }
    }

    assertThat(least).isBetween(1L, 1000L);
  }

  private Schedule schedule(int threads, SystemDescriptor... systems) {
    return Fixtures.eager(world, threads).add(systems).build();
  }

  private long[] tanks(int count) {
    return LongStream.range(0, count).map(_ -> world.spawn(new Tank(0))).toArray();
  }

  private long[] chain(long[] tanks) {
    return IntStream.range(1, tanks.length)
        .mapToLong(i -> world.spawn(new Pipe(tanks[i - 1], tanks[i], 1)))
        .toArray();
  }

  private int[] levels(long... tanks) {
    return LongStream.of(tanks).mapToInt(tank -> world.get(tank, Tank.class).level()).toArray();
  }
}
