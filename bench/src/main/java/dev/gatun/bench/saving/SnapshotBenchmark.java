package dev.gatun.bench.saving;

import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Body.Position;
import dev.gatun.bench.motion.Particle;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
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

/** Captures and restores a million bodies after a change, which is made outside the timing. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class SnapshotBenchmark {
  /** The entity and six floats. */
  private static final long ROW_BYTES = 32;

  /** A world that differs from its snapshot before each call. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
  public static class Changed {
    /** One entity is replaced in each chunk or in one of a hundred, or else all entities are. */
    @Param({"each-chunk", "one-percent", "all-entities"})
    public String change;

    @Param("1000000")
    public int entities;

    World world;
    Snapshot snapshot;
    private Query<Row> bodies;

    @Setup
    public void start() {
      world = World.create();
      Body.spawnAll(world, entities);
      bodies = world.query(QuerySpec.builder().read(Position.class).build());
      snapshot = Snapshot.of(world);
    }

    @Setup(Level.Invocation)
    public void change() {
      if (change.equals("all-entities")) {
        world.despawnAll(bodies);
        world.spawnMany(entities, List.of(Body.of(Particle.start(0))));
        return;
      }
      int percent = change.equals("each-chunk") ? 100 : 1;
      List<Long> firsts = new ArrayList<>();
      bodies.forEachChunk(chunk -> firsts.add(chunk.entity(0)));
      // From the end, where chunks are large. A despawn also changes the last one.
      for (long entity : firsts.reversed().subList(0, Math.ceilDiv(firsts.size() * percent, 100))) {
        world.despawn(entity);
        world.spawn(Body.of(Particle.start(0)));
      }
    }

    @TearDown
    public void stop() {
      snapshot.close();
      world.close();
    }
  }

  /** As many bytes as the world's columns hold. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Bytes {
    @Param("1000000")
    public int entities;

    MemorySegment from;
    MemorySegment to;

    @Setup
    public void start() {
      from = Arena.ofAuto().allocate(entities * ROW_BYTES, 64).fill((byte) 1);
      to = Arena.ofAuto().allocate(from.byteSize(), 64);
    }
  }

  @Benchmark
  public void capture(Changed state) {
    state.snapshot.capture(state.world);
  }

  @Benchmark
  public void restore(Changed state) {
    state.snapshot.restore(state.world);
  }

  @Benchmark
  public void plainCopy(Bytes bytes) {
    bytes.to.copyFrom(bytes.from);
  }
}
