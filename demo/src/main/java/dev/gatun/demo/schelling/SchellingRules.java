package dev.gatun.demo.schelling;

import static dev.gatun.demo.scene.Ranges.check;

/**
 * The parameters of {@link Schelling}.
 *
 * @param side the cells along each wall
 * @param agents how many there are of both groups together
 * @param radius how far an agent looks along each axis
 * @param needs how many of its own group it wants to see
 */
public record SchellingRules(int side, int agents, int radius, int needs) {
  /** The large case of the comparison of agent frameworks. */
  public static final SchellingRules LARGE = new SchellingRules(100, 8000, 2, 8);

  /** Refuses values that make no sense. */
  public SchellingRules {
    check("side", side, 1, 4096);
    check("agents (one to a cell)", agents, 0, side * side);
    check("radius", radius, 1, 100);
    check("needs", needs, 0, Integer.MAX_VALUE);
  }
}
