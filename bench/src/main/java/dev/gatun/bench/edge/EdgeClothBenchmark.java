package dev.gatun.bench.edge;

import dev.gatun.bench.motion.WarmUp;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** The time for each edge and substep of a cloth with 100,000 vertices. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class EdgeClothBenchmark {
  private static final int SIDE = 316;
  private static final int EDGE_STEPS = 2 * SIDE * (SIDE - 1) * Sheet.SUBSTEPS;

  /** Edges that were spawned in random order. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
  public static class Entities {
    @Param({"1", "2"})
    public int threads;

    Cloth cloth;

    @Setup
    public void start() {
      cloth = new Cloth(new Sheet(SIDE, true), threads);
      WarmUp.await(cloth.schedule);
    }

    @TearDown
    public void stop() {
      cloth.close();
    }
  }

  /** Arrays with the edges in that same order, or in the best one. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Plain {
    @Param({"true", "false"})
    public boolean shuffled;

    PlainCloth cloth;

    @Setup
    public void start() {
      cloth = new PlainCloth(new Sheet(SIDE, shuffled));
    }
  }

  @Benchmark
  @OperationsPerInvocation(EDGE_STEPS)
  public void edges(Entities state) {
    state.cloth.frame();
  }

  @Benchmark
  @OperationsPerInvocation(EDGE_STEPS)
  public void arrays(Plain state) {
    state.cloth.frame();
  }

  /** Each thread has a cloth of its own, so this shows what a second core is worth at best. */
  @Benchmark
  @Threads(2)
  @OperationsPerInvocation(2 * EDGE_STEPS)
  public void arraysOnTwoThreads(Plain state) {
    state.cloth.frame();
  }
}
