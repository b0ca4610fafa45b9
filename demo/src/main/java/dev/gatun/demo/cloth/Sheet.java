package dev.gatun.demo.cloth;

import dev.gatun.demo.cloth.Fabric.Before;
import dev.gatun.demo.cloth.Fabric.Facet;
import dev.gatun.demo.cloth.Fabric.Hinge;
import dev.gatun.demo.cloth.Fabric.Shape;
import dev.gatun.demo.cloth.Fabric.Spring;
import dev.gatun.render.component.Color;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.SplittableRandom;

/** Weaves a square of vertices, springs, hinges and facets. More vertices make a larger sheet. */
final class Sheet {
  static final float SPACING = 0.03f;

  // Threads hardly stretch, but they shear with ease, which lets the sheet drape.
  private static final float STRETCH = 1;
  private static final float SHEAR = 0.08f;

  private static final int STRIPES = 17;
  private static final int[] DYES = {0xF6EEDF, 0xE4776A, 0xB8202B};

  private Sheet() {}

  static void spawn(World world, int side, float height) {
    long[][] vertices = new long[side][side];
    SplittableRandom random = new SplittableRandom(world.seed());
    // A sheet that fell dead level and centred would fold the same way on all four sides.
    float tiltX = random.nextFloat(-0.1f, 0.1f);
    float tiltZ = random.nextFloat(-0.1f, 0.1f);
    for (int i = 0; i < side; i++) {
      for (int j = 0; j < side; j++) {
        float x = (i - (side - 1) * (0.5f + tiltZ / 5)) * SPACING;
        float z = (j - (side - 1) * (0.5f + tiltX / 5)) * SPACING;
        float y = height + tiltX * x + tiltZ * z + random.nextFloat(SPACING / 100);
        vertices[i][j] = world.spawn(new Position(x, y, z), new Before(x, y, z));
      }
    }
    join(world, vertices, 1, 0, STRETCH);
    join(world, vertices, 0, 1, STRETCH);
    join(world, vertices, 1, 1, SHEAR);
    join(world, vertices, 1, -1, SHEAR);
    stiffen(world, vertices);
    cover(world, vertices);
  }

  /** Ties each vertex to the one that lies this far along the two directions of the weave. */
  private static void join(World world, long[][] vertices, int di, int dj, float stiffness) {
    int side = vertices.length;
    float rest = SPACING * (float) Math.sqrt(di * di + dj * dj);
    for (int i = 0; i + di < side; i++) {
      for (int j = Math.max(0, -dj); j < side - Math.max(0, dj); j++) {
        world.spawn(new Spring(vertices[i][j], vertices[i + di][j + dj], rest, stiffness));
      }
    }
  }

  private static void stiffen(World world, long[][] vertices) {
    for (int i = 0; i < vertices.length; i++) {
      for (int j = 1; j + 1 < vertices.length; j++) {
        world.spawn(new Hinge(vertices[i][j - 1], vertices[i][j], vertices[i][j + 1]));
        world.spawn(new Hinge(vertices[j - 1][i], vertices[j][i], vertices[j + 1][i]));
      }
    }
  }

  private static void cover(World world, long[][] vertices) {
    int squares = vertices.length - 1;
    Shape unknown = new Shape(0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (int i = 0; i < squares; i++) {
      long[] near = vertices[i];
      long[] far = vertices[i + 1];
      for (int j = 0; j < squares; j++) {
        Color dye = plaid(i, j, squares);
        // Folds run outwards from the middle, and look smooth where the diagonals do too.
        boolean rising = (2 * i < squares) == (2 * j < squares);
        int from = rising ? j : j + 1;
        int to = rising ? j + 1 : j;
        world.spawn(new Facet(near[to], near[from], far[to]), unknown, dye);
        world.spawn(new Facet(far[from], far[to], near[from]), unknown, dye);
      }
    }
  }

  /** Gingham: darker where a dyed stripe of the warp crosses one of the weft. */
  private static Color plaid(int i, int j, int squares) {
    return Color.srgb(DYES[dyed(i, squares) + dyed(j, squares)]);
  }

  /** Stripes are whole squares wide, and lie evenly about the middle. */
  private static int dyed(int square, int squares) {
    int width = Math.max(1, Math.round((float) squares / STRIPES));
    return Math.floorDiv(square - (squares - width) / 2, width) & 1;
  }
}
