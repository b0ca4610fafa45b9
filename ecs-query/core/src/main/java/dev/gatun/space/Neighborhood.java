package dev.gatun.space;

import dev.gatun.error.SpaceError;
import java.util.Arrays;

/**
 * The cells around a cell, without that cell itself.
 *
 * @param radius how many steps away they may be
 * @param diagonal whether a diagonal step counts as one, which gives a square or a cube
 */
public record Neighborhood(int radius, boolean diagonal) {
  /** A system that asks for one of these for each entity allocates nothing. */
  private static final Neighborhood[] SMALL = new Neighborhood[32];

  static {
    Arrays.setAll(SMALL, place -> new Neighborhood(place / 2 + 1, place % 2 == 1));
  }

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
    return of(radius, true);
  }

  /** Returns the diamond or octahedron of so many steps along the axes. */
  public static Neighborhood vonNeumann(int radius) {
    return of(radius, false);
  }

  private static Neighborhood of(int radius, boolean diagonal) {
    return radius >= 1 && radius <= SMALL.length / 2
        ? SMALL[2 * radius - (diagonal ? 1 : 2)]
        : new Neighborhood(radius, diagonal);
  }
}
