package dev.gatun.space;

import dev.gatun.error.SpaceError;

/**
 * The cells around a cell, without that cell itself.
 *
 * @param radius how many steps away they may be
 * @param diagonal whether a diagonal step counts as one, which gives a square or a cube
 */
public record Neighborhood(int radius, boolean diagonal) {
  /** The 8 cells that touch a cell, or 26 in three dimensions. */
  public static final Neighborhood MOORE = moore(1);

  /** The 4 cells that share a side with a cell, or 6 in three dimensions. */
  public static final Neighborhood VON_NEUMANN = vonNeumann(1);

  /** Refuses a radius below 1, or above {@link Space#MAX_CELLS}. */
  public Neighborhood {
    if (radius < 1 || radius > Space.MAX_CELLS) {
      throw SpaceError.BAD_SPACE.exception(
          "A neighbourhood has the radius %s. Give 1 to %s.".formatted(radius, Space.MAX_CELLS));
    }
  }

  /** Returns the square or cube that reaches so far along each axis. */
  public static Neighborhood moore(int radius) {
    return new Neighborhood(radius, true);
  }

  /** Returns the diamond or octahedron of so many steps along the axes. */
  public static Neighborhood vonNeumann(int radius) {
    return new Neighborhood(radius, false);
  }
}
