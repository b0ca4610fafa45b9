package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The components and helpers that the schedule's tests share. */
final class Fixtures {
  @Component
  record Spot(float x, float y) {}

  @Component
  record Speed(float x, float y) {}

  @Component
  record Level(long value) {}

  @Component
  record Link(@EntityId long other) {}

  @Component
  record Asleep() {}

  @Event
  record Ping(long value) {}

  private Fixtures() {}

  /** Returns a builder that shares all the work that it may, however small. */
  static ScheduleBuilder eager(World world, int threads) {
    return Schedule.builder(world).threads(threads).inlineBelow(Duration.ZERO).simd(SimdMode.OFF);
  }

  static SystemSpec logging(String name, List<String> log) {
    return SystemSpec.builder(name).writesResource(List.class).once(context -> log.add(name));
  }

  static void tick(Schedule schedule, int ticks) {
    for (int i = 0; i < ticks; i++) {
      schedule.tick(1 / 60.0);
    }
  }

  static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            GatunException.class, e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
  }
}
