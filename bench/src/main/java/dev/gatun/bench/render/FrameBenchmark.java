package dev.gatun.bench.render;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.ColorColumns;
import dev.gatun.render.component.Mesh;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionColumns;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.RotationColumns;
import dev.gatun.spatial.Scale;
import dev.gatun.spatial.ScaleColumns;
import dev.gatun.world.World;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.joml.Matrix4x3f;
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

/**
 * The time of one frame of cubes whose positions and rotations all change, and of one of sprites.
 *
 * <p>Moving them, and waiting for the GPU, happen between the timed calls, so that these measure
 * the calling thread. The camera looks away from the cubes, so that a software driver only has to
 * cull them.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class FrameBenchmark {
  private static final int MOVING_BYTES = 7 * Float.BYTES;
  private static final int BLOCK = 200;
  private static final int INSTANCE_BYTES = 16 * Float.BYTES;

  /** The cubes. */
  private static final class Cubes {
    final World world = World.create();
    private final Query<Row> moving;

    Cubes(int count, Object... extras) {
      List<Object> components = new ArrayList<>(List.of(extras));
      Collections.addAll(
          components,
          new Position(0, 0, 100),
          Rotation.none(),
          Scale.one(),
          Color.white(),
          Mesh.CUBE);
      world.spawnMany(count, components);
      moving = world.query(QuerySpec.builder().write(Position.class, Rotation.class).build());
    }

    void move() {
      moving.forEachChunk(chunk -> {
        PositionColumns.Mut at = chunk.columns(PositionColumns.Mut.class);
        RotationColumns.Mut turn = chunk.columns(RotationColumns.Mut.class);
        int rows = chunk.size();
        nudge(at.x(), rows);
        nudge(at.y(), rows);
        nudge(at.z(), rows);
        nudge(turn.x(), rows);
        nudge(turn.y(), rows);
        nudge(turn.z(), rows);
        nudge(turn.w(), rows);
      });
    }
  }

  static void nudge(MemorySegment floats, int count) {
    for (int i = 0; i < count; i++) {
      floats.setAtIndex(JAVA_FLOAT, i, floats.getAtIndex(JAVA_FLOAT, i) + 0.001f);
    }
  }

  /** A renderer of the cubes. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Drawn {
    @Param({"import", "copy", "copy-still"})
    public String mode;

    @Param("1000000")
    public int entities;

    @Param("600")
    public int warmingFrames;

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    private Cubes cubes;
    private long allocated;
    Renderer renderer;

    @Setup
    public void start() {
      // A software driver culls a million cubes too slowly to warm the JIT. A thousand very wide
      // ones fill as many chunks and slabs.
      Layout wide = Layout.builder().array("ballast", FieldType.BYTE, 60_000).build();
      open(new Cubes(1_000, ComponentType.builder("Wide", wide).build()));
      for (int frame = 0; frame < warmingFrames; frame++) {
        move();
        renderer.render();
      }
      renderer.close();
      cubes.world.close();
      open(new Cubes(entities));
    }

    private void open(Cubes drawn) {
      cubes = drawn;
      Transfer transfer = mode.equals("import") ? Transfer.IMPORT : Transfer.COPY;
      renderer = Renderer.builder(cubes.world).size(16, 16).transfer(transfer).build();
      renderer.render();
    }

    @Setup(Level.Invocation)
    public void move() {
      renderer.finish();
      if (!mode.equals("copy-still")) {
        cubes.move();
      }
      allocated = -threads.getCurrentThreadAllocatedBytes();
    }

    @TearDown(Level.Invocation)
    public void countGarbage() {
      allocated += threads.getCurrentThreadAllocatedBytes();
    }

    /** An iteration has so few frames that JMH's own garbage would swamp its profiler's figure. */
    @TearDown(Level.Iteration)
    public void reportGarbage() {
      System.out.print("(last frame allocated " + allocated + " B) ");
    }

    @TearDown
    public void stop() {
      long copied = renderer.stats().bytesCopied();
      renderer.close();
      cubes.world.close();
      if (copied != (mode.equals("copy") ? (long) entities * MOVING_BYTES : 0)) {
        throw new IllegalStateException(mode + " copied " + copied + " bytes");
      }
    }
  }

  /** An instance buffer, as other renderers fill. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Instances {
    @Param("1000000")
    public int entities;

    MemorySegment buffer;
    final Matrix4x3f matrix = new Matrix4x3f();
    final float[] in = new float[14 * BLOCK];
    final float[] out = new float[16 * BLOCK];
    private Cubes cubes;
    Query<Row> drawn;
    long written;

    @Setup
    public void start() {
      buffer = Arena.ofAuto().allocate((long) entities * INSTANCE_BYTES, 64);
      cubes = new Cubes(entities);
      drawn =
          cubes.world.query(
              QuerySpec.builder()
                  .read(Position.class, Rotation.class, Scale.class, Color.class)
                  .build());
    }

    @Setup(Level.Invocation)
    public void move() {
      cubes.move();
      written = 0;
    }

    /**
     * Goes through arrays in blocks that fit the cache, which beats reading segments one by one.
     */
    void pack(Chunk chunk) {
      PositionColumns p = chunk.columns(PositionColumns.class);
      RotationColumns q = chunk.columns(RotationColumns.class);
      ScaleColumns s = chunk.columns(ScaleColumns.class);
      ColorColumns c = chunk.columns(ColorColumns.class);
      MemorySegment[] columns = {
        p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w(), s.x(), s.y(), s.z(), c.red(), c.green(),
        c.blue(), c.alpha()
      };
      for (int first = 0; first < chunk.size(); first += BLOCK) {
        int rows = Math.min(BLOCK, chunk.size() - first);
        for (int i = 0; i < columns.length; i++) {
          MemorySegment.copy(
              columns[i], JAVA_FLOAT, (long) first * Float.BYTES, in, i * BLOCK, rows);
        }
        packBlock(rows);
        MemorySegment.copy(out, 0, buffer, JAVA_FLOAT, written, rows * 16);
        written += (long) rows * INSTANCE_BYTES;
      }
    }

    private void packBlock(int rows) {
      for (int i = 0; i < rows; i++) {
        matrix
            .translationRotateScale(
                in[i],
                in[BLOCK + i],
                in[2 * BLOCK + i],
                in[3 * BLOCK + i],
                in[4 * BLOCK + i],
                in[5 * BLOCK + i],
                in[6 * BLOCK + i],
                in[7 * BLOCK + i],
                in[8 * BLOCK + i],
                in[9 * BLOCK + i])
            .getTransposed(out, 16 * i);
        for (int channel = 0; channel < 4; channel++) {
          out[16 * i + 12 + channel] = in[(10 + channel) * BLOCK + i];
        }
      }
    }
  }

  /** As many bytes as move, in one piece. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Bytes {
    @Param("1000000")
    public int entities;

    MemorySegment from;
    MemorySegment to;

    @Setup
    public void start() {
      from = Arena.ofAuto().allocate((long) entities * MOVING_BYTES, 64);
      to = Arena.ofAuto().allocate(from.byteSize(), 64);
    }

    @Setup(Level.Invocation)
    public void move() {
      nudge(from, (int) (from.byteSize() / Float.BYTES));
    }
  }

  @Benchmark
  public void renderSprites(Sprites sprites) {
    sprites.renderer.render();
  }

  /** The whole frame, with the driver's work. */
  @Benchmark
  public void finishSprites(Sprites sprites) {
    sprites.renderer.render();
    sprites.renderer.finish();
  }

  @Benchmark
  public void finishStill(StillScene scene) {
    scene.renderer.render();
    scene.renderer.finish();
  }

  /** Gathers, copies if need be, records and submits. */
  @Benchmark
  public void render(Drawn drawn) {
    drawn.renderer.render();
  }

  @Benchmark
  public void packWithJoml(Instances instances) {
    instances.drawn.forEachChunk(instances::pack);
  }

  @Benchmark
  public void plainCopy(Bytes bytes) {
    bytes.to.copyFrom(bytes.from);
  }
}
