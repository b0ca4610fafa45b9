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

/** The time of one lookup by each entity, in the cache and beyond it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class ChaseBenchmark {
  /** What both contestants take. */
  @State(Scope.Thread)
  public abstract static class Sized {
    @Param({"10000", "1000000"})
    public int entities;

    /** Gatun copies what it looks up, and does so again only if that has changed. */
    @Param({"false", "true"})
    public boolean moving;
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public static class InWorld extends Sized {
    Chase chase;

    @Setup
    public void start() {
      chase = new Chase(new ChaseArrays(entities, moving));
    }

    @TearDown
    public void stop() {
      chase.close();
    }
  }

  /** The hand-written peer. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Sized {
    ChaseArrays chase;

    @Setup
    public void start() {
      chase = new ChaseArrays(entities, moving);
    }
  }

  @Benchmark
  public void gatun(InWorld state) {
    state.chase.step();
  }

  @Benchmark
  public void arrays(InArrays state) {
    state.chase.step();
  }
}
