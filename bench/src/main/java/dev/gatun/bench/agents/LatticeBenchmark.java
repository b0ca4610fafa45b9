package dev.gatun.bench.agents;

import dev.gatun.demo.slime.Slime;
import dev.gatun.demo.slime.SlimeRules;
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

/** The time of a step on 1024 by 1024 floats: of a five-point stencil, or of the slime mould. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 2)
public class LatticeBenchmark {
  /** The size that all contestants take. */
  @State(Scope.Thread)
  public abstract static class Sized {
    /** The agents. The side is the least power of two that has a cell for each. */
    @Param("1000000")
    public int entities;

    int side() {
      return Math.max(32, 2 * Integer.highestOneBit((int) Math.sqrt(entities - 1)));
    }

    SlimeRules rules() {
      SlimeRules large = SlimeRules.LARGE;
      return new SlimeRules(
          side(), entities, large.reach(), large.angle(), large.turn(), large.decay());
    }
  }

  /** Gatun's side. */
  @SuppressWarnings("NullAway.Init") // JMH calls start.
  public static class InWorld extends Sized {
    @Param({"stencil", "slime"})
    public String model = "stencil";

    @Param({"1", "2"})
    public int threads;

    @Param("AUTO")
    public SimdMode simd = SimdMode.AUTO;

    Played run;

    @Setup
    public void start() throws InterruptedException {
      run =
          model.equals("slime")
              ? new Played(new Slime(), rules(), 1, threads, simd)
              : new Played(new Stencil(), new Stencil.Size(side()), 1, threads, simd);
    }

    @TearDown
    public void stop() {
      run.close();
    }
  }

  /** The hand-written peers. */
  @SuppressWarnings("NullAway.Init")
  public static class InArrays extends Sized {
    @Param({"stencil", "stencil-vectors", "slime"})
    public String peer = "stencil";

    Runnable step;

    @Setup
    public void start() {
      float[] cells = new float[side() * side()];
      for (int cell = 0; cell < cells.length; cell++) {
        cells[cell] = Stencil.initial(cell);
      }
      step =
          switch (peer) {
            case "slime" -> new SlimeArrays(rules(), 1)::step;
            case "stencil" -> new StencilArrays(cells, side(), Stencil.WEIGHT, 0)::step;
            default -> new StencilVectors(cells, side(), Stencil.WEIGHT)::step;
          };
    }
  }

  @Benchmark
  public void gatun(InWorld state) {
    state.run.step();
  }

  @Benchmark
  public void arrays(InArrays state) {
    state.step.run();
  }
}
