package dev.gatun.bench.agents;

import dev.gatun.demo.schelling.Schelling;
import dev.gatun.demo.schelling.SchellingRules;
import dev.gatun.demo.wolves.WolfRules;
import dev.gatun.demo.wolves.Wolves;
import dev.gatun.system.SimdMode;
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

/** The time of a run of a large model on one thread: 100 steps of wolves, or 20 of Schelling's. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 6, time = 1)
@Measurement(iterations = 8, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class AgentsBenchmark {
  /** Each run starts from a new seed, and its start is not timed. */
  @State(Scope.Thread)
  public abstract static class Runs {
    @Param({"wolves", "schelling"})
    public String model = "wolves";

    long seed;

    boolean isWolves() {
      return model.equals("wolves");
    }

    void play(Runnable step) {
      for (int left = isWolves() ? 100 : 20; left > 0; left--) {
        step.run();
      }
    }
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public static class InWorld extends Runs {
    @Param("AUTO")
    public SimdMode simd = SimdMode.AUTO;

    Played run;

    @Setup(Level.Invocation)
    public void start() throws InterruptedException {
      run =
          isWolves()
              ? new Played(new Wolves(), WolfRules.LARGE, ++seed, 1, simd)
              : new Played(new Schelling(), SchellingRules.LARGE, ++seed, 1, simd);
    }

    @TearDown(Level.Invocation)
    public void stop() {
      run.close();
    }
  }

  /** The hand-written peer. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Runs {
    Runnable step;

    @Setup(Level.Invocation)
    public void start() {
      step =
          isWolves()
              ? new WolfArrays(WolfRules.LARGE, ++seed)::step
              : new SchellingArrays(SchellingRules.LARGE, ++seed)::step;
    }
  }

  @Benchmark
  public void gatun(InWorld state) {
    state.play(state.run::step);
  }

  @Benchmark
  public void arrays(InArrays state) {
    state.play(state.step);
  }
}
