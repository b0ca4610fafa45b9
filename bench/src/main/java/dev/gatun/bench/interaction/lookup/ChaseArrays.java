package dev.gatun.bench.interaction.lookup;

import java.util.SplittableRandom;

/** {@link Chase} with an array for each field, and indices in place of ids. */
final class ChaseArrays {
  final float[] x;
  final float[] y;
  final float[] z;
  final int[] prey;
  final float[] seen;

  /** Whether all positions change before each step. */
  final boolean moving;

  ChaseArrays(int count, boolean moving) {
    this.moving = moving;
    SplittableRandom random = new SplittableRandom(1);
    x = new float[count];
    y = new float[count];
    z = new float[count];
    for (int i = 0; i < count; i++) {
      x[i] = random.nextFloat();
      y[i] = random.nextFloat();
      z[i] = random.nextFloat();
    }
    prey = random.ints(count, 0, count).toArray();
    seen = new float[count];
  }

  void step() {
    if (moving) {
      for (int i = 0; i < x.length; i++) {
        x[i] = 1 - x[i];
      }
    }
    for (int i = 0; i < prey.length; i++) {
      int other = prey[i];
      seen[i] = x[other] + y[other] + z[other];
    }
  }
}
