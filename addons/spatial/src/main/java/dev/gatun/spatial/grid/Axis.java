package dev.gatun.spatial.grid;

/** A direction of a grid, in the order in which its position fields were named. */
public enum Axis {
  /** The first coordinate. */
  X,
  /** The second coordinate. */
  Y,
  /** The third coordinate, which a 2D grid lacks. */
  Z
}
