package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Replaces a mesh's own surface with an uploaded one. An unknown id keeps the mesh's own.
 *
 * @param id a key from {@code Assets}, or below 2²⁴ a position in the order of upload
 */
@Component
public record Material(int id) {
  /** The surface that the mesh was uploaded with. */
  public static final Material OWN = new Material(0);
}
