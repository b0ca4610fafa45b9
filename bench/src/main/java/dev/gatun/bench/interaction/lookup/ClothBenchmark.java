package dev.gatun.bench.interaction.lookup;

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

/** The time of a substep. The size counts knots, and there are about two yarns for each. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class ClothBenchmark {
  /** The size that both contestants take. */
  @State(Scope.Thread)
  public abstract static class Sized {
    @Param("10000")
    public int entities;
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public static class InWorld extends Sized {
    Cloth cloth;

    @Setup
    public void start() {
      cloth = new Cloth(new Weave(entities));
    }

    @TearDown
    public void stop() {
      cloth.close();
    }
  }

  /** The hand-written peer. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Sized {
    ClothArrays cloth;

    @Setup
    public void start() {
      cloth = new ClothArrays(new Weave(entities));
    }
  }

  @Benchmark
  public void gatun(InWorld state) {
    state.cloth.step();
  }

  @Benchmark
  public void arrays(InArrays state) {
    state.cloth.step();
  }
}
