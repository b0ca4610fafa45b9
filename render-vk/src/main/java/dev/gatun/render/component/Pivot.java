package dev.gatun.render.component;

import dev.gatun.component.Component;
import dev.gatun.component.Default;

/**
 * The point of an {@link Image} that lies at the entity's position, and about which it turns, grows
 * and flips. (0, 0) is the lower left corner and (1, 1) the upper right.
 */
@Component
public record Pivot(float x, float y) {
  /** Returns the middle, which an image without a pivot has. */
  @Default
  public static Pivot center() {
    return new Pivot(0.5f, 0.5f);
  }

  /** Returns the middle of the lower edge, where a figure's feet are. */
  public static Pivot bottom() {
    return new Pivot(0.5f, 0);
  }
}
