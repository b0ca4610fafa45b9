package dev.gatun.render.component;

import dev.gatun.component.Component;
import dev.gatun.component.Default;

/**
 * Draws an entity as a soft round glow, whose light adds to what is behind it.
 *
 * @param size the diameter in world units
 */
@Component
public record Sprite(float size) {
  /** Returns a sprite with a diameter of 1. */
  @Default
  public static Sprite unit() {
    return new Sprite(1);
  }
}
