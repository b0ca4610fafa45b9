package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.error.GatunException;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GrowingScheduleTest {
  @AutoClose private final World world = World.create();

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  private static SystemSpec idle(String name) {
    return SystemSpec.builder(name).once(_ -> {});
  }

  private ScheduleBuilder builder() {
    ScheduleBuilder builder = Schedule.builder(world);
    IntStream.range(0, 4).forEach(set -> builder.configureSet("set" + set, system -> system));
    return builder;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void addingOneByOneAcceptsAndPlansWhatBuildingDoes(int seed) {
    var random = new SplittableRandom(seed);
    List<SystemSpec> accepted = new ArrayList<>();
    try (Schedule grown = builder().build()) {
      for (int i = 0; i < 25; i++) {
        SystemSpec system = idle("system" + i).inSet("set" + random.nextInt(4));
        system = random.nextInt(6) == 0 ? system.inPhase(Phase.LAST) : system;
        for (int n = random.nextInt(3); n > 0; n--) {
          String label =
              accepted.isEmpty() || random.nextBoolean()
                  ? "set" + random.nextInt(4)
                  : accepted.get(random.nextInt(accepted.size())).name();
          system = random.nextBoolean() ? system.before(label) : system.after(label);
        }
        SystemSpec next = system;
        String before = grown.explain();
        String planned;
        try (Schedule built =
            builder().add(accepted.toArray(SystemSpec[]::new)).add(next).build()) {
          planned = built.explain();
        } catch (GatunException refusal) {
          assertFails(refusal.code(), () -> grown.add(next));
          assertThat(grown.explain()).isEqualTo(before);
          continue;
        }
        grown.add(next);
        accepted.add(next);
        assertThat(grown.explain()).isEqualTo(planned);
      }
    }
  }

  @Test
  void aNumberThatWasFreedIsGivenAgain() {
    try (Schedule schedule = builder().add(idle("a"), idle("a"), idle("a")).build()) {
      schedule.remove("a#2");
      schedule.add(idle("a"), idle("a"));
      assertThat(schedule.systems().stream().map(SystemInfo::name))
          .containsExactly("a", "a#3", "a#2", "a#4");
    }
  }

  @Test
  void addingAndRemovingAllocateInProportionToTheSystems() {
    assertThat(bytesToAddAndRemove(2_000)).isLessThan(15 * bytesToAddAndRemove(200));
  }

  private long bytesToAddAndRemove(int count) {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadAllocatedBytes();
    try (Schedule schedule = builder().add(idle("step")).build()) {
      for (int i = 1; i < count; i++) {
        schedule.add(idle("step").after(i == 1 ? "step" : "step#" + i));
      }
      for (int i = 2; i <= count; i++) {
        assertThat(schedule.remove("step#" + i)).isOne();
      }
    }
    return threads.getCurrentThreadAllocatedBytes() - start;
  }
}
