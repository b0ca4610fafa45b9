package dev.gatun.bench.interaction.cloth;

import java.util.Arrays;

/** {@link Cloth} on plain arrays, with a knot's four numbers side by side. */
final class ClothArrays {
  private final float[] knots;
  private final float[] earlier;
  private final int[] from;
  private final int[] to;
  private final float[] lengths;

  ClothArrays(Weave weave) {
    knots = new float[4 * weave.knots()];
    for (int i = 0; i < weave.knots(); i++) {
      knots[4 * i] = weave.x(i);
      knots[4 * i + 2] = weave.z(i);
      knots[4 * i + 3] = weave.inverseMass(i);
    }
    earlier = knots.clone();
    from = weave.from;
    to = weave.to;
    lengths = new float[from.length];
    Arrays.fill(lengths, Weave.GAP);
  }

  void step() {
    coast();
    tighten();
  }

  Cloth.Knot knot(int index) {
    int at = 4 * index;
    return new Cloth.Knot(knots[at], knots[at + 1], knots[at + 2], knots[at + 3]);
  }

  private void coast() {
    for (int at = 0; at < knots.length; at += 4) {
      float x = knots[at];
      float y = knots[at + 1];
      float z = knots[at + 2];
      knots[at] = Weave.coast(x, earlier[at]);
      knots[at + 1] = Weave.coast(y, earlier[at + 1]) - Weave.FALL * knots[at + 3];
      knots[at + 2] = Weave.coast(z, earlier[at + 2]);
      earlier[at] = x;
      earlier[at + 1] = y;
      earlier[at + 2] = z;
    }
  }

  private void tighten() {
    for (int yarn = 0; yarn < from.length; yarn++) {
      int a = 4 * from[yarn];
      int b = 4 * to[yarn];
      float dx = knots[b] - knots[a];
      float dy = knots[b + 1] - knots[a + 1];
      float dz = knots[b + 2] - knots[a + 2];
      float pull = Weave.pull(dx, dy, dz, lengths[yarn], knots[a + 3] + knots[b + 3]);
      float forth = pull * knots[a + 3];
      float back = pull * knots[b + 3];
      knots[a] += forth * dx;
      knots[a + 1] += forth * dy;
      knots[a + 2] += forth * dz;
      knots[b] -= back * dx;
      knots[b + 1] -= back * dy;
      knots[b + 2] -= back * dz;
    }
  }
}
