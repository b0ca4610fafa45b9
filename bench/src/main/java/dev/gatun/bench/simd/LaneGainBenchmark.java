package dev.gatun.bench.simd;

import dev.gatun.system.SimdMode;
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

/** What lanes gain over the scalar loop, feature by feature. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
public class LaneGainBenchmark {
  @Param("100000")
  public int entities;

  @Param({"attract", "patrol", "jitter", "measure"})
  public String system;

  @Param({"OFF", "AUTO"})
  public SimdMode simd;

  private OneSystemWorld world;

  @Setup
  public void start() {
    var descriptor =
        WorkloadsSystems.ALL.stream()
            .filter(candidate -> candidate.method().getName().equals(system))
            .findFirst()
            .orElseThrow();
    world = new OneSystemWorld(descriptor, simd, entities);
  }

  @TearDown
  public void stop() {
    world.close();
  }

  @Benchmark
  public void tick() {
    world.tick();
  }
}
