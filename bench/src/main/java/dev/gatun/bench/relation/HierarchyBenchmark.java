package dev.gatun.bench.relation;

import dev.gatun.component.Component;
import dev.gatun.relation.Hierarchy;
import dev.gatun.world.World;
import java.util.List;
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
import org.openjdk.jmh.infra.Blackhole;

/** Work on a whole chain of parents, at two depths that show how its time grows. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the parameter and calls start.
public class HierarchyBenchmark {
  @Param({"10000", "100000"})
  public int depth;

  private World world;
  private Hierarchy.Mut hierarchy;
  private long[] chain;

  @Component
  record Joint(float x, float y, float z) {}

  @Setup
  public void start() {
    world = World.create();
    hierarchy = world.hierarchy();
    chain = new long[depth];
    world.spawnMany(depth, List.of(Joint.class), (i, row) -> chain[i] = row.entity());
    rebuildFromTop();
  }

  @TearDown
  public void stop() {
    world.close();
  }

  @Benchmark
  public void rebuildFromTop() {
    takeApart();
    for (int i = 1; i < depth; i++) {
      hierarchy.setParent(chain[i], chain[i - 1]);
    }
  }

  @Benchmark
  public void rebuildFromBottom() {
    takeApart();
    for (int i = depth - 1; i > 0; i--) {
      hierarchy.setParent(chain[i], chain[i - 1]);
    }
  }

  @Benchmark
  public void visitParentFirst(Blackhole sink) {
    hierarchy.forEachParentFirst((entity, parent) -> sink.consume(entity ^ parent));
  }

  @Benchmark
  public void copyAndDespawn() {
    world.despawn(world.copy(chain[0]));
  }

  private void takeApart() {
    for (long entity : chain) {
      hierarchy.removeParent(entity);
    }
  }
}
