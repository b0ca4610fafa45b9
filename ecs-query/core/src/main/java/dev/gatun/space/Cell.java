package dev.gatun.space;

/** Where an {@code @EachCell} system is. Valid during the call that gets it. */
public interface Cell {
  /** Returns the cell's number in its space. */
  int number();

  /** Returns the first coordinate. */
  int x();

  /** Returns the second coordinate. */
  int y();

  /** Returns the third coordinate, which is zero in two dimensions. */
  int z();
}
