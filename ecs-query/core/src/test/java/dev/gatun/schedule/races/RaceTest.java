package dev.gatun.schedule.races;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.EntityId;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.SystemAccess;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.schedule.races.Things.Cargo;
import dev.gatun.schedule.races.Things.Hammer;
import dev.gatun.schedule.races.Things.Ledger;
import dev.gatun.schedule.races.Things.Load;
import dev.gatun.schedule.races.Things.Point;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.At;
import dev.gatun.system.DisjointWrites;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.system.SystemContext;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A race that the bytecode shows does not happen. */
class RaceTest {
  private static final QuerySpec LOADS = QuerySpec.builder().read(Load.class).build();

  @Component
  record Rope(@EntityId long end) {}

  static final class Crew {
    static int hauled;
    static int seen;
    static final Point ANCHOR = new Point();

    private Crew() {}

    @Each
    static void haul(LoadRef load) {
      hauled += load.value();
    }

    @Each
    static void tally(LoadRef load, Ledger ledger) {
      ledger.counts()[0] += load.value();
    }

    @Each
    static void pull(RopeRef rope, @At("end") LoadRef load) {
      hauled += load.value();
    }

    @Each
    @DisjointWrites
    static void file(LoadRef load, Ledger ledger) {
      ledger.counts()[load.value()]++;
    }

    @Once
    static void look() {
      seen = hauled;
    }

    @Once
    static void audit(Ledger ledger) {}

    @Once
    static void drift() {
      ANCHOR.x++;
    }

    @Once
    static void steer(Point point) {}
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Scales(int[] weights) {
    @Each
    void weigh(LoadRef load) {
      weights[0] += load.value();
    }

    @Each
    void trim(RopeMut rope) {
      rope.end(weights[0]);
    }
  }

  static final class Unready {
    static final int[] COUNTS = {Integer.parseInt("not yet")};

    private Unready() {}
  }

  static final class Latecomer {
    private Latecomer() {}

    @Once
    static void count() {
      Unready.COUNTS[0]++;
    }
  }

  @AutoClose private final World world = World.create();

  static Stream<SystemDescriptor> racy() {
    return RacySystems.ALL.stream();
  }

  static Stream<SystemDescriptor> harmless() {
    return HarmlessSystems.ALL.stream();
  }

  @ParameterizedTest
  @MethodSource("racy")
  void aWriterIsNotSplitAndIsOrderedAgainstAnother(SystemDescriptor system) {
    String thing = system.method().getAnnotation(Racy.Writes.class).value();
    assertThat(explain(SystemSpec.of(system), SystemSpec.of(system)))
        .containsPattern(
            "not split, because it writes " + thing + " \\((Racy|Things|Survey).java:\\d+\\)")
        .contains("after " + system + ": ");
  }

  @ParameterizedTest
  @MethodSource("harmless")
  void aSystemThatWritesNothingSharedIsSplit(SystemDescriptor system) {
    assertThat(explain(SystemSpec.of(system))).contains("may be split");
  }

  @ParameterizedTest
  @EnumSource
  void noUpdateIsLost(SimdMode mode) {
    world.spawnMany(50_000, List.of(new Load(1)));
    Ledger ledger = ledger(1);
    Crew.hauled = 0;
    try (Schedule schedule =
        builder().simd(mode).add(CrewSystems.HAUL, CrewSystems.TALLY, CrewSystems.LOOK).build()) {
      schedule.tick(1);
      assertThat(schedule.systems()).noneMatch(system -> system.splittable());
    }
    assertThat(Crew.seen).isEqualTo(50_000);
    assertThat(ledger.counts()).containsExactly(50_000);
  }

  @Test
  void readersAreOrderedAgainstWritersAndNotAgainstEachOther() {
    assertThat(
            explain(
                SystemSpec.of(CrewSystems.PULL),
                SystemSpec.of(CrewSystems.AUDIT),
                SystemSpec.of(CrewSystems.AUDIT),
                SystemSpec.of(CrewSystems.TALLY),
                SystemSpec.of(CrewSystems.LOOK)))
        .contains("Crew.pull: each edge; not split, because it writes the static field Crew.hauled")
        .contains("Crew.pull writes the static field Crew.hauled, which Crew.look reads")
        .contains("Crew.tally writes the resource Ledger, which Crew.audit reads")
        .contains("Crew.tally writes the resource Ledger, which Crew.audit#2 reads")
        .contains("Crew.audit#2: once\n  Crew.tally");
  }

  @Test
  void anObjectInAStaticFieldMayBeAResourceToo() {
    assertThat(explain(SystemSpec.of(CrewSystems.DRIFT), SystemSpec.of(CrewSystems.STEER)))
        .contains("after Crew.drift: both write the resource Point");
  }

  @Test
  void theMethodsOfARecordConflictOnlyOverOneObject() {
    try (Schedule schedule =
        builder()
            .add(ScalesSystems.all(new Scales(new int[1])))
            .add(ScalesSystems.all(new Scales(new int[1])))
            .build()) {
      assertThat(schedule.explain())
          .contains(
              "Scales.weigh: each entity; not split, because it writes the state of one Scales")
          .contains("Scales.trim: each entity; may be split")
          .contains("Scales.weigh writes the state of one Scales, which Scales.trim reads")
          .doesNotContain("both write the state");
    }
  }

  @Test
  void disjointWritesAreSplitAndStillOrdered() {
    IntStream.range(0, 20_000).forEach(index -> world.spawn(new Load(index)));
    Ledger ledger = ledger(20_000);
    try (Schedule schedule = builder().add(CrewSystems.FILE, CrewSystems.AUDIT).build()) {
      schedule.tick(1);
      assertThat(schedule.explain())
          .contains("Crew.file: each entity; may be split")
          .contains("Crew.file writes the resource Ledger, which Crew.audit reads");
    }
    assertThat(ledger.counts()).containsOnly(1);
    assertThat(explain(SystemSpec.of(CrewSystems.TALLY).disjointWrites())).contains("may be split");
    assertThat(explain(SystemSpec.of(CrewSystems.FILE).unsplit())).contains("not split");
  }

  @Test
  void eachLambdaAnswersForItsOwnCode() {
    SystemSpec.Visitor<Row> stored = (_, _) -> Crew.seen++;
    assertThat(
            explain(
                stateless("idle", (_, _) -> {}),
                stateless("inline", (_, _) -> Crew.hauled++),
                stateless("stored", stored),
                stateless("named", RaceTest::raise),
                orIdle((_, _) -> Crew.seen++),
                stateless(
                    "anonymous",
                    new SystemSpec.Visitor<>() {
                      @Override
                      public void visit(Row row, SystemContext context) {
                        Crew.ANCHOR.x++;
                      }
                    }),
                SystemSpec.builder("guarded").once(_ -> {}).runIf(() -> Crew.hauled > 0)))
        .contains("idle: each entity; may be split")
        .contains("inline: each entity; not split, because it writes the static field Crew.hauled")
        .contains("stored: each entity; not split, because it writes the static field Crew.seen")
        .contains("orIdle: each entity; not split, because it writes the static field Crew.seen")
        .contains("named: each entity; not split, because it writes the resource Ledger")
        .contains("anonymous: each entity; not split, because it writes the static field Crew.AN")
        .contains("inline writes the static field Crew.hauled, which guarded reads");
  }

  @Test
  void lambdasConflictOverTheObjectsThatBothCaptured() {
    Point one = new Point();
    Point other = new Point();
    assertThat(explain(moving("a", one), moving("b", other), moving("c", one).disjointWrites()))
        .contains("a: each entity; not split, because it writes the state of one Point")
        .contains("c: each entity; may be split\n    after a: both write the state of one Point")
        .doesNotContain("after b");
  }

  @Test
  void accessListsWhatTheBytecodeWrites() {
    assertThat(SystemAccess.of(CrewSystems.TALLY).resourcesWritten()).containsExactly(Ledger.class);
    assertThat(SystemAccess.of(CrewSystems.TALLY).resourcesRead()).isEmpty();
    assertThat(SystemAccess.of(RacySystems.WRITES_THROUGH_A_REF).writes())
        .containsExactly(ComponentType.of(Cargo.class));
  }

  @Test
  void findingAWriteInitializesNoClass() {
    try (Schedule schedule =
        builder().add(LatecomerSystems.COUNT, LatecomerSystems.COUNT).build()) {
      assertThat(schedule.explain()).contains("both write the static field Unready.COUNTS");
      // A second attempt to initialize it would be a NoClassDefFoundError.
      assertThat(catchThrowable(() -> schedule.tick(1)))
          .hasCauseInstanceOf(ExceptionInInitializerError.class);
    }
  }

  private static void raise(Row row, SystemContext context) {
    context.resource(Ledger.class).raise(0);
  }

  private static SystemSpec moving(String name, Point point) {
    return stateless(name, (_, _) -> point.x++);
  }

  private static SystemSpec orIdle(SystemSpec.@Nullable Visitor<Row> visitor) {
    if (visitor == null) {
      visitor = (_, _) -> {};
    }
    return stateless("orIdle", visitor);
  }

  private static SystemSpec stateless(String name, SystemSpec.Visitor<Row> visitor) {
    return SystemSpec.builder(name).stateless().readsResource(Ledger.class).each(LOADS, visitor);
  }

  private Ledger ledger(int counts) {
    Ledger ledger = new Ledger(new int[counts], List.of(), Map.of(), new Hammer());
    world.setResource(ledger);
    return ledger;
  }

  private ScheduleBuilder builder() {
    return Schedule.builder(world).threads(4).inlineBelow(Duration.ZERO).simd(SimdMode.OFF);
  }

  private String explain(SystemSpec... systems) {
    try (Schedule schedule = builder().add(systems).build()) {
      return schedule.explain();
    }
  }
}
