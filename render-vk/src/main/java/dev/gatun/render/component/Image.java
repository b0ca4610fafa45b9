package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Draws an entity as a flat picture in its own xy plane, such as a sprite of a 2D game. Of two
 * images, the one nearer to the camera covers the other. An unknown id draws nothing.
 *
 * @param id what {@code Assets.image} gave the picture or sheet
 * @param frame which of the sheet's frames shows. It wraps round, so a counter can animate it.
 */
@Component
public record Image(int id, int frame) {
  /** Returns another frame of the same sheet. */
  public Image withFrame(int index) {
    return new Image(id, index);
  }
}
