package dev.gatun.bench.interaction.fluid;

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
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time of a step. The work changes as the water moves, so iterations go by steps and not by the
 * clock, and all contestants are timed on the same ones.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 8)
@Measurement(iterations = 12)
public class FluidBenchmark {
  private static final int STEPS = 10;

  /** The water that a contestant starts with. */
  @State(Scope.Thread)
  public abstract static class Filled {
    @Param("40000")
    public int entities;

    @Param("false")
    public boolean shuffled;
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public static class InWorld extends Filled {
    @Param("1")
    public int threads;

    Fluid fluid;

    @Setup
    public void start() {
      fluid = new Fluid(new Dam(entities, shuffled), threads);
    }

    @TearDown
    public void stop() {
      fluid.close();
    }
  }

  /** The hand-written peer. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Filled {
    @Param({"false", "true"})
    public boolean branchless;

    CellList list;

    @Setup
    public void start() {
      list = new CellList(new Dam(entities, shuffled), branchless);
    }
  }

  @Benchmark
  @OperationsPerInvocation(STEPS)
  public void gatun(InWorld state) {
    state.fluid.advance(STEPS);
  }

  @Benchmark
  @OperationsPerInvocation(STEPS)
  public void cellList(InArrays state) {
    state.list.advance(STEPS);
  }
}
