package dev.gatun.spatial.grid;

/** The cells of one axis that a search of a hashed grid reaches, each once. */
final class CellRange {
  /** On a periodic axis, these may lie outside the period. */
  private long first;

  private long last;
  private boolean ambiguous;

  void around(Extent extent, double centre, double radius) {
    Ruler ruler = extent.ruler();
    double reach = ruler.reach(radius);
    ambiguous = false;
    if (!ruler.periodic()) {
      first = Math.max(extent.first(), ruler.cell(centre - reach));
      last = Math.min(extent.last(), ruler.cell(centre + reach));
      return;
    }
    first = (long) ruler.floor(centre - reach);
    last = (long) ruler.floor(centre + reach);
    if (reach >= ruler.period() || length() > extent.length()) {
      first = 0;
      last = extent.last();
      ambiguous = true;
    }
  }

  long length() {
    return Math.max(0, last - first + 1);
  }

  boolean covers(Extent extent) {
    return length() == extent.length();
  }

  /** Returns whether a cell may hold entities whose nearest images are on different sides. */
  boolean isAmbiguous() {
    return ambiguous;
  }

  /** Returns the period, from -1 to 1, of the cell that is {@code step} cells into this range. */
  int image(Extent extent, long step) {
    return first + step < extent.first() ? -1 : first + step > extent.last() ? 1 : 0;
  }

  long cell(Extent extent, long step) {
    return first + step - image(extent, step) * extent.length();
  }
}
