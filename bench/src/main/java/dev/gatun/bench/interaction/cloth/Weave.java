package dev.gatun.bench.interaction.cloth;

import java.util.SplittableRandom;

/** A square of knots that hangs from two corners, and the physics that all contestants share. */
final class Weave {
  static final float GAP = 0.01f;
  static final float STEP = 1f / 1200;
  static final float FALL = 9.81f * STEP * STEP;

  private static final float DAMPING = 0.999f;

  /** The knots at the ends of each yarn. */
  final int[] from;

  final int[] to;

  private final int side;

  /** Makes the square that comes nearest to so many knots. */
  Weave(int knots, boolean shuffled) {
    side = Math.max(3, (int) Math.round(Math.sqrt(knots)));
    from = new int[2 * side * (side - 1)];
    to = new int[from.length];
    // Four passes, in each of which no yarn waits for the result of another.
    int yarn = 0;
    for (int stride : new int[] {1, side}) {
      for (int parity = 0; parity < 2; parity++) {
        for (int knot = 0; knot < side * side; knot++) {
          int along = knot / stride % side;
          if (along % 2 == parity && along + 1 < side) {
            from[yarn] = knot;
            to[yarn++] = knot + stride;
          }
        }
      }
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int i = from.length - 1; shuffled && i > 0; i--) {
      int other = random.nextInt(i + 1);
      swap(from, i, other);
      swap(to, i, other);
    }
  }

  /** Returns where Verlet's step takes a coordinate without any force. */
  static float coast(float now, float earlier) {
    return now + DAMPING * (now - earlier);
  }

  /** Returns the share of the way to the other end by which a yarn moves a knot of unit mass. */
  static float pull(float dx, float dy, float dz, float length, float inverseMasses) {
    float distance = (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
    return (distance - length) / (distance * inverseMasses);
  }

  int knots() {
    return side * side;
  }

  float x(int knot) {
    return GAP * (knot % side);
  }

  float z(int knot) {
    int row = knot / side;
    return GAP * row;
  }

  float inverseMass(int knot) {
    return knot == 0 || knot == side - 1 ? 0 : 1;
  }

  private static void swap(int[] array, int i, int j) {
    int kept = array[i];
    array[i] = array[j];
    array[j] = kept;
  }
}
