package dev.gatun.space;

import dev.gatun.error.GatunException;
import dev.gatun.error.SpaceError;
import dev.gatun.memory.bits.Internal;
import dev.gatun.simd.source.StandIn;
import java.util.function.IntBinaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A box of cells in two or three dimensions. A cell goes by its number, {@code x + width * (y +
 * height * z)}, and covers the points from its coordinates up to the next cell's.
 *
 * @param depth 1 for two dimensions
 * @param periodic whether each edge joins the opposite one. Otherwise the edges are walls.
 */
public record Space(int width, int height, int depth, boolean periodic) {
  /** Stands for no cell. */
  public static final int NONE = -1;

  /** The most cells in a space. */
  public static final int MAX_CELLS = 1 << 28;

  /** Refuses a side below 1, and more than {@link #MAX_CELLS}. */
  public Space {
    if (width < 1 || height < 1 || depth < 1 || (double) width * height * depth > MAX_CELLS) {
      throw SpaceError.BAD_SPACE.exception(
          "A space is %s by %s by %s. Give each side at least 1, and at most %s cells in all."
              .formatted(width, height, depth, MAX_CELLS));
    }
  }

  /** Returns a torus. */
  public static Space periodic(int width, int height) {
    return new Space(width, height, 1, true);
  }

  /** Returns a box whose faces join the opposite ones. */
  public static Space periodic(int width, int height, int depth) {
    return new Space(width, height, depth, true);
  }

  /** Returns a rectangle with walls. */
  public static Space walled(int width, int height) {
    return new Space(width, height, 1, false);
  }

  /** Returns a box with walls. */
  public static Space walled(int width, int height, int depth) {
    return new Space(width, height, depth, false);
  }

  /** Returns how many cells there are. */
  public int cells() {
    return width * height * depth;
  }

  /** Returns whether a number is a cell's. */
  public boolean contains(int cell) {
    return cell >= 0 && cell < cells();
  }

  /** Returns a cell's first coordinate. */
  public int x(int cell) {
    return cell - quotient(check(cell), width) * width;
  }

  /** Returns a cell's second coordinate. */
  public int y(int cell) {
    return quotient(cell, width) - z(cell) * height;
  }

  /** Returns a cell's third coordinate. */
  public int z(int cell) {
    return quotient(check(cell), width * height);
  }

  /** Returns the cell with these coordinates, wrapped if need be, or {@link #NONE} past a wall. */
  public int cell(int x, int y) {
    return periodic || (x >= 0 && x < width && y >= 0 && y < height) ? nearest(x, y) : NONE;
  }

  /** Does so in three dimensions. */
  public int cell(int x, int y, int z) {
    int inPlane = cell(x, y);
    return inPlane != NONE && (periodic || (z >= 0 && z < depth))
        ? inPlane + width * height * fit(z, depth)
        : NONE;
  }

  /** Returns the cell with these coordinates, wrapped if need be, or the nearest past a wall. */
  public int nearest(int x, int y) {
    return fit(x, width) + width * fit(y, height);
  }

  /** Does so in three dimensions. */
  public int nearest(int x, int y, int z) {
    return nearest(x, y) + width * height * fit(z, depth);
  }

  /** Returns the cell that covers a point, wrapped if need be, or the nearest past a wall. */
  public int cellAt(float x, float y) {
    return nearest(floor(x), floor(y));
  }

  /** Does so in three dimensions. */
  public int cellAt(float x, float y, float z) {
    return nearest(floor(x), floor(y), floor(z));
  }

  /** Returns the cell so many steps from another, or {@link #NONE} past a wall. */
  public int offset(int cell, int dx, int dy) {
    return offset(cell, dx, dy, 0);
  }

  /** Does so in three dimensions. */
  public int offset(int cell, int dx, int dy, int dz) {
    return cell(step(x(cell), dx, width), step(y(cell), dy, height), step(z(cell), dz, depth));
  }

  /** Returns the steps along x from one cell to another, by the shorter way round. */
  public int dx(int from, int to) {
    return shortest(x(to) - x(from), width);
  }

  /** Returns those along y. */
  public int dy(int from, int to) {
    return shortest(y(to) - y(from), height);
  }

  /** Returns those along z. */
  public int dz(int from, int to) {
    return shortest(z(to) - z(from), depth);
  }

  /** Returns the length of the shortest straight line between the centres of two cells. */
  public double distance(int from, int to) {
    double dx = dx(from, to);
    double dy = dy(from, to);
    double dz = dz(from, to);
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /**
   * Returns the cells around a cell in a new array, by rising z, y and x before wrapping. Each
   * comes once, also where the neighbourhood reaches all the way round.
   */
  public int[] neighbors(int cell, Neighborhood neighborhood) {
    IntStream.Builder cells = IntStream.builder();
    var _ =
        sumOverRuns(
            cell,
            neighborhood,
            (from, to) -> {
              IntStream.range(from, to).filter(other -> other != cell).forEach(cells);
              return 0;
            });
    return cells.build().toArray();
  }

  /** Returns how many cells {@link #neighbors} would. */
  public int neighborCount(int cell, Neighborhood neighborhood) {
    return sumOverRuns(cell, neighborhood, (from, to) -> to - from) - 1;
  }

  /** Returns any cell, each as likely as the others. */
  public int randomCell(RandomGenerator random) {
    return random.nextInt(cells());
  }

  /** Returns any of a cell's {@link #neighbors}, or {@link #NONE} if it has none. */
  public int randomNeighbor(int cell, Neighborhood neighborhood, RandomGenerator random) {
    if (depth > 1 || neighborhood.radius() > 1 || width < 3 || height < 3) {
      return anyNeighbor(cell, neighborhood, random);
    }
    int x = x(cell);
    while (true) {
      // Two bits hold each step plus one, for the four sides and then the four corners.
      int way = random.nextInt() >>> 28 & (neighborhood.diagonal() ? 0b1110 : 0b0110);
      int dx = (0x8858 >> way & 3) - 1;
      int dy = (0xA085 >> way & 3) - 1;
      int next = cell + dx + dy * width;
      // Away from the edges only this test waits for the division, and it is predicted.
      if (x + dx < 0 || x + dx >= width || !contains(next)) {
        next = offset(cell, dx, dy);
      }
      if (next != NONE) {
        return next;
      }
    }
  }

  /** Returns a cell's number, or throws if it is none of this space's. */
  public int check(int cell) {
    if (!contains(cell)) {
      throw noSuchCell(cell);
    }
    return cell;
  }

  /**
   * Adds up a function of each run of consecutive cells around a cell, which is in one of the runs.
   *
   * @hidden
   */
  @Internal
  public int sumOverRuns(int cell, Neighborhood neighborhood, IntBinaryOperator ofRun) {
    int line = quotient(check(cell), width);
    int x = cell - line * width;
    int z = depth == 1 ? 0 : quotient(line, height);
    int y = line - z * height;
    int radius = neighborhood.radius();
    int cost = neighborhood.diagonal() ? 0 : 1;
    int sum = 0;
    for (int dz = -back(z, radius, depth); dz <= ahead(z, radius, depth); dz++) {
      int plane = near(z + dz, depth) * height;
      int left = radius - cost * Math.abs(dz);
      for (int dy = -back(y, left, height), end = ahead(y, left, height); dy <= end; dy++) {
        int start = (plane + near(y + dy, height)) * width;
        int reach = left - cost * Math.abs(dy);
        int from = x - back(x, reach, width);
        int to = x + ahead(x, reach, width) + 1;
        if (from < 0 || to > width) {
          sum += ofRun.applyAsInt(start + near(from, width), start + width);
          to = from < 0 ? to : to - width;
          from = 0;
        }
        sum += ofRun.applyAsInt(start + from, start + to);
      }
    }
    return sum;
  }

  @Override
  public String toString() {
    return "%s %s by %s%s"
        .formatted(
            periodic ? "periodic" : "walled", width, height, depth > 1 ? " by " + depth : "");
  }

  /** Draws from the box around the neighbourhood, of which that fills a sixth or more. */
  private int anyNeighbor(int cell, Neighborhood neighborhood, RandomGenerator random) {
    int radius = neighborhood.radius();
    int x = x(cell);
    while (cells() > 1) {
      int dx = randomStep(x, radius, width, random);
      int dy = randomStep(y(cell), radius, height, random);
      int dz = randomStep(z(cell), radius, depth, random);
      int steps = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
      if (steps > 0 && (neighborhood.diagonal() || steps <= radius)) {
        return offset(cell, dx, dy, dz);
      }
    }
    return NONE;
  }

  private int randomStep(int at, int radius, int size, RandomGenerator random) {
    int back = back(at, radius, size);
    return random.nextInt(back + 1 + ahead(at, radius, size)) - back;
  }

  /** Returns how far back along an axis there are cells that are not as near the other way. */
  private int back(int at, int radius, int size) {
    return Math.min(radius, periodic ? (size - 1) >> 1 : at);
  }

  private int ahead(int at, int radius, int size) {
    return Math.min(radius, periodic ? size >> 1 : size - 1 - at);
  }

  /** Shortens a step that could overflow, to one with the same end. */
  private int step(int from, int steps, int size) {
    return from + (periodic ? fit(steps, size) : Math.max(-size, Math.min(steps, size)));
  }

  /** Half way round counts as ahead, as it does for neighbours. */
  private int shortest(int steps, int size) {
    int back = (size - 1) >> 1;
    return periodic ? near(steps + back, size) - back : steps;
  }

  private int fit(int coordinate, int size) {
    return fit(coordinate, size, periodic);
  }

  @StandIn(OnLanes.class)
  private static int fit(int coordinate, int size, boolean wraps) {
    if (coordinate >= 0 && coordinate < size) {
      return coordinate;
    }
    return wraps ? Math.floorMod(coordinate, size) : coordinate < 0 ? 0 : size - 1;
  }

  private static int near(int coordinate, int size) {
    return near(coordinate, size, size);
  }

  private static int near(int coordinate, int size, int period) {
    return coordinate + (coordinate < 0 ? period : coordinate >= size ? -period : 0);
  }

  @StandIn(OnLanes.class)
  private static int quotient(int dividend, int divisor) {
    return dividend / divisor;
  }

  private static int floor(float value) {
    int whole = Math.max((int) value, Integer.MIN_VALUE + 1);
    return value < (float) whole ? whole - 1 : whole;
  }

  private GatunException noSuchCell(int cell) {
    return SpaceError.NO_SUCH_CELL.exception(
        "%s is no cell of the space, which is %s. %s."
            .formatted(
                cell,
                this,
                cell == NONE ? "Test for Space.NONE first" : "Give 0 to " + (cells() - 1)));
  }

  /** Lanes would divide ints one row at a time. */
  @SuppressWarnings("UnusedMethod") // Lanes find them by name.
  private static final class OnLanes {
    private OnLanes() {}

    /** Leaves a coordinate that is more than a side outside a periodic space to scalar code. */
    static int fit(int coordinate, int size, boolean wraps) {
      int once = near(coordinate, size, wraps ? size : 0);
      int inside = Math.max(0, Math.min(once, size - 1));
      if (wraps && inside != once) {
        throw new ArithmeticException();
      }
      return inside;
    }

    /** Exact for the numbers of cells. */
    static int quotient(int dividend, int divisor) {
      return (int) ((dividend + 0.5) * (1.0 / divisor));
    }
  }
}
