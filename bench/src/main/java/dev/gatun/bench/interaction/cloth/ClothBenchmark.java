package dev.gatun.bench.interaction.cloth;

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
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** The time of a substep. The size counts knots, and there are about two yarns for each. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class ClothBenchmark {
  /** What all contestants take. */
  @State(Scope.Thread)
  public abstract static class Sized {
    @Param({"10000", "100000"})
    public int entities;

    /** Whether the yarns come in random order, and not in the best one. */
    @Param({"false", "true"})
    public boolean shuffled;
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public abstract static class InWorld extends Sized {
    Cloth cloth;

    abstract Cloth create(Weave weave);

    @Setup
    public void start() {
      cloth = create(new Weave(entities, shuffled));
    }

    @TearDown
    public void stop() {
      cloth.close();
    }
  }

  /** With mutable lookups, which no second thread can help. */
  public static class WithLookups extends InWorld {
    @Override
    Cloth create(Weave weave) {
      return new Cloth(weave, false, 1);
    }
  }

  /** With views at both ends. */
  public static class WithEdges extends InWorld {
    @Param({"1", "2"})
    public int threads;

    @Override
    Cloth create(Weave weave) {
      return new Cloth(weave, true, threads);
    }
  }

  /** The hand-written peer. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Sized {
    ClothArrays cloth;

    @Setup
    public void start() {
      cloth = new ClothArrays(new Weave(entities, shuffled));
    }
  }

  @Benchmark
  public void lookups(WithLookups state) {
    state.cloth.step();
  }

  @Benchmark
  public void edges(WithEdges state) {
    state.cloth.step();
  }

  @Benchmark
  public void arrays(InArrays state) {
    state.cloth.step();
  }

  /** Each thread has a cloth of its own, so this shows what a second core is worth at best. */
  @Benchmark
  @Threads(2)
  public void arraysOnTwoThreads(InArrays state) {
    state.cloth.step();
  }
}
