package dev.gatun.bench.interaction.fluid;

import java.util.Arrays;

/**
 * The dam break by hand. Each step sorts the particles themselves by cell, so that a search reads
 * three runs of each array. Like the grid, it visits each pair from both ends.
 */
final class CellList {
  private static final double REACH_SQUARED = Water.REACH * Water.REACH;

  private final boolean branchless;
  private final double width;
  private final double height;
  private final int columns;
  private final int rows;
  private final int[] starts;
  private final int[] unsortedCells;
  private final int[] cells;
  private final int[] found;
  private final double[] density;
  private final double[] pressure;
  private final double[] pushX;
  private final double[] pushY;
  private Particles now;
  private Particles spare;
  private double kineticEnergy;

  private static final class Particles {
    final double[] x;
    final double[] y;
    final double[] flowX;
    final double[] flowY;

    Particles(Dam dam) {
      x = dam.x.clone();
      y = dam.y.clone();
      flowX = new double[x.length];
      flowY = new double[x.length];
    }
  }

  /**
   * The usual list tests each candidate with an {@code if}. A branchless one first lists those in
   * reach by arithmetic, which spares the processor its wrong guesses.
   */
  CellList(Dam dam, boolean branchless) {
    this.branchless = branchless;
    width = dam.width;
    height = dam.height;
    // A border of empty cells spares the searches their bounds.
    columns = (int) (width / Water.REACH) + 3;
    rows = (int) (height / Water.REACH) + 3;
    starts = new int[columns * rows + 2];
    int count = dam.x.length;
    unsortedCells = new int[count];
    cells = new int[count];
    found = new int[count];
    density = new double[count];
    pressure = new double[count];
    pushX = new double[count];
    pushY = new double[count];
    now = new Particles(dam);
    spare = new Particles(dam);
  }

  void advance(int steps) {
    for (int step = 0; step < steps; step++) {
      sort();
      weighAll();
      interactAll();
      move();
    }
  }

  double kineticEnergy() {
    return kineticEnergy;
  }

  private void sort() {
    Particles from = now;
    Particles to = spare;
    Arrays.fill(starts, 0);
    for (int i = 0; i < cells.length; i++) {
      int cell = cellAlong(from.y[i], rows) * columns + cellAlong(from.x[i], columns);
      unsortedCells[i] = cell;
      starts[cell + 2]++;
    }
    for (int cell = 2; cell < starts.length; cell++) {
      starts[cell] += starts[cell - 1];
    }
    // Dealing moves each cell's cursor on to the start of the next cell, which is where it belongs.
    for (int i = 0; i < cells.length; i++) {
      int place = starts[unsortedCells[i] + 1]++;
      cells[place] = unsortedCells[i];
      to.x[place] = from.x[i];
      to.y[place] = from.y[i];
      to.flowX[place] = from.flowX[i];
      to.flowY[place] = from.flowY[i];
    }
    now = to;
    spare = from;
  }

  private static int cellAlong(double at, int count) {
    return Math.min(Math.max((int) (at * (1 / Water.REACH)) + 1, 1), count - 2);
  }

  private void weighAll() {
    for (int i = 0; i < cells.length; i++) {
      density[i] = branchless ? weighListed(i) : weigh(i);
      pressure[i] = Water.pressure(density[i]);
    }
  }

  private void interactAll() {
    for (int i = 0; i < cells.length; i++) {
      if (branchless) {
        interactListed(i);
      } else {
        interact(i);
      }
    }
  }

  private double weigh(int i) {
    double[] x = now.x;
    double[] y = now.y;
    double sum = 0;
    for (int row = -1; row <= 1; row++) {
      int cell = cells[i] + row * columns;
      for (int j = starts[cell - 1], end = starts[cell + 2]; j < end; j++) {
        double squared = squared(x[j] - x[i], y[j] - y[i]);
        if (squared <= REACH_SQUARED) {
          sum += Water.kernel(Math.sqrt(squared));
        }
      }
    }
    return sum;
  }

  private void interact(int i) {
    Particles all = now;
    double sumX = 0;
    double sumY = 0;
    for (int row = -1; row <= 1; row++) {
      int cell = cells[i] + row * columns;
      for (int j = starts[cell - 1], end = starts[cell + 2]; j < end; j++) {
        double dx = all.x[j] - all.x[i];
        double dy = all.y[j] - all.y[i];
        double squared = squared(dx, dy);
        if (squared <= REACH_SQUARED && j != i) {
          double both = pressure[i] + pressure[j];
          double approach = (all.flowX[i] - all.flowX[j]) * dx + (all.flowY[i] - all.flowY[j]) * dy;
          if (approach > 0) {
            both += Water.viscosity(approach, squared, density[i] + density[j]);
          }
          double pull = both * Water.gradient(Math.sqrt(squared));
          sumX += pull * dx;
          sumY += pull * dy;
        }
      }
    }
    pushX[i] = sumX;
    pushY[i] = sumY;
  }

  /** Puts the particles in reach into {@link #found}, and returns their number. */
  private int list(int i) {
    double[] x = now.x;
    double[] y = now.y;
    int count = 0;
    for (int row = -1; row <= 1; row++) {
      int cell = cells[i] + row * columns;
      for (int j = starts[cell - 1], end = starts[cell + 2]; j < end; j++) {
        double room = REACH_SQUARED - squared(x[j] - x[i], y[j] - y[i]);
        found[count] = j;
        count += (int) (~Double.doubleToRawLongBits(room) >>> 63);
      }
    }
    return count;
  }

  private double weighListed(int i) {
    double[] x = now.x;
    double[] y = now.y;
    double sum = 0;
    for (int k = 0, count = list(i); k < count; k++) {
      int j = found[k];
      sum += Water.kernel(Math.sqrt(squared(x[j] - x[i], y[j] - y[i])));
    }
    return sum;
  }

  /** The list holds the particle itself, which adds zero. */
  private void interactListed(int i) {
    Particles all = now;
    double sumX = 0;
    double sumY = 0;
    for (int k = 0, count = list(i); k < count; k++) {
      int j = found[k];
      double dx = all.x[j] - all.x[i];
      double dy = all.y[j] - all.y[i];
      double squared = squared(dx, dy);
      double approach = (all.flowX[i] - all.flowX[j]) * dx + (all.flowY[i] - all.flowY[j]) * dy;
      double orZero = (approach + Math.abs(approach)) / 2;
      double both =
          pressure[i] + pressure[j] + Water.viscosity(orZero, squared, density[i] + density[j]);
      double pull = both * Water.gradient(Math.sqrt(squared));
      sumX += pull * dx;
      sumY += pull * dy;
    }
    pushX[i] = sumX;
    pushY[i] = sumY;
  }

  private void move() {
    Particles all = now;
    double sum = 0;
    for (int i = 0; i < cells.length; i++) {
      all.flowX[i] += Water.STEP * (pushX[i] + Water.walls(all.x[i], width));
      all.flowY[i] += Water.STEP * (pushY[i] + Water.walls(all.y[i], height) - Water.GRAVITY);
      all.x[i] += Water.STEP * all.flowX[i];
      all.y[i] += Water.STEP * all.flowY[i];
      sum += squared(all.flowX[i], all.flowY[i]) / 2;
    }
    kineticEnergy = sum;
  }

  private static double squared(double x, double y) {
    return x * x + y * y;
  }
}
