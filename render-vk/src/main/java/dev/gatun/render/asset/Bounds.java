package dev.gatun.render.asset;

import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A box along the axes. */
public record Bounds(Vector3fc min, Vector3fc max) {
  /** Returns the middle of the box. */
  public Vector3f center() {
    return min.lerp(max, 0.5f, new Vector3f());
  }

  /** Returns the distance from the middle to a corner. */
  public float radius() {
    return (float) (new Vector3d(min).distance(max.x(), max.y(), max.z()) / 2);
  }

  /** Returns the box around this one and {@code other}. */
  public Bounds union(Bounds other) {
    return new Bounds(min.min(other.min, new Vector3f()), max.max(other.max, new Vector3f()));
  }
}
