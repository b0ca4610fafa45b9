package dev.gatun.bench.grid;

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

/** The time for each point of a rebuild, and for each search. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 8, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class GridBenchmark {
  private static final int POINTS = 200_000;
  private static final int SEARCHES = 20_000;

  /** A world with a built grid. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
  public static class Built {
    @Param({"false", "true"})
    public boolean hashed;

    final Points points = new Points(POINTS);
    GridWorld world;

    int threadCount() {
      return 1;
    }

    @Setup
    public void start() {
      world = new GridWorld(points, threadCount(), hashed);
    }

    @TearDown
    public void stop() {
      world.close();
    }
  }

  /** The same, on some threads. */
  public static class Threaded extends Built {
    @Param({"1", "2"})
    public int threads;

    @Override
    int threadCount() {
      return threads;
    }
  }

  /** The hand-written peer. */
  @State(Scope.Thread)
  public static class Heap {
    final Points points = new Points(POINTS);
    final HeapCells cells = new HeapCells(points);
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public void rebuild(Threaded state) {
    state.world.rebuild();
  }

  @Benchmark
  @OperationsPerInvocation(POINTS)
  public void rebuildByHand(Heap state) {
    state.cells.rebuild();
  }

  @Benchmark
  @OperationsPerInvocation(SEARCHES)
  public double within(Built state) {
    Points at = state.points;
    double sum = 0;
    for (int i = 0; i < SEARCHES; i++) {
      sum += state.world.moment(at.x[i], at.y[i], at.z[i]);
    }
    return sum;
  }

  @Benchmark
  @OperationsPerInvocation(SEARCHES)
  public double withinByHand(Heap state) {
    Points at = state.points;
    double sum = 0;
    for (int i = 0; i < SEARCHES; i++) {
      sum += state.cells.moment(at.x[i], at.y[i], at.z[i]);
    }
    return sum;
  }

  @Benchmark
  @OperationsPerInvocation(SEARCHES)
  public double nearestSeven(Built state) {
    Points at = state.points;
    double sum = 0;
    for (int i = 0; i < SEARCHES; i++) {
      sum += state.world.momentOfNearest(at.x[i], at.y[i], at.z[i], 7);
    }
    return sum;
  }
}
