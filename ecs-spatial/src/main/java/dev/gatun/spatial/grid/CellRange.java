package dev.gatun.spatial.grid;

/** Consecutive cells of one axis, which on a periodic axis may continue at its start. */
final class CellRange {
  /** Covers the rounding of offsets and of their squares, so that no cell is missed. */
  private static final double SLACK = 0x1p-48;

  /** The square of a shorter offset may round to zero. */
  private static final double SHORTEST = 1e-150;

  private long first;
  private long last = -1;

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  long length() {
    return Math.max(0, last - first + 1);
  }

  /** Takes the cells that hold the wrapped coordinates given, or all of a periodic axis. */
  void span(Ruler ruler, double least, double greatest) {
    first = ruler.periodic() ? ruler.lowest() : ruler.cell(least);
    last = ruler.periodic() ? ruler.highest() : ruler.cell(greatest);
  }

  /** Takes the one cell of the axis that a 2D grid lacks. */
  void flatten() {
    first = 0;
    last = 0;
  }

  /** Takes the occupied cells within a radius, each once. Returns whether it may cross the seam. */
  boolean around(Ruler ruler, CellRange occupied, double centre, double radius) {
    double reach = radius * (1 + SLACK) + SHORTEST;
    if (!ruler.periodic()) {
      first = Math.max(occupied.first, ruler.cell(centre - reach));
      last = Math.min(occupied.last, ruler.cell(centre + reach));
      return false;
    }
    reach += (Math.abs(ruler.min()) + Math.abs(ruler.max())) * SLACK;
    long cells = occupied.length();
    first = ruler.unclampedCell(centre - reach);
    last = ruler.unclampedCell(centre + reach);
    if (2 * reach >= ruler.period() || length() >= cells) {
      first = 0;
      last = cells - 1;
      return true;
    }
    if (first < 0) {
      first += cells;
      last += cells;
    }
    return last >= cells;
  }

  /** Returns the place of the first cell among the occupied ones, which are few enough to count. */
  int firstIn(CellRange occupied) {
    return (int) (first - occupied.first);
  }

  /** Returns the cell that is {@code step} cells into this range. */
  long cell(long step, CellRange occupied) {
    long cell = first + step;
    return cell > occupied.last ? cell - occupied.length() : cell;
  }
}
