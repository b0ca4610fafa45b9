package dev.gatun.spatial;

import dev.gatun.component.Component;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where an entity is: in its parent's space if it has a parent, and otherwise in the world's. */
@Component
public record Position(float x, float y, float z) {
  /** Returns the position at a vector. */
  public static Position of(Vector3fc vector) {
    return new Position(vector.x(), vector.y(), vector.z());
  }

  /** Returns a new vector. */
  public Vector3f toVector() {
    return new Vector3f(x, y, z);
  }
}
