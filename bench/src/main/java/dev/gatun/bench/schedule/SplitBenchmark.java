package dev.gatun.bench.schedule;

import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.PlainMotionSystems;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One tick of {@code orbit} on a million entities, with the same loop under three arrangements. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
public class SplitBenchmark {
  @Param("1000000")
  public int entities;

  /** With {@code plain-threads}, each of two threads has a world with half of the entities. */
  @Param({"one-thread", "plain-threads", "schedule"})
  public String arrangement;

  @Param("AUTO")
  public SimdMode simd;

  private final List<World> worlds = new ArrayList<>();
  private final List<Schedule> schedules = new ArrayList<>();
  private final Phaser meeting = new Phaser(2);
  private @Nullable Thread second;

  @Setup
  public void start() {
    switch (arrangement) {
      case "one-thread" -> addWorld(entities, 1);
      case "schedule" -> addWorld(entities, 2);
      case "plain-threads" -> {
        addWorld(entities / 2, 1);
        addWorld(entities / 2, 1);
        second = Thread.ofPlatform().daemon().start(this::tickSecondHalf);
      }
      default -> throw new IllegalArgumentException("No arrangement " + arrangement);
    }
  }

  @Benchmark
  public void orbit() {
    if (second == null) {
      schedules.getFirst().tick(Kernel.STEP);
    } else {
      meeting.arriveAndAwaitAdvance();
      schedules.getFirst().tick(Kernel.STEP);
      meeting.arriveAndAwaitAdvance();
    }
  }

  @TearDown
  public void stop() throws InterruptedException {
    meeting.forceTermination();
    if (second != null) {
      second.join();
    }
    schedules.forEach(Schedule::close);
    worlds.forEach(World::close);
  }

  private void tickSecondHalf() {
    while (meeting.arriveAndAwaitAdvance() >= 0) {
      schedules.getLast().tick(Kernel.STEP);
      meeting.arriveAndAwaitAdvance();
    }
  }

  private void addWorld(int count, int threads) {
    World world = World.create();
    worlds.add(world);
    var _ = Body.spawnAll(world, count);
    schedules.add(
        Schedule.builder(world).threads(threads).simd(simd).add(PlainMotionSystems.ORBIT).build());
    WarmUp.await(schedules.getLast());
  }
}
