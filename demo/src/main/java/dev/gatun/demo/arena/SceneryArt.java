package dev.gatun.demo.arena;

import java.util.SplittableRandom;

/** Paints one frame of each tile and prop. Most frames are variants rather than steps in time. */
final class SceneryArt {
  /** The bits of a frame of paving that say on which sides grass grows over its edge. */
  static final int NORTH = 1;

  static final int EAST = 2;
  static final int SOUTH = 4;
  static final int WEST = 8;

  /** The step from one variant of paving to the next. */
  static final int EDGES = 16;

  private static final int SIDE = Look.TEXELS;
  private static final int TURF = 0xFF24403C;
  private static final int[] BLADES = {0xFF1E3636, 0xFF30544A};
  private static final int[] STONE = {0xFF484C68, 0xFF747C98, 0xFFA4ACC0, 0xFF48785C};

  private SceneryArt() {}

  static Canvas grass(int frame) {
    SplittableRandom random = new SplittableRandom(frame);
    Canvas canvas = new Canvas(SIDE, SIDE).box(0, 0, SIDE, SIDE, TURF);
    for (int i = 0; i < 1 + frame % 4; i++) {
      canvas.stamp(random.nextInt(13), random.nextInt(13), "1.1\n.1.\n.00", BLADES);
      canvas.box(random.nextInt(14), random.nextInt(16), 2, 1, BLADES[0]);
    }
    if (frame == 0) {
      canvas.stamp(6, 5, ".0.\n010\n.0.", 0xFF6878A8, 0xFFC8B878);
    }
    return canvas;
  }

  static Canvas paving(int frame) {
    SplittableRandom random = new SplittableRandom(frame);
    Canvas canvas = new Canvas(SIDE, SIDE).box(0, 0, SIDE, SIDE, 0xFF2C2C40);
    for (int slab = 0; slab < 4; slab++) {
      int x = slab % 2 * 8;
      int y = slab / 2 * 8;
      int shade = 0xFF3A3C52 + 0x030303 * random.nextInt(4);
      canvas.box(x, y, 7, 7, shade).box(x, y, 7, 1, shade + 0x0A0A0C);
      canvas.box(x + random.nextInt(6), y + random.nextInt(2, 7), 2, 1, shade - 0x080808);
    }
    for (int along = 0; along < SIDE; along += 2) {
      int deep = random.nextInt(1, 5);
      canvas
          .box(along, 0, 2, (frame & NORTH) == 0 ? 0 : deep, TURF)
          .box(along, SIDE - deep, 2, (frame & SOUTH) == 0 ? 0 : deep, TURF)
          .box(0, along, deep, (frame & WEST) == 0 ? 0 : 2, TURF)
          .box(SIDE - deep, along, deep, (frame & EAST) == 0 ? 0 : 2, TURF);
    }
    return canvas;
  }

  /** Clumps of leaves, each lit from the upper left, and painted from the lowest up. */
  static Canvas tree(int frame) {
    int[] leaves =
        frame == 0
            ? new int[] {0xFF6C3038, 0xFFA85038, 0xFFD88848}
            : new int[] {0xFF1C4448, 0xFF2C6C58, 0xFF509868};
    SplittableRandom random = new SplittableRandom(frame);
    Canvas canvas =
        new Canvas(44, 54)
            .box(19, 30, 6, 22, 0xFF48302C)
            .box(19, 30, 2, 22, 0xFF704C38)
            .box(17, 51, 10, 2, 0xFF48302C)
            .oval(22, 23, 18, 16, leaves[0]);
    for (int y = 33; y > 6; y -= 5) {
      double half = 15 * Math.sqrt(1 - Math.pow((y - 23) / 17.0, 2));
      for (double x = 22 + half; x >= 21 - half; x -= half / 2) {
        double size = random.nextDouble(4.5, 6);
        double top = y + random.nextDouble(-1.5, 1.5);
        canvas
            .oval(x, top, size, size, leaves[0])
            .oval(x - 1, top - 1, size - 1, size - 1.5, leaves[1]);
        if (x + y < 50) {
          canvas.oval(x - 1.5, top - 2.5, size - 3, size - 3.7, leaves[2]);
        }
      }
    }
    return canvas.outlined();
  }

  /** The first is whole, and the others are broken off. */
  static Canvas pillar(int frame) {
    int top = 4 + 10 * frame;
    Canvas canvas = new Canvas(16, 40);
    for (int x = 0; x < 10; x++) {
      int from = top + (frame == 0 ? 0 : x * 7 % 3 + x / 3);
      canvas.box(3 + x, from, 1, 36 - from, STONE["2212110100".charAt(x) - '0']);
    }
    String slab = "22222222222222\n21111111111110\n11111111111100\n.000000000000.";
    if (frame == 0) {
      canvas.stamp(1, 1, slab, STONE);
    }
    return canvas.stamp(1, 35, slab, STONE).stamp(3, 31, "3\n33.3\n.333\n3333.3", STONE).outlined();
  }

  static Canvas grave(int frame) {
    String stone =
        frame == 0
            ? """
            ..........
            ...2222...
            ..211110..
            .21111110.
            .21000010.
            .21111110.
            .21000110.
            .21111110.
            .23111110.
            .33131110.
            0333000000
            """
            : """
            ....21....
            ....21....
            .22221111.
            .00021000.
            ....21....
            ....21....
            ....21....
            ....21....
            ....31....
            ..233110..
            .03300000.
            """;
    return new Canvas(12, 13).stamp(1, 1, stone, STONE).outlined();
  }

  static Canvas brazier(int frame) {
    String bowl =
        """
        2222222222
        2111111100
        .11111100.
        ...1100...
        ....10....
        ....10....
        ....10....
        ...2110...
        ..211100..
        """;
    double sway = Math.sin(Math.PI / 2 * frame);
    return new Canvas(12, 24)
        .stamp(1, 14, bowl, STONE)
        .outlined()
        .oval(6, 11.5, 4, 3, 0xFFF05828)
        .oval(6 + sway, 8, 2.4, 4.5 + frame % 2, 0xFFF05828)
        .oval(6 + sway / 2, 10.5, 2.4, 3.8, 0xFFFFB038)
        .oval(6, 12.5, 1.5, 2, 0xFFFFF8C0)
        .dot(4 + frame * 3 % 5, 3 - frame, 0xFFFFB038);
  }
}
