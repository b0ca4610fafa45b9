package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.ScheduleError;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FailedStepsTest {
  @Test
  void fixedStepsThatAFailedTickLeftRunOnceTimeGoesOn() {
    List<Long> steps = new ArrayList<>();
    SystemSpec stumble =
        SystemSpec.exclusive(
                "stumble",
                world -> {
                  steps.add(world.resource(Time.class).tick());
                  if (steps.size() == 2) {
                    throw new IllegalStateException("Once");
                  }
                })
            .inPhase(Phase.FIXED);
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).fixedStep(0.1).add(stumble).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(0.5));
      schedule.setPaused(true);
      schedule.tick(0.1);
      assertThat(steps).hasSize(2);
      assertThat(world.resource(Time.class).fraction()).isBetween(0f, 1f);

      schedule.setPaused(false);
      schedule.tick(0.1);
      assertThat(steps).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
      assertThat(schedule.droppedSteps()).isZero();
    }
  }
}
