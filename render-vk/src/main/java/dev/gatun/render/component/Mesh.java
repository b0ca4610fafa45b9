package dev.gatun.render.component;

import dev.gatun.component.Component;

/**
 * Draws an entity as a built-in shape or an uploaded mesh. An unknown id draws nothing.
 *
 * @param id a key from {@code Assets}, or below 2²⁴ a position in the order of upload
 */
@Component
public record Mesh(int id) {
  /** A cube with sides of 1. */
  public static final Mesh CUBE = new Mesh(0);

  /** A sphere with a diameter of 1. */
  public static final Mesh SPHERE = new Mesh(1);

  /** A square with sides of 1 that faces up. */
  public static final Mesh PLANE = new Mesh(2);

  /** An upright cylinder with a diameter and height of 1. */
  public static final Mesh CYLINDER = new Mesh(3);

  /** An upright cone with a diameter and height of 1. */
  public static final Mesh CONE = new Mesh(4);
}
