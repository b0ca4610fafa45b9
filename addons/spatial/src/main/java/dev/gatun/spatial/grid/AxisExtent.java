package dev.gatun.spatial.grid;

/**
 * The cells of one axis between the least and the greatest coordinate, or all of a periodic one.
 */
final class AxisExtent {
  private AxisBinning binning;
  private long first;
  private long last;
  private double base;
  private int lowest;
  private int highest;

  AxisExtent(AxisBinning binning) {
    this.binning = binning;
  }

  void span(AxisBinning with, double least, double greatest) {
    binning = with;
    first = binning.periodic() ? binning.lowest() : binning.cell(least);
    last = binning.periodic() ? binning.highest() : binning.cell(greatest);
    base = (double) first;
    lowest = binning.periodic() ? -cells() : 0;
    highest = binning.periodic() ? 2 * cells() - 1 : cells() - 1;
  }

  AxisBinning binning() {
    return binning;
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
    return placeOfEnd(centre - binning.reach(radius));
  }

  int lastPlace(double centre, double radius) {
    return placeOfEnd(centre + binning.reach(radius));
  }

  private int unclamped(double coordinate) {
    return (int) (binning.floor(coordinate) - base);
  }
}
