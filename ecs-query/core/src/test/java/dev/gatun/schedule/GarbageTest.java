package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.command.Commands;
import dev.gatun.component.EntityId;
import dev.gatun.event.Events;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.Previous;
import dev.gatun.system.Scratch;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GarbageTest {
  record Wind(float x) {}

  record Travelled(double x, float y) {}

  static final class Steady {
    private static final Parallel.Block NOTHING = (from, to) -> {};
    private static final Ping PING = new Ping(1);

    private Steady() {}

    @Each
    static void drift(
        SpotMut spot, Optional<Wind> wind, Time time, EntityRandom random, Commands commands) {
      spot.x(spot.x() + wind.orElseThrow().x() * time.delta() * random.nextFloat());
    }

    @Each
    static void copy(
        @EntityId long self, LevelMut level, @Previous LevelLookup before, Scratch scratch) {
      before.moveTo(self);
      scratch.reset();
      level.value(before.value() + scratch.allocate(8).byteSize());
    }

    @Each
    static void measure(SpotRef spot, Sum<Travelled> sum) {
      sum.add(spot.x(), spot.y());
    }

    @Once
    static void fan(Parallel parallel, Events.Writer<Ping> out, Events.Reader<Ping> in) {
      parallel.forEach(8, 1, NOTHING);
      while (in.next()) {}
      out.send(PING);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 100, 40", "3, 100, 40", "3, 50000, 1"})
  void aSteadyTickAllocatesUnderAKilobyte(int threads, int entities, int copies) {
    try (World world = World.create()) {
      world.setResource(new Wind(1));
      world.spawnMany(entities, List.of(Spot.class, Level.class));
      ScheduleBuilder builder = Fixtures.eager(world, threads).add(SteadySystems.MEASURE);
      for (int i = 0; i < copies; i++) {
        builder.add(SteadySystems.DRIFT, SteadySystems.COPY, SteadySystems.FAN);
      }
      try (Schedule schedule = builder.build()) {
        Fixtures.tick(schedule, 40);
        long[] ids =
            Thread.getAllStackTraces().keySet().stream()
                .filter(thread ->
                    thread.equals(Thread.currentThread())
                        || thread.getName().startsWith("gatun-worker"))
                .mapToLong(Thread::threadId)
                .toArray();
        ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] perTick = new long[21];
        for (int i = 0; i < perTick.length; i++) {
          long[] before = meter.getThreadAllocatedBytes(ids);
          schedule.tick(1);
          long[] after = meter.getThreadAllocatedBytes(ids);
          perTick[i] =
              IntStream.range(0, ids.length)
                  .mapToLong(id -> Math.max(0, after[id] - before[id]))
                  .sum();
        }
        Arrays.sort(perTick);

        assertThat(perTick[perTick.length / 2]).isBetween(1L, 1000L);
      }
    }
  }
}
