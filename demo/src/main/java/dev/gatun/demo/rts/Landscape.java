package dev.gatun.demo.rts;

import static dev.gatun.demo.rts.Prisms.at;

import dev.gatun.component.Component;
import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Shapes;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.asset.Texture;
import dev.gatun.render.component.Color;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Matrix3x2f;
import org.joml.Vector3f;

/** Level grassland with roads that cross at the origin, and woods around the armies. */
final class Landscape {
  /** How far from an axis its road may reach. */
  static final float ROAD_REACH = 1.5f;

  // The picture of the ground repeats. An even number of tiles puts a corner at the origin.
  private static final int TILE = 64;
  private static final int TILES = 64;
  private static final int TEXELS = 1024;
  private static final int MOST_SCENERY = 4000;
  private static final double[] RANDOM = new SplittableRandom(1).doubles(1 << 16).toArray();
  private static final Vector3f LUSH = new Vector3f(74, 112, 58);
  private static final Vector3f DRY = new Vector3f(134, 148, 80);
  private static final Vector3f DIRT = new Vector3f(170, 146, 104);

  @Component
  record Ground() {}

  @Component
  record Tree() {}

  @Component
  record Rock() {}

  private Landscape() {}

  /** Spawns the ground, and scenery outside a square that extends {@code reach} from the origin. */
  static void spawn(World world, float reach, SplittableRandom random) {
    world.spawn(new Ground(), new Position(0, 0, 0), Scale.of(TILE * TILES));
    float inner = reach + 2;
    float outer = 3 * inner;
    for (int i = 0; i < Math.min(MOST_SCENERY, 26 * inner); i++) {
      float x = random.nextFloat(-outer, outer);
      float z = random.nextFloat(-outer, outer);
      boolean wooded = noise(x / TILE, z / TILE, 5) > 0.45f;
      if (Math.max(Math.abs(x), Math.abs(z)) > inner
          && Math.min(fromRoad(x), fromRoad(z)) > 2 * ROAD_REACH
          && (wooded || random.nextInt(4) == 0)) {
        world.spawn(
            wooded ? new Tree() : new Rock(),
            new Position(x, 0, z),
            Rotation.about(0, 1, 0, random.nextFloat((float) Math.TAU)),
            Scale.of(random.nextFloat(0.7f, 1.4f)),
            Color.of(random.nextFloat(0.8f, wooded ? 1.8f : 1), 1, 1));
      }
    }
  }

  static List<Layer> layers(Assets assets) {
    var texture =
        new Texture(
            Picture.of(TEXELS, TEXELS, Landscape::soil),
            0,
            new Matrix3x2f().scale(TILES),
            Texture.Wrap.REPEAT,
            Texture.Wrap.REPEAT,
            true,
            true,
            Texture.Mipmaps.NEAREST);
    Surface grass =
        Surface.builder().roughness(1).texture(Surface.Channel.BASE_COLOR, texture).build();
    return List.of(
        Layer.meshes().with(Tree.class).mesh(assets.mesh(fir())),
        Layer.meshes().with(Rock.class).mesh(assets.mesh(rock())),
        Layer.meshes().with(Ground.class).mesh(assets.mesh(Shapes.plane(), grass)));
  }

  private static Geometry fir() {
    return new Prisms()
        .add(4, 0.7f, Color.srgb(0x5A4030), at(0, 0.3f, 0).scale(0.25f, 0.6f, 0.25f))
        .add(6, 0, Color.srgb(0x2C5A38), at(0, 1.2f, 0).scale(1.6f, 1.5f, 1.6f))
        .add(6, 0, Color.srgb(0x386C40), at(0, 2, 0).rotateY(0.5f).scale(1.15f, 1.4f, 1.15f))
        .build();
  }

  private static Geometry rock() {
    Color stone = Color.srgb(0x948C84);
    return new Prisms()
        .add(5, 0.55f, stone, at(0, 0.15f, 0).rotateZ(0.2f).scale(1, 0.55f, 0.75f))
        .add(5, 0.5f, stone, at(0.5f, 0.08f, 0.4f).rotateX(0.3f).scale(0.5f, 0.3f, 0.45f))
        .build();
  }

  private static int soil(int column, int row) {
    float u = (column + 0.5f) / TEXELS;
    float v = (row + 0.5f) / TEXELS;
    float patches = noise(u, v, 7);
    float clumps = noise(u, v, 37);
    float tufts = noise(u, v, 190);
    float bend = 1.2f * (patches - 0.5f);
    float road = Math.min(fromRoad(u * TILE + bend), fromRoad(v * TILE + bend));
    float bare = Math.clamp(3 * (0.5f + 0.5f * clumps + 0.4f * tufts - road) + 0.5f, 0, 1);
    float rut = Math.max(0, 1 - 7 * Math.abs(road - 0.42f));
    Vector3f color =
        LUSH.lerp(DRY, 0.6f * patches + 0.25f * clumps + 0.15f * tufts, new Vector3f())
            .lerp(DIRT, bare)
            .mul(0.94f + 0.12f * random(column, row) - 0.16f * rut);
    return 0xFF000000 | (int) color.x << 16 | (int) color.y << 8 | (int) color.z;
  }

  private static float fromRoad(float coordinate) {
    return Math.abs(coordinate - TILE * Math.round(coordinate / TILE));
  }

  /** Returns value noise from 0 to 1, with some cells to a tile, that repeats with the tiles. */
  private static float noise(float u, float v, int cells) {
    int x = (int) Math.floor(u * cells);
    int y = (int) Math.floor(v * cells);
    float s = ease(u * cells - x);
    float t = ease(v * cells - y);
    int x0 = Math.floorMod(x, cells);
    int y0 = Math.floorMod(y, cells);
    int x1 = (x0 + 1) % cells;
    int y1 = (y0 + 1) % cells;
    return (1 - t) * ((1 - s) * random(x0, y0) + s * random(x1, y0))
        + t * ((1 - s) * random(x0, y1) + s * random(x1, y1));
  }

  private static float ease(float t) {
    return t * t * (3 - 2 * t);
  }

  private static float random(int x, int y) {
    return (float) RANDOM[(x & 0xFF) << 8 | (y & 0xFF)];
  }
}
