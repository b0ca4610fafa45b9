package dev.gatun.spatial.grid;

/**
 * The cells of one axis between the least and the greatest coordinate, or all of a periodic one.
 */
final class Extent {
  private Ruler ruler;
  private long first;
  private long last;
  private double base;
  private int lowest;
  private int highest;

  Extent(Ruler ruler) {
    this.ruler = ruler;
  }

  void span(Ruler with, double least, double greatest) {
    ruler = with;
    first = ruler.periodic() ? ruler.lowest() : ruler.cell(least);
    last = ruler.periodic() ? ruler.highest() : ruler.cell(greatest);
    base = (double) first;
    lowest = ruler.periodic() ? -cells() : 0;
    highest = ruler.periodic() ? 2 * cells() - 1 : cells() - 1;
  }

  Ruler ruler() {
    return ruler;
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  long length() {
    return last - first + 1;
  }

  // The methods below are for a dense grid, whose cells are few enough for an int.

  int cells() {
    return (int) length();
  }

  /** Returns the cell of an entity's wrapped coordinate, counted from the first. */
  int placeOf(double coordinate) {
    return Math.min(Math.max(unclamped(coordinate), 0), cells() - 1);
  }

  /** The same for an end of a search, which may lie up to a period outside a periodic axis. */
  int placeOfEnd(double coordinate) {
    return Math.min(Math.max(unclamped(coordinate), lowest), highest);
  }

  int firstPlace(double centre, double radius) {
    return placeOfEnd(centre - ruler.reach(radius));
  }

  int lastPlace(double centre, double radius) {
    return placeOfEnd(centre + ruler.reach(radius));
  }

  private int unclamped(double coordinate) {
    return (int) (ruler.floor(coordinate) - base);
  }
}
