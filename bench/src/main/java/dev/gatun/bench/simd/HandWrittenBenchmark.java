package dev.gatun.bench.simd;

import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.PlainMotionSystems;
import dev.gatun.bench.motion.VectorMotionSystems;
import dev.gatun.system.SimdMode;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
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

/** Plain systems against the loops that an expert would write in their place. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
public class HandWrittenBenchmark {
  /** A world with one system. */
  @State(Scope.Thread)
  public static class Scheduled {
    @Param({"10000", "1000000"})
    public int entities;

    @Param({
      "move",
      "move-by-hand",
      "move-scalar",
      "move-segments",
      "orbit",
      "orbit-joml",
      "orbit-by-hand"
    })
    public String system;

    /** For the plain systems that are not named scalar. */
    @Param("AUTO")
    public SimdMode simd;

    OneSystemWorld world;

    @Setup
    public void start() {
      var descriptor =
          switch (system) {
            case "move", "move-scalar" -> PlainMotionSystems.MOVE;
            case "move-by-hand" -> VectorMotionSystems.MOVE;
            case "move-segments" -> WorkloadsSystems.MOVE_SEGMENTS;
            case "orbit" -> PlainMotionSystems.ORBIT;
            case "orbit-joml" -> WorkloadsSystems.ORBIT_JOML;
            case "orbit-by-hand" -> VectorMotionSystems.ORBIT;
            default -> throw new IllegalArgumentException("No system " + system);
          };
      boolean compiled = system.matches("move|orbit|orbit-joml");
      world = new OneSystemWorld(descriptor, compiled ? simd : SimdMode.OFF, entities);
    }

    @TearDown
    public void stop() {
      world.close();
    }
  }

  /** Six columns in one segment, with no ECS around them. */
  @State(Scope.Thread)
  public static class Bare {
    @Param({"10000", "1000000"})
    public int entities;

    Arena arena;
    MemorySegment memory;
    long pitch;

    @Setup
    @SuppressWarnings("MustBeClosedChecker") // stop closes it.
    public void start() {
      arena = Arena.ofShared();
      pitch = (long) entities * Float.BYTES + 64;
      memory = arena.allocate(6 * pitch, 64).fill((byte) 0x3f);
    }

    @TearDown
    public void stop() {
      arena.close();
    }
  }

  @Benchmark
  public void tick(Scheduled state) {
    state.world.tick();
  }

  @Benchmark
  public void moveOverBareSegments(Bare state) {
    MemorySegment memory = state.memory;
    long pitch = state.pitch;
    int rows = state.entities;
    for (int row = 0; row < rows; row++) {
      long at = (long) row * Float.BYTES;
      Workloads.advance(memory, at, memory, 3 * pitch + at, Kernel.STEP);
      Workloads.advance(memory, pitch + at, memory, 4 * pitch + at, Kernel.STEP);
      Workloads.advance(memory, 2 * pitch + at, memory, 5 * pitch + at, Kernel.STEP);
    }
  }
}
