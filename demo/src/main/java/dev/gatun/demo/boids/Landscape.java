package dev.gatun.demo.boids;

import dev.gatun.component.Component;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The sky, the hills and the trees that hold the nests. No system touches them. */
final class Landscape {
  /** The one entity that wears {@link #backdrop}. */
  @Component
  record Backdrop() {}

  private static final int SECTORS = 240;
  private static final int TIERS = 5;

  /** The sky's colours from the horizon up, and the sines of the heights where they are. */
  private static final int[] SKY = {
    0xFFD890, 0xFFB877, 0xF29A80, 0xBE8598, 0x7A76A4, 0x45548C, 0x1C2A58
  };

  private static final double[] SKY_HEIGHTS = {0, 0.09, 0.18, 0.28, 0.4, 0.6, 1};

  /** The ranges of hills, from the nearest to the farthest. */
  private static final int[] HILLS = {0x2A2138, 0x57395A, 0x98607A, 0xD48E82};

  private static final Color GROUND = Color.srgb(0x16121F);

  private Landscape() {}

  static Position treetop(int nest, Habitat habitat) {
    double angle = 2 * Math.PI * (nest + 0.35) / Habitat.NESTS;
    float radius = habitat.radius();
    return new Position(
        0.85f * radius * (float) StrictMath.cos(angle),
        radius * (0.17f + 0.03f * (nest % 3)),
        0.7f * radius * (float) StrictMath.sin(angle));
  }

  static void spawn(World world, Habitat habitat) {
    world.spawn(new Backdrop(), new Position(0, 0, 0), Scale.of(habitat.radius()));
    for (int nest = 0; nest < Habitat.NESTS; nest++) {
      Position top = treetop(nest, habitat);
      float bowl = 0.05f * habitat.radius();
      world.spawn(
          Mesh.SPHERE,
          GROUND,
          new Position(top.x(), top.y() - bowl / 6, top.z()),
          new Scale(bowl, bowl / 3, bowl));
      for (int tier = 1; tier <= TIERS; tier++) {
        float tall = top.y() * (0.16f + 0.04f * tier);
        float wide = top.y() * (0.06f + 0.09f * tier);
        float above = top.y() * (1 - 0.16f * (tier - 1)) - tall / 2;
        world.spawn(
            Mesh.CONE, GROUND, new Position(top.x(), above, top.z()), new Scale(wide, tall, wide));
      }
    }
  }

  /** Returns ground, hills and sky as coloured bands around the origin, in radii of the habitat. */
  static Geometry backdrop() {
    Bands bands = new Bands();
    bands.add(new Ring(0, _ -> 0, GROUND), new Ring(4, _ -> 0, Color.srgb(HILLS[0])));
    for (int i = 0; i < HILLS.length; i++) {
      int range = i;
      double distance = 4 + 2 * range;
      Color haze = Color.srgb(HILLS[range]);
      bands.add(
          new Ring(distance, _ -> -0.5, haze.times(range == 0 ? 1 : 1.5f)),
          new Ring(distance, angle -> ridge(range, angle), haze));
    }
    for (int i = 1; i < SKY.length; i++) {
      bands.add(sky(i - 1), sky(i));
    }
    return bands.toGeometry();
  }

  private static double ridge(int range, double angle) {
    double waves =
        IntStream.of(7, 12, 23, 41)
            .mapToDouble(k -> Math.sin((k + range) * angle + k * range) * 5 / k)
            .sum();
    return (0.16 + 0.17 * range) + waves * (0.06 + 0.04 * range);
  }

  private static Ring sky(int stop) {
    double sine = SKY_HEIGHTS[stop];
    return new Ring(14 * Math.sqrt(1 - sine * sine), _ -> 14 * sine, Color.srgb(SKY[stop]));
  }

  private record Ring(double radius, DoubleUnaryOperator heightAtAngle, Color color) {}

  /** Collects strips of triangles, each between two rings. */
  private static final class Bands {
    private final List<Ring> rings = new ArrayList<>();

    void add(Ring lower, Ring upper) {
      rings.add(lower);
      rings.add(upper);
    }

    Geometry toGeometry() {
      FloatBuffer positions = FloatBuffer.allocate(3 * SECTORS * rings.size());
      FloatBuffer colors = FloatBuffer.allocate(4 * SECTORS * rings.size());
      for (Ring ring : rings) {
        for (int sector = 0; sector < SECTORS; sector++) {
          double angle = 2 * Math.PI * sector / SECTORS;
          positions
              .put((float) (ring.radius * Math.cos(angle)))
              .put((float) ring.heightAtAngle.applyAsDouble(angle))
              .put((float) (ring.radius * Math.sin(angle)));
          colors.put(ring.color.red()).put(ring.color.green()).put(ring.color.blue()).put(1);
        }
      }
      int[] indices = IntStream.range(0, SECTORS * rings.size() / 2).flatMap(Bands::quad).toArray();
      return Geometry.of(Geometry.Topology.TRIANGLES, positions.array(), indices)
          .with(Geometry.Attribute.COLOR, colors.array());
    }

    private static IntStream quad(int number) {
      int lower = number / SECTORS * 2 * SECTORS;
      int here = lower + number % SECTORS;
      int next = lower + (number + 1) % SECTORS;
      return IntStream.of(here, next, next + SECTORS, here, next + SECTORS, here + SECTORS);
    }
  }
}
