package dev.gatun.bench.schedule;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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

/** One tick of 100 independent systems, each over a component of its own. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the parameters and calls start.
public class ManySystemsBenchmark {
  private static final int SYSTEMS = 100;

  /** For each system: tiny work, and a few microseconds, which only overlapping can share. */
  @Param({"10", "10000"})
  public int entities;

  @Param({"1", "2"})
  public int threads;

  private World world;
  private Schedule schedule;

  @Setup
  public void start() {
    world = World.create();
    ScheduleBuilder builder = Schedule.builder(world).threads(threads);
    Layout layout = Layout.builder().add("seconds", FieldType.FLOAT).build();
    for (int i = 0; i < SYSTEMS; i++) {
      ComponentType<Struct> timer = ComponentType.builder("bench.Timer" + i, layout).build();
      world.spawnMany(entities, List.of(timer));
      builder.add(
          SystemSpec.builder("count" + i)
              .stateless()
              .eachChunk(
                  QuerySpec.builder().term(QuerySpec.Kind.WRITE, timer).build(),
                  (chunk, context) ->
                      add(chunk.column(timer, 0), chunk.size(), context.time().delta())));
    }
    schedule = builder.build();
  }

  @Benchmark
  public void tick() {
    schedule.tick(1 / 64.0);
  }

  @TearDown
  public void stop() {
    schedule.close();
    world.close();
  }

  private static void add(MemorySegment column, int rows, float amount) {
    for (int row = 0; row < rows; row++) {
      column.setAtIndex(
          ValueLayout.JAVA_FLOAT_UNALIGNED,
          row,
          column.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, row) + amount);
    }
  }
}
