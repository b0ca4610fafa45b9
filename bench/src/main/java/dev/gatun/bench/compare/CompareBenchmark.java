package dev.gatun.bench.compare;

import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.compare.result.Entrant;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Times one entrant in one scenario. {@link Comparison} sets the parameters. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
// A fixed heap that is already touched spares the JVM peers its growth and its page faults.
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class CompareBenchmark {
  /** A trial that has given the right answer. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls open.
  public abstract static class Checked {
    @Param("GATUN")
    public Entrant entrant;

    @Param("1000000")
    public int entities;

    Trial trial;

    abstract String scenario();

    @Setup
    public void open() {
      trial = Scenarios.named(scenario()).open(entrant, entities);
      // Packs the peers' objects together, as they would be in a program that has run a while.
      System.gc();
    }

    @TearDown
    public void close() {
      trial.close();
    }
  }

  /** A trial that keeps its world. */
  @SuppressWarnings("NullAway.Init")
  public static class Repeated extends Checked {
    @Param("move")
    public String scenario;

    @Override
    String scenario() {
      return scenario;
    }
  }

  /** A trial that gets a new world before each run. */
  @SuppressWarnings("NullAway.Init")
  public static class Prepared extends Checked {
    private static final int WORTH_COLLECTING = 100_000;

    @Param("spawn")
    public String scenario;

    @Override
    String scenario() {
      return scenario;
    }

    @Setup(Level.Invocation)
    public void prepare() {
      trial.prepare();
      // Nobody pays for collecting the world before.
      if (entities >= WORTH_COLLECTING && Entrant.JVM_PEERS.contains(entrant)) {
        System.gc();
      }
    }
  }

  @Benchmark
  public void sameWorld(Repeated state) {
    state.trial.run();
  }

  @Benchmark
  public void newWorld(Prepared state) {
    state.trial.run();
  }
}
