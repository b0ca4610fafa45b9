package dev.gatun.demo.doctor;

import dev.gatun.demo.doctor.KnownPicture.Spot;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.nio.ByteBuffer;
import java.util.List;

/** The pictures that the doctor draws. Their colours are worked out, and not taken from a GPU. */
final class KnownPictures {
  static final List<KnownPicture> ALL =
      List.of(meshes(), laterWrite(), lights(), texture(), blending(), crowd());

  /** Turns a plane towards the camera. */
  private static Rotation upright() {
    return Rotation.about(1, 0, 0, (float) Math.PI / 2);
  }

  private KnownPictures() {}

  private static KnownPicture meshes() {
    return new KnownPicture(
        "meshes",
        (world, renderer) -> {
          Material flat = renderer.assets().material(Surface.builder().unlit(true).build());
          renderer.setBackground(Color.srgb(0x202830));
          world.spawn(new Position(-4, 4, 4), Mesh.SPHERE, Scale.of(3), flat, Color.srgb(0xE04030));
          world.spawn(new Position(-4, 4, 0), Mesh.CUBE, Scale.of(5), flat, Color.srgb(0x3060E0));
          world.spawn(new Position(4, 4, 0), Mesh.CONE, Scale.of(5), flat, Color.srgb(0xE0C020));
          world.spawn(
              new Position(0, -4, 0),
              Mesh.CYLINDER,
              new Scale(1, 8, 1),
              Rotation.about(0, 0, 1, (float) -Math.PI / 4),
              flat,
              Color.srgb(0x30C060));
        },
        List.of(
            new Spot("the sphere in front of the cube", -4, 4, 0xE04030),
            new Spot("the cube", -6, 6, 0x3060E0),
            new Spot("the cone's base", 2.5, 2, 0xE0C020),
            new Spot("beside the cone's tip", 2.5, 6, 0x202830),
            new Spot("the turned cylinder", 2, -2, 0x30C060),
            new Spot("beside the cylinder", -2, -2, 0x202830)));
  }

  private static KnownPicture laterWrite() {
    return new KnownPicture(
        "later-write",
        (world, renderer) -> {
          Material flat = renderer.assets().material(Surface.builder().unlit(true).build());
          long cube =
              world.spawn(new Position(-5, 0, 0), Mesh.CUBE, Scale.of(3), flat, Color.of(1, 0, 0));
          renderer.render();
          world.set(cube, new Position(0, 0, 0));
          renderer.render();
          world.set(cube, new Position(5, 0, 0));
          world.set(cube, Color.of(0, 1, 0));
        },
        List.of(
            new Spot("where the cube was at first", -5, 0, 0x000000),
            new Spot("where it was next", 0, 0, 0x000000),
            new Spot("where it is, in its new colour", 5, 0, 0x00FF00)));
  }

  /**
   * By glTF's model, a fully rough dielectric of albedo 0.5, seen head-on, gives back (0.48 + 0.02
   * / (1 + cos)) * cos of a light at an angle: 0.49 head-on, which is BA in sRGB, and 0.348 at 45
   * degrees, which is 9F. The sun is red and the lamp green, so each is seen alone.
   */
  private static KnownPicture lights() {
    return new KnownPicture(
        "lights",
        (world, renderer) -> {
          Material matte =
              renderer
                  .assets()
                  .material(
                      Surface.builder()
                          .baseColor(0.5f, 0.5f, 0.5f, 1)
                          .metallic(0)
                          .roughness(1)
                          .build());
          world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(16), upright(), matte);
          world.spawn(new Position(-4, 4, 3), Mesh.CUBE, Scale.of(2), matte);
          world.spawn(new DirectionalLight(1, 0, -1, 1, 0, 0, 20));
          world.spawn(new Position(4, -4, 2), new PointLight(0, 4, 0, 0));
        },
        List.of(
            new Spot("the wall in the sun and under the lamp", 4, -4, 0x9FBA00),
            // The lamp is 90 squared units away, at a cosine of 0.21.
            new Spot("the cube's shadow, with a trace of the lamp", -1, 3.75, 0x000F00),
            new Spot("the cube, whose face is turned from the lamp", -4, 4, 0x9F0000)));
  }

  private static KnownPicture texture() {
    return new KnownPicture(
        "texture",
        (world, renderer) -> {
          int side = 64;
          int[] quarters = {0xE04030FF, 0x30C060FF, 0x3060E0FF, 0x808080FF};
          ByteBuffer rgba = ByteBuffer.allocate(4 * side * side);
          for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
              rgba.putInt(quarters[2 * (2 * y / side) + 2 * x / side]);
            }
          }
          Texture texture = Texture.of(new Picture(side, side, rgba.array()));
          Surface surface =
              Surface.builder().unlit(true).texture(Surface.Channel.BASE_COLOR, texture).build();
          Material material = renderer.assets().material(surface);
          world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(12), upright(), material);
        },
        List.of(
            new Spot("the top left quarter", -3, 3, 0xE04030),
            new Spot("the top right quarter", 3, 3, 0x30C060),
            new Spot("the bottom left quarter", -3, -3, 0x3060E0),
            new Spot("the bottom right quarter", 3, -3, 0x808080)));
  }

  /** In sRGB, a half is BC, a quarter 89 and an eighth 63. */
  private static KnownPicture blending() {
    return new KnownPicture(
        "blending",
        (world, renderer) -> {
          // Neither the order of spawning nor its reverse is the order of depth.
          pane(world, renderer, new Position(0, 4, 1), new Color(0, 1, 0, 0.5f));
          pane(world, renderer, new Position(2, 4, 2), new Color(0, 0, 1, 0.5f));
          pane(world, renderer, new Position(-2, 4, 0), new Color(1, 0, 0, 0.5f));
          pane(world, renderer, new Position(1, -4, 1), new Color(0, 1, 0, 1));
          pane(world, renderer, new Position(-1, -4, 0), new Color(1, 0, 0, 1));
        },
        List.of(
            new Spot("half of red", -4, 4, 0xBC0000),
            new Spot("half of green over that", -2, 4, 0x89BC00),
            new Spot("half of blue over both", 0, 4, 0x6389BC),
            new Spot("all of green over red", 0, -4, 0x00FF00)));
  }

  private static void pane(World world, Renderer renderer, Position at, Color color) {
    Surface surface =
        Surface.builder()
            .unlit(true)
            .alpha(Surface.Alpha.BLEND)
            .baseColor(color.red(), color.green(), color.blue(), color.alpha())
            .build();
    world.spawn(at, Mesh.PLANE, Scale.of(6), upright(), renderer.assets().material(surface));
  }

  /** Enough entities for several slabs, and for a time that is not all overhead. */
  private static KnownPicture crowd() {
    int side = 256;
    int[] bands = {0xE04030, 0x30C060, 0x3060E0, 0xE0C020};
    return new KnownPicture(
        "crowd",
        (world, renderer) -> {
          renderer.setLayers(Layer.billboards(Material.OWN).size(0.125f));
          for (int row = 0; row < side; row++) {
            Color color = Color.srgb(bands[row * bands.length / side]);
            for (int column = 0; column < side; column++) {
              world.spawn(new Position(column / 16f - 8, row / 16f - 8, 0), color);
            }
          }
        },
        List.of(
            new Spot("the first rows", -7, -7.5, bands[0]),
            new Spot("the second band", -2, -2, bands[1]),
            new Spot("the third band", 2, 2, bands[2]),
            new Spot("the last rows", 7, 7.5, bands[3])));
  }
}
