package dev.gatun.bench.render;

import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.component.Sprite;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Scenes in which nothing is sorted. It uses only the API of 1.0.0, so that it runs there too. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class StillScene {
  private static final int SIDE = 128;

  @Param({"one", "cubes", "spheres", "textured", "billboards", "glows", "assets"})
  public String scene;

  private final SplittableRandom random = new SplittableRandom(1);
  private World world;
  Renderer renderer;

  @Setup
  public void start() {
    world = World.create();
    renderer = Renderer.builder(world).build();
    switch (scene) {
      case "cubes" -> scatter(30_000, 5, Mesh.CUBE, Scale.of(0.4f), Rotation.about(1, 1, 0, 1));
      case "spheres" -> {
        scatter(60, 0.5f, Mesh.SPHERE, Scale.of(2.5f));
        scatter(4, 0.5f, new PointLight(9, 9, 9, 20));
      }
      case "textured" -> scatter(30, 0.5f, Mesh.CUBE, Scale.of(2.5f), disc());
      case "billboards" -> {
        renderer.setLayers(Layer.billboards(disc()));
        scatter(30_000, 5);
      }
      case "glows" -> scatter(100_000, 5, new Sprite(0.3f));
      default -> world.spawn(new Position(0, 0, 0), Mesh.CUBE);
    }
    for (int i = 0; scene.equals("assets") && i < 1000; i++) {
      float[] corners = {0, 0, i, 1, 0, 0, 0, 1, 0};
      renderer.assets().mesh(Geometry.of(Geometry.Topology.TRIANGLES, corners, 0, 1, 2));
      if (i < 100) {
        renderer.assets().material(Surface.builder().roughness(i / 100f).build());
      }
    }
  }

  /** Spawns entities all over the view; {@code depth} says how far back. */
  private void scatter(int count, float depth, Object... components) {
    float reach = 4 + 7 * depth;
    for (int i = 0; i < count; i++) {
      var at =
          new Position(
              random.nextFloat(-reach, reach),
              random.nextFloat(-reach, reach) / 2,
              -depth * random.nextFloat(8, 12));
      world.spawn(
          Stream.concat(Stream.of(at, Color.srgb(random.nextInt())), Stream.of(components))
              .toArray());
    }
  }

  private Material disc() {
    byte[] rgba = new byte[4 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
      double out = Math.hypot(i % SIDE - SIDE / 2.0, Math.floorDiv(i, SIDE) - SIDE / 2.0);
      Arrays.fill(rgba, 4 * i, 4 * i + 4, (byte) (out < SIDE / 2.0 ? 255 - out : 0));
    }
    Texture texture = Texture.of(new Picture(SIDE, SIDE, rgba));
    return renderer
        .assets()
        .material(Surface.builder().texture(Surface.Channel.BASE_COLOR, texture).build());
  }

  @TearDown
  public void stop() {
    renderer.close();
    world.close();
  }
}
