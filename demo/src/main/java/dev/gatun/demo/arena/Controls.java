package dev.gatun.demo.arena;

/**
 * All that the wizard is told in one tick, by the {@link Player} or the {@link Autopilot}. The game
 * reads nothing else of the outside, so the same controls replay the same game.
 *
 * @param moveX with {@code moveY}, the direction to walk in, at any length
 * @param aimX with {@code aimY}, the place to shoot at
 * @param nova whether to loose a ring of bolts
 */
record Controls(float moveX, float moveY, float aimX, float aimY, boolean fire, boolean nova) {
  static final Controls IDLE = new Controls(0, 0, 0, 0, false, false);
}
