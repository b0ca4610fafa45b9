package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TimeAndStateTest {
  enum Mode {
    MENU,
    PLAYING,
    OVER
  }

  record Score(int points) {}

  @AutoClose private final World world = World.create();
  private final List<Time> fixed = new ArrayList<>();
  private final List<String> log = new ArrayList<>();

  @Test
  void fixedStepsCarryTheirRemainder() {
    try (Schedule schedule = stepping().fixedStep(0.25).build()) {
      schedule.tick(0.125);
      assertThat(fixed).isEmpty();
      assertThat(world.resource(Time.class)).isEqualTo(new Time(1, 0.125, 0.125f, 0.125, 0.5f));

      schedule.tick(0.4375);
      assertThat(fixed)
          .containsExactly(new Time(1, 0.25, 0.25f, 0.25, 0), new Time(2, 0.5, 0.25f, 0.25, 0));
      assertThat(world.resource(Time.class)).isEqualTo(new Time(2, 0.5625, 0.4375f, 0.4375, 0.25f));
    }
  }

  @Test
  void roundingLosesNoStep() {
    try (Schedule schedule = stepping().fixedStep(0.1).build()) {
      for (int tick = 1; tick <= 1000; tick++) {
        schedule.tick(0.3);
        assertThat(fixed).hasSize(3 * tick);
      }
    }
  }

  @Test
  void catchingUpIsCappedAndSubstepsDivideAStep() {
    try (Schedule schedule = stepping().fixedStep(1).maxFixedSteps(2).substeps(4).build()) {
      schedule.tick(10.5);
      assertThat(fixed).hasSize(8).allMatch(time -> time.delta() == 0.25f);
      assertThat(schedule.droppedSteps()).isEqualTo(8);

      schedule.tick(0.5);
      assertThat(fixed).hasSize(12);

      schedule.tick(1e300);
      assertThat(fixed).hasSize(20);
      assertThat(schedule.droppedSteps()).isEqualTo(Long.MAX_VALUE);
    }
  }

  @Test
  void pauseAndScaleChangeTheStep() {
    try (Schedule schedule = stepping().fixedStep(0.5).add(system("frame")).build()) {
      schedule.setPaused(true);
      schedule.tick(1);
      assertThat(fixed).isEmpty();
      assertThat(log).containsExactly("frame");
      assertThat(world.resource(Time.class).delta()).isZero();

      schedule.setPaused(false);
      schedule.setTimeScale(2);
      schedule.tick(1);
      assertThat(fixed).hasSize(4);
      assertThat(world.resource(Time.class).elapsed()).isCloseTo(2, within(1e-12));
    }
  }

  @Test
  void impossibleSettingsAreRefused() {
    try (Schedule schedule = stepping().build()) {
      for (double bad : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
        assertFails(ScheduleError.BAD_SETTING, () -> schedule.tick(bad));
        assertFails(ScheduleError.BAD_SETTING, () -> schedule.setTimeScale(bad));
        assertFails(ScheduleError.BAD_SETTING, () -> stepping().fixedStep(bad));
      }
      assertFails(ScheduleError.BAD_SETTING, () -> stepping().threads(0));
      assertFails(ScheduleError.BAD_SETTING, () -> stepping().threads(1025));
      assertFails(ScheduleError.BAD_SETTING, () -> stepping().substeps(0));
      assertFails(ScheduleError.BAD_SETTING, () -> system("a").every(0));
      assertThat(world.findResource(Time.class)).isEmpty();
    }
  }

  @Test
  void timeAndStatesArePartOfTheHash() {
    try (Schedule schedule = stepping().build()) {
      Set<Long> hashes = new HashSet<>(Set.of(world.stateHash()));
      schedule.tick(1);
      hashes.add(world.stateHash());
      for (Mode mode : Mode.values()) {
        world.setResource(mode);
        hashes.add(world.stateHash());
      }
      assertThat(hashes).hasSize(5);
    }
  }

  @Test
  void aStateChangesAtTheStartOfTheNextTick() {
    world.setResource(Mode.MENU);
    SystemSpec start =
        SystemSpec.builder("start")
            .writesResource(Mode.class)
            .once(context -> context.setResource(Mode.class, Mode.PLAYING));
    try (Schedule schedule =
        Fixtures.eager(world, 2)
            .add(start.inState(Mode.MENU))
            .add(
                system("open menu").onEnter(Mode.MENU),
                system("load level").onEnter(Mode.PLAYING),
                system("close menu").onExit(Mode.MENU))
            .add(
                system("play").inState(Mode.PLAYING),
                system("music").inState(Mode.MENU).inState(Mode.OVER))
            .build()) {
      Fixtures.tick(schedule, 3);
      world.setResource(Mode.OVER);
      Fixtures.tick(schedule, 1);
    }
    assertThat(log)
        .containsExactly("open menu", "music", "close menu", "load level", "play", "play", "music");
  }

  @Test
  void aMissingStateNamesItsSystem() {
    try (Schedule schedule =
        Fixtures.eager(world, 1).add(system("play").inState(Mode.PLAYING)).build()) {
      assertFails(WorldError.MISSING_RESOURCE, () -> schedule.tick(1))
          .hasMessageContaining("system play")
          .hasMessageContaining("Mode");
    }
  }

  @Test
  void aConditionSeesWhatEarlierSystemsWrote() {
    SystemSpec score =
        SystemSpec.builder("score")
            .writesResource(Score.class)
            .once(context ->
                context.setResource(Score.class, new Score((int) context.time().tick())));
    try (Schedule schedule =
        Fixtures.eager(world, 4)
            .add(
                score.every(2),
                system("four").runIf(Score.class, now -> now.points() == 4),
                system("never").runIf(() -> false))
            .build()) {
      Fixtures.tick(schedule, 3);
      assertThat(log).isEmpty();
      Fixtures.tick(schedule, 1);
      assertThat(log).containsExactly("four");
      Fixtures.tick(schedule, 4);
      assertThat(log).containsExactly("four", "four");
    }
  }

  private ScheduleBuilder stepping() {
    return Fixtures.eager(world, 1)
        .add(
            SystemSpec.builder("step")
                .once(context -> fixed.add(context.time()))
                .inPhase(Phase.FIXED));
  }

  private SystemSpec system(String name) {
    return Fixtures.logging(name, log);
  }
}
