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
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.Transfer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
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
import java.util.SplittableRandom;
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

  private static void nudge(MemorySegment floats, int count) {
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

  /** Sprites of eight pixels at random depths, all in view and all moving. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Sprites {
    @Param({"10000", "100000"})
    public int sprites;

    /**
     * {@code depth} and {@code y} sort by those. In {@code level}, all keys are equal, which skips
     * the sort. {@code cut-out} draws unsorted billboards straight from their columns.
     */
    @Param({"depth", "y", "level", "cut-out"})
    public String order;

    private World world;
    private Query<Row> moving;
    Renderer renderer;

    @Setup
    public void start() {
      world = World.create();
      renderer = Renderer.builder(world).transfer(Transfer.IMPORT).build();
      Picture disc = Picture.of(8, 8, (x, y) -> Math.hypot(x - 3.5, y - 3.5) < 4 ? 0xC0FFFFFF : 0);
      Layer images = Layer.images(renderer.assets().image(Sheet.of(disc)));
      Surface cutOut =
          Surface.builder().texture(Surface.Channel.BASE_COLOR, Texture.of(disc)).build();
      renderer.setLayers(
          switch (order) {
            case "cut-out" -> Layer.billboards(renderer.assets().material(cutOut)).size(8);
            case "y" -> images.sortByY();
            default -> images;
          });
      // A software driver draws many sprites too slowly to warm the JIT.
      long first = world.spawn(new Position(0, 0, 0), Color.white());
      renderer.view().resize(16, 9);
      for (int frame = 0; frame < 3_000; frame++) {
        renderer.render();
      }
      world.despawn(first);
      renderer.view().planar(0, 0, 720).resize(1280, 720);
      var random = new SplittableRandom(1);
      for (int i = 0; i < sprites; i++) {
        float z = random.nextFloat(-9, 9);
        world.spawn(
            new Position(
                random.nextFloat(-620, 620),
                random.nextFloat(-350, 350),
                order.equals("depth") || order.equals("cut-out") ? z : 0),
            Color.srgb(random.nextInt()));
      }
      moving = world.query(QuerySpec.builder().write(Position.class).build());
    }

    @Setup(Level.Invocation)
    public void move() {
      renderer.finish();
      moving.forEachChunk(
          chunk -> nudge(chunk.columns(PositionColumns.Mut.class).x(), chunk.size()));
    }

    @TearDown
    public void stop() {
      long copied = renderer.stats().bytesCopied();
      renderer.close();
      world.close();
      if (copied != 0) {
        throw new IllegalStateException("import copied " + copied + " bytes");
      }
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
