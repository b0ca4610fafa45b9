package dev.gatun.bench.interaction.melt;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Where the melt starts: a face-centred cubic crystal, too hot to stay one. In reduced units. */
public final class Crystal {
  private static final double DENSITY = 0.8442;
  private static final double TEMPERATURE = 1.44;
  private static final double SPACING = StrictMath.cbrt(4 / DENSITY);

  /** In a smaller box, an atom would feel two images of another. */
  private static final int FEWEST_CELLS = 3;

  private final int cells;
  private final double[][] velocities;

  /** Makes the cube of whole unit cells that comes nearest to so many atoms. */
  public Crystal(int atoms) {
    cells = Math.max(FEWEST_CELLS, (int) Math.round(Math.cbrt(atoms / 4.0)));
    velocities = new double[3][];
    SplittableRandom random = new SplittableRandom(1);
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
      double[] drawn = random.doubles(atoms()).toArray();
      double drift = Arrays.stream(drawn).average().orElseThrow();
      velocities[axis] = Arrays.stream(drawn).map(v -> v - drift).toArray();
      squares += Arrays.stream(velocities[axis]).map(v -> v * v).sum();
    }
    double scale = Math.sqrt(TEMPERATURE * 3 * (atoms() - 1) / squares);
    for (double[] along : velocities) {
      Arrays.setAll(along, atom -> along[atom] * scale);
    }
  }

  public int atoms() {
    return 4 * cells * cells * cells;
  }

  /** Returns the length of the periodic box, which starts at zero. */
  public double side() {
    return cells * SPACING;
  }

  public double position(int atom, int axis) {
    int cell = atom / 4 / Math.powExact(cells, axis) % cells;
    // Site 0 is the cell's corner, and each other one is the middle of the face across an axis.
    int site = atom % 4;
    return SPACING * (site == 0 || site == 3 - axis ? cell : cell + 0.5);
  }

  public double velocity(int atom, int axis) {
    return velocities[axis][atom];
  }
}
