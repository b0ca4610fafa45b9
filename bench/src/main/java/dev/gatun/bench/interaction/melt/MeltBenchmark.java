package dev.gatun.bench.interaction.melt;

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
 * The time of a step. The work changes as the crystal melts, so iterations go by steps and not by
 * the clock. {@code --compare melt} times LAMMPS too.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 8)
@Measurement(iterations = 12)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
public class MeltBenchmark {
  private static final int STEPS = 10;

  @Param("32000")
  public int entities;

  @Param({"1", "2"})
  public int threads;

  private Melt melt;

  @Setup
  public void start() {
    melt = new Melt(new Crystal(entities), threads);
  }

  @TearDown
  public void stop() {
    melt.close();
  }

  @Benchmark
  @OperationsPerInvocation(STEPS)
  public void gatun() {
    melt.advance(STEPS);
  }
}
