package dev.gatun.bench.edge;

import java.util.SplittableRandom;

/** A square sheet pinned at two corners, with an edge between each two neighbours. */
final class Sheet {
  static final int SUBSTEPS = 20;
  static final float STEP = 1f / 60 / SUBSTEPS;
  static final float DAMPING = 0.999f;
  static final float FALL = 9.81f * STEP * STEP;

  final int side;
  final int vertices;
  final float gap;
  final int[] a;
  final int[] b;

  /** Unless they are shuffled, the edges come in four colours, none of which shares a vertex. */
  Sheet(int side, boolean shuffled) {
    this.side = side;
    this.vertices = side * side;
    this.gap = 1f / side;
    this.a = new int[2 * side * (side - 1)];
    this.b = new int[a.length];
    int edge = 0;
    for (int colour = 0; colour < 4; colour++) {
      for (int i = 0; i < vertices; i++) {
        int along = colour < 2 ? i % side : i / side;
        if (along % 2 == colour % 2 && along < side - 1) {
          a[edge] = i;
          b[edge++] = i + (colour < 2 ? 1 : side);
        }
      }
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int i = a.length - 1; shuffled && i > 0; i--) {
      int other = random.nextInt(i + 1);
      swap(a, i, other);
      swap(b, i, other);
    }
  }

  float x(int vertex) {
    return vertex % side * gap;
  }

  float z(int vertex) {
    int row = vertex / side;
    return row * gap;
  }

  float weight(int vertex) {
    return vertex == 0 || vertex == side - 1 ? 0 : 1;
  }

  private static void swap(int[] array, int i, int j) {
    int kept = array[i];
    array[i] = array[j];
    array[j] = kept;
  }
}
