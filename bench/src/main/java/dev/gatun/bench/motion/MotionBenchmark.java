package dev.gatun.bench.motion;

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

/** The time of one tick on one thread. At a million entities, 1,000 us is 1 ns an entity. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class MotionBenchmark {
  /** A contestant's world, ready to tick. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
  public abstract static class Running {
    @Param({"10000", "1000000"})
    public int entities;

    @Param({"gatun", "gatun-scalar", "gatun-by-hand", "artemis", "dominion"})
    public String contestant;

    Simulation simulation;

    abstract Kernel kernel();

    @Setup
    public void start() {
      simulation = Simulation.start(contestant, kernel(), entities);
    }

    @TearDown
    public void stop() {
      simulation.close();
    }
  }

  /** A world that runs {@link Kernel#MOVE}. */
  public static class Moving extends Running {
    @Override
    Kernel kernel() {
      return Kernel.MOVE;
    }
  }

  /** A world that runs {@link Kernel#ORBIT}. */
  public static class Orbiting extends Running {
    @Override
    Kernel kernel() {
      return Kernel.ORBIT;
    }
  }

  @Benchmark
  public void move(Moving world) {
    world.simulation.tick();
  }

  @Benchmark
  public void orbit(Orbiting world) {
    world.simulation.tick();
  }
}
