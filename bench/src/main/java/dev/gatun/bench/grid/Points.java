package dev.gatun.bench.grid;

import java.util.SplittableRandom;

/** Points in random order that fill a cube, five to a unit cell: about 21 in a unit sphere. */
final class Points {
  final int count;
  final int side;
  final float[] x;
  final float[] y;
  final float[] z;
  final float[] mass;

  Points(int count) {
    this.count = count;
    side = (int) Math.round(Math.cbrt(count / 5.0));
    SplittableRandom random = new SplittableRandom(1);
    x = draw(random, count, side);
    y = draw(random, count, side);
    z = draw(random, count, side);
    mass = draw(random, count, 1);
  }

  private static float[] draw(SplittableRandom random, int count, float bound) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = random.nextFloat(bound);
    }
    return values;
  }
}
