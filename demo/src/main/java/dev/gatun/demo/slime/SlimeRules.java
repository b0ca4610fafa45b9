package dev.gatun.demo.slime;

import static dev.gatun.demo.scene.Ranges.check;

/**
 * The parameters of {@link Slime}. An agent moves one cell in a step, and deposits 1.
 *
 * @param side the cells along each edge of the torus
 * @param agents how many there are
 * @param reach how many cells ahead an agent senses
 * @param angle the radians between its middle sensor and each of the others
 * @param turn the most radians that it turns in a step
 * @param decay the share of the trail that fades in a step
 */
public record SlimeRules(int side, int agents, float reach, float angle, float turn, float decay) {
  /** A million agents. */
  public static final SlimeRules LARGE = new SlimeRules(1024, 1_000_000, 9, 0.8f, 0.8f, 0.2f);

  /** Refuses values that make no sense. */
  public SlimeRules {
    check("side", side, 2, 8192);
    check("agents", agents, 0, 100_000_000);
    check("reach", reach, 0, 1000);
    check("angle", angle, 0, 3.2);
    check("turn", turn, 0, 3.2);
    check("decay", decay, 0, 1);
  }
}
