package dev.gatun.demo.wolves;

import static dev.gatun.demo.scene.Ranges.check;

/**
 * The parameters of {@link Wolves}.
 *
 * @param side the cells along each edge of the torus
 * @param sheep how many there are at first
 * @param wolves how many there are at first
 * @param regrowth the steps that eaten grass takes to grow
 * @param sheepBirth the chance that a sheep breeds in a step
 * @param wolfBirth the chance that a wolf does
 */
public record WolfRules(
    int side, int sheep, int wolves, int regrowth, double sheepBirth, double wolfBirth) {
  /** The large case of the comparison of agent frameworks. */
  public static final WolfRules LARGE = new WolfRules(100, 1000, 500, 10, 0.4, 0.2);

  /** Refuses values that make no sense. */
  public WolfRules {
    check("side", side, 3, 4096);
    check("sheep", sheep, 0, 10_000_000);
    check("wolves", wolves, 0, 10_000_000);
    check("regrowth", regrowth, 1, 1_000_000);
    check("sheepBirth", sheepBirth, 0, 1);
    check("wolfBirth", wolfBirth, 0, 1);
  }
}
