package dev.gatun.bench.render;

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
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionColumns;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Sprites of eight pixels at random depths, all in view and all moving. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class Sprites {
  @Param({"10000", "100000"})
  public int entities;

  @Param("3000")
  public int warmingFrames;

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
    for (int frame = 0; frame < warmingFrames; frame++) {
      renderer.render();
    }
    world.despawn(first);
    renderer.view().planar(0, 0, 720).resize(1280, 720);
    var random = new SplittableRandom(1);
    for (int i = 0; i < entities; i++) {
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
        chunk -> FrameBenchmark.nudge(chunk.columns(PositionColumns.Mut.class).x(), chunk.size()));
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
