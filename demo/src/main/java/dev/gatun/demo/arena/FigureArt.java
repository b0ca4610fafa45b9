package dev.gatun.demo.arena;

import java.util.SplittableRandom;

/** Paints one frame of each thing that moves. Figures face to the right. */
final class FigureArt {
  private static final int WHITE = 0xFFFFFFFF;
  private static final int DARK = 0xFF1C1428;

  private FigureArt() {}

  static Canvas wizard(int frame) {
    int[] colours = {
      0xFF2848B0, 0xFF4C84F0, 0xFFFFD048, 0xFFF8C098, DARK, WHITE, 0xFF98603C, 0xFF90F8FF
    };
    String body =
        """
        ...01...........
        ....011.........
        ....0111.....7..
        ....01111...757.
        ...001111....7..
        ...2222222...6..
        .00011111111.6..
        ...533434....6..
        ...533333....6..
        ...0555555...6..
        ..0015555111.3..
        ..001155511113..
        ..00111511...6..
        ..00222222...6..
        ..00111111...6..
        .0001111111..6..
        """;
    return feet(new Canvas(18, 20), 5, 9, 17, frame, colours[6])
        .stamp(1, 2 - frame % 2, body, colours)
        .outlined();
  }

  static Canvas slime(int frame) {
    double squash = new double[] {0, 1, 0, -1}[frame];
    double wide = 5 + squash;
    double tall = 4 - 0.7 * squash;
    double middle = 12 - tall + Math.min(0, 2 * squash);
    int eyes = (int) middle;
    return new Canvas(14, 13)
        .oval(7, middle, wide, tall, 0xFF2E9048)
        .oval(6.7, middle - 0.9, wide - 0.8, tall - 0.9, 0xFF68D058)
        .box(4, eyes - 2, 2, 1, 0xFFD8FFB0)
        .box(7, eyes - 1, 1, 2, DARK)
        .box(10, eyes - 1, 1, 2, DARK)
        .outlined();
  }

  static Canvas bat(int frame) {
    int[] colours = {0xFF6838A0, 0xFFA868D8, 0xFFFFE060};
    String wings =
        switch (frame) {
          case 0 ->
              """
              1............1
              11..........11
              011........110
              .011......110.
              ..001....100..
              """;
          case 2 ->
              """
              ..............
              ..............
              ..............
              ..............
              ...11....11...
              ..110....011..
              ..10......01..
              ..1........1..
              """;
          default ->
              """
              ..............
              ..............
              ..11......11..
              .1111....1111.
              11000....00011
              1.0.0....0.0.1
              """;
        };
    String body =
        """
        1..1
        1111
        1212
        0110
        .00.
        """;
    int top = frame == 2 ? 1 : 2;
    return new Canvas(16, 17)
        .stamp(1, top, wings, colours)
        .stamp(6, top + 2, body, colours)
        .outlined();
  }

  static Canvas skeleton(int frame) {
    int[] colours = {0xFFA8A098, 0xFFF0E8D0, DARK, 0xFFF04838, 0xFFA0B8D0};
    String body =
        """
        ..01111...
        .0111111.4
        .0123123.4
        .0111111.4
        ..01010..4
        ...01....4
        .0111110.0
        .0.010.011
        ..01110...
        """;
    return feet(new Canvas(12, 15), 3, 6, 11, frame, colours[1])
        .box(3, 10, 1, 2, colours[0])
        .box(6, 10, 1, 2, colours[0])
        .stamp(1, 2 - frame % 2, body, colours)
        .outlined();
  }

  static Canvas ogre(int frame) {
    int[] colours = {0xFF982C38, 0xFFE05848, 0xFFF89068, 0xFFF8F0D0, DARK, 0xFFFFE060, 0xFF604038};
    String body =
        """
        ....3........3....
        ....33......33....
        .....30111113.....
        .....01111111.....
        .....01441441.....
        ..0110115115111...
        .0111011111110111.
        011110134443101111
        011100011111001111
        0110011222221.0111
        0110112222222.0111
        1110112222222.1111
        .11.011222221..11.
        ....666656666.....
        ....666666666.....
        ....001...001.....
        """;
    return feet(new Canvas(20, 20), 6, 12, 17, frame, colours[0])
        .stamp(1, 2 - frame % 2, body, colours)
        .outlined();
  }

  /** Both feet are down in the even frames, and each is lifted in one of the odd ones. */
  private static Canvas feet(Canvas canvas, int back, int front, int top, int frame, int argb) {
    return canvas
        .box(back, top - (frame == 1 ? 1 : 0), 2, 2, argb)
        .box(front, top - (frame == 3 ? 1 : 0), 2, 2, argb);
  }

  static Canvas bolt(int frame) {
    return new Canvas(16, 6)
        .oval(8 + frame, 3, 8 - frame, 1.4, 0xC03890FF)
        .oval(11.5, 3, 4.5, 2.6, 0xFF58D8FF)
        .oval(12.5, 3, 2.5 + frame, 1.4, WHITE);
  }

  /** A flash that breaks into a ring of smoke. */
  static Canvas puff(int frame) {
    int colour = new int[] {WHITE, 0xFFFFF0A0, 0xFFFFB060, 0xD0C07868, 0x90706078}[frame];
    Canvas canvas = new Canvas(20, 20);
    double reach = 2 + 1.5 * frame;
    double size = 3.2 - 0.55 * frame;
    for (int i = 0; i < 7; i++) {
      double angle = 2 * Math.PI * i / 7;
      canvas.oval(10 + reach * Math.cos(angle), 10 + reach * Math.sin(angle), size, size, colour);
    }
    return canvas;
  }

  /** White, to be tinted. */
  static Canvas stain(int frame) {
    SplittableRandom random = new SplittableRandom(frame);
    Canvas canvas = new Canvas(16, 10).oval(8, 5, 3.5, 2, WHITE);
    for (int i = 0; i < 6; i++) {
      double size = random.nextDouble(0.7, 2);
      canvas.oval(random.nextInt(2, 14), random.nextInt(2, 8), size, 0.7 * size, WHITE);
    }
    return canvas;
  }

  /** The frame is the radius in texels, so that shadows of all sizes have texels of one size. */
  static Canvas shadow(int frame) {
    int across = frame + 1;
    int down = Math.ceilDiv(across, 2);
    return new Canvas(2 * across, 2 * down).oval(across, down, across, 0.45 * across, 0x90080614);
  }
}
