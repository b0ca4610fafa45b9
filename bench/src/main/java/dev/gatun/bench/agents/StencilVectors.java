package dev.gatun.bench.agents;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The stencil of {@link StencilArrays} between two flat arrays, in hand-written vector code. */
final class StencilVectors {
  private static final VectorSpecies<Float> LANES = FloatVector.SPECIES_PREFERRED;

  float[] cells;
  private float[] spare;
  private final int side;
  private final float weight;

  /** The side must be longer than a vector by at least two. */
  StencilVectors(float[] cells, int side, float weight) {
    this.weight = weight;
    this.side = side;
    this.cells = cells;
    this.spare = new float[side * side];
  }

  void step() {
    for (int y = 0; y < side; y++) {
      blur((y == 0 ? side - 1 : y - 1) * side, y * side, (y == side - 1 ? 0 : y + 1) * side);
    }
    float[] done = spare;
    spare = cells;
    cells = done;
  }

  private void blur(int above, int row, int below) {
    float[] from = cells;
    int last = side - 1;
    for (int x = 1; x < last - LANES.length(); x += LANES.length()) {
      blurVector(above + x, row + x, below + x);
    }
    blurVector(
        above + last - LANES.length(), row + last - LANES.length(), below + last - LANES.length());
    spare[row] =
        (from[row + last] + from[row + 1] + from[above] + from[below] + from[row]) * weight;
    spare[row + last] =
        (from[row + last - 1]
                + from[row]
                + from[above + last]
                + from[below + last]
                + from[row + last])
            * weight;
  }

  private void blurVector(int above, int at, int below) {
    FloatVector.fromArray(LANES, cells, at - 1)
        .add(FloatVector.fromArray(LANES, cells, at + 1))
        .add(FloatVector.fromArray(LANES, cells, above))
        .add(FloatVector.fromArray(LANES, cells, below))
        .add(FloatVector.fromArray(LANES, cells, at))
        .mul(weight)
        .intoArray(spare, at);
  }
}
