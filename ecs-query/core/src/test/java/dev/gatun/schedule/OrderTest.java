package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.Disabled;
import dev.gatun.error.ScheduleError;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.system.After;
import dev.gatun.system.Before;
import dev.gatun.system.InSet;
import dev.gatun.system.OnCallingThread;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OrderTest {
  @Archetype
  record Walker(Spot spot, Speed speed) {}

  @Archetype
  record Stone(Spot spot) {}

  @Archetype
  record Hiker(Walker walker, Level level) {}

  @Component(storage = Storage.SPARSE)
  record Marked(int times) {}

  static final class Annotated {
    final List<String> log = new ArrayList<>();

    @Once
    @After("early")
    void second() {
      log.add("second");
    }

    @Once
    @InSet("early")
    void first() {
      log.add("first");
    }

    @Once
    @Before("Annotated.first")
    @OnCallingThread
    void zeroth() {
      log.add("zeroth");
    }

    @Once
    @Phase(Phase.STARTUP)
    void start() {
      log.add("start");
    }
  }

  @AutoClose private final World world = World.create();
  private final List<String> log = new ArrayList<>();

  @Test
  void conflictingSystemsRunInTheOrderOfAddingUnlessToldOtherwise() {
    run(builder().add(system("a").after("c"), system("b"), system("c"), system("d").before("b")));

    assertThat(log)
        .containsSubsequence("c", "a")
        .containsSubsequence("d", "b")
        .containsSubsequence("a", "b");
  }

  @Test
  void anOrderingMovesNoOtherConflictingPair() {
    SystemSpec idle = SystemSpec.builder("idle").once(context -> {});
    run(builder().add(system("a").after("idle"), system("b"), idle));

    assertThat(log).containsExactly("a", "b");
  }

  @Test
  void annotationsPlaceSystems() {
    Annotated annotated = new Annotated();
    try (Schedule schedule = builder().add(AnnotatedSystems.all(annotated)).build()) {
      Fixtures.tick(schedule, 2);
    }
    assertThat(annotated.log)
        .containsExactly("start", "zeroth", "first", "second", "zeroth", "first", "second");
  }

  @Test
  void phasesRunInOrder() {
    run(
        builder()
            .phaseBefore(Phase.UPDATE, "think")
            .phaseAfter(Phase.FIXED, "collide")
            .add(
                Stream.of(
                        Phase.LAST,
                        Phase.POST_UPDATE,
                        Phase.UPDATE,
                        "think",
                        "collide",
                        Phase.FIXED,
                        Phase.FIRST,
                        Phase.STARTUP)
                    .map(phase -> system(phase).inPhase(phase))
                    .toArray(SystemSpec[]::new)));

    assertThat(log)
        .containsExactly(
            "startup", "first", "fixed", "collide", "think", "update", "post-update", "last");
  }

  @Test
  void aSetIsConfiguredDisabledAndRemovedAsOne() {
    try (Schedule schedule =
        builder()
            .configureSet("ai", member -> member.after("input"))
            .add(system("plan").inSet("ai"), system("input"), system("draw").after("ai"))
            .build()) {
      schedule.add(system("act").inSet("ai"));
      assertThat(tick(schedule)).containsExactly("input", "plan", "act", "draw");

      schedule.setEnabled("ai", false);
      assertThat(tick(schedule)).containsExactly("input", "draw");

      schedule.setEnabled("act", true);
      assertThat(tick(schedule)).containsExactly("input", "act", "draw");

      assertThat(schedule.remove("ai")).isEqualTo(2);
      schedule.add(system("late").inPhase(Phase.STARTUP));
      assertThat(tick(schedule)).containsExactly("late", "input", "draw");
    }
  }

  @Test
  void aStartUpSystemRunsOnceItIsEnabledAndAgainAfterARollback() {
    try (Schedule schedule =
            builder()
                .add(system("early").inPhase(Phase.STARTUP), system("held").inPhase(Phase.STARTUP))
                .build();
        Snapshot unstarted = Snapshot.of(schedule)) {
      schedule.setEnabled("held", false);
      assertThat(tick(schedule)).containsExactly("early");
      assertThat(tick(schedule)).isEmpty();

      schedule.setEnabled("held", true);
      assertThat(tick(schedule)).containsExactly("held");
      assertThat(tick(schedule)).isEmpty();

      unstarted.restore(schedule);
      assertThat(tick(schedule)).containsExactly("early", "held");
    }
  }

  @Test
  void aSystemThatIsAddedTwiceRunsTwice() {
    try (Schedule schedule =
        builder().chain(system("kick"), system("drift"), system("kick")).build()) {
      assertThat(tick(schedule)).containsExactly("kick", "drift", "kick");
      assertThat(schedule.systems())
          .extracting(SystemInfo::name)
          .containsExactly("kick", "drift", "kick#2");
      assertThat(schedule.ambiguities()).isEmpty();
    }
  }

  @Test
  void aCycleIsPrintedAndChangesNothing() {
    try (Schedule schedule = builder().add(system("a"), system("b").after("a")).build()) {
      assertFails(ScheduleError.ORDER_CYCLE, () -> schedule.add(system("c").after("b").before("a")))
          .hasMessageContaining("b -> c -> a -> b")
          .hasMessageContaining("c is declared before a");
      assertFails(ScheduleError.ORDER_CYCLE, () -> schedule.add(system("c").after("c")));
      assertFails(
              ScheduleError.ORDER_CYCLE,
              () -> schedule.add(system("c").inPhase(Phase.LAST).before("a")))
          .hasMessageContaining("\"last\" comes after \"update\"");

      assertThat(tick(schedule)).containsExactly("a", "b");
    }
  }

  @Test
  void unknownNamesAreRefused() {
    assertFails(
            ScheduleError.UNKNOWN_SYSTEM,
            () -> builder().add(system("move"), system("a").after("mvoe")).build())
        .hasMessageContaining("\"mvoe\"")
        .hasMessageContaining("[move, a]");
    assertFails(
        ScheduleError.UNKNOWN_SYSTEM, () -> builder().add(system("a").inPhase("Update")).build());
    assertFails(ScheduleError.UNKNOWN_SYSTEM, () -> builder().phaseAfter("nowhere", "new"));
    try (Schedule schedule = builder().build()) {
      assertFails(ScheduleError.UNKNOWN_SYSTEM, () -> schedule.setEnabled("a", false));
    }
  }

  @Test
  void commandsShowOnlyAfterABarrier() {
    QuerySpec levels = QuerySpec.builder().with(Level.class).build();
    SystemSpec spawn =
        SystemSpec.builder("spawn").once(context -> context.commands().spawn(Level.class));
    SystemSpec count =
        SystemSpec.builder("count")
            .query(levels)
            .writesResource(List.class)
            .once(context -> log.add("saw " + context.query(levels).count()));
    SystemSpec alone =
        SystemSpec.exclusive("alone", whole -> log.add("alone " + whole.entityCount()));
    run(
        builder()
            .add(spawn, count.after("spawn"), alone)
            .sync()
            .add(count, spawn, SystemSpec.sync().disabled(), count, count.inPhase(Phase.LAST)));

    assertThat(log).containsExactly("saw 0", "alone 0", "saw 1", "saw 1", "saw 2");
  }

  @Test
  void onlyTablesAndArchetypesProveQueriesDisjoint() {
    assertThat(conflict(spots().with(Asleep.class), spots().without(Asleep.class))).isFalse();
    assertThat(conflict(spots().with(Disabled.class), spots())).isFalse();
    assertThat(conflict(spots().over(Walker.class), spots().over(Stone.class, Hiker.class)))
        .isFalse();
    assertThat(conflict(spots().overNested(Walker.class), spots().over(Stone.class))).isFalse();
    assertThat(conflict(spots().over(Walker.class), spots().without(Speed.class))).isFalse();

    assertThat(conflict(spots().overNested(Walker.class), spots().over(Hiker.class))).isTrue();
    assertThat(conflict(spots().over(Stone.class), spots().with(Speed.class))).isTrue();
    assertThat(conflict(spots().optionalRead(Speed.class), spots().without(Speed.class))).isTrue();
    assertThat(conflict(spots().anyOf(Speed.class, Level.class), spots().without(Speed.class)))
        .isTrue();
    assertThat(conflict(spots().with(Marked.class), spots().without(Marked.class))).isTrue();
    assertThat(
            conflict(
                QuerySpec.builder().write(Marked.class).with(Asleep.class),
                QuerySpec.builder().read(Marked.class).without(Asleep.class)))
        .isTrue();
    assertThat(conflict(spots(), QuerySpec.builder().changed(Spot.class))).isTrue();
    assertThat(conflict(spots(), QuerySpec.builder().with(Spot.class))).isFalse();
  }

  private boolean conflict(QuerySpec.Builder first, QuerySpec.Builder second) {
    try (Schedule schedule =
        builder()
            .add(SystemSpec.builder("a").each(first.build(), (row, context) -> {}))
            .add(SystemSpec.builder("b").each(second.build(), (row, context) -> {}))
            .build()) {
      return !schedule.ambiguities().isEmpty();
    }
  }

  private static QuerySpec.Builder spots() {
    return QuerySpec.builder().write(Spot.class);
  }

  private ScheduleBuilder builder() {
    return Fixtures.eager(world, 4);
  }

  private SystemSpec system(String name) {
    return Fixtures.logging(name, log);
  }

  private List<String> tick(Schedule schedule) {
    log.clear();
    Fixtures.tick(schedule, 1);
    return log;
  }

  private void run(ScheduleBuilder builder) {
    try (Schedule schedule = builder.build()) {
      Fixtures.tick(schedule, 1);
    }
  }
}
