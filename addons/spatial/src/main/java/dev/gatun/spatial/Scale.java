package dev.gatun.spatial;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import org.joml.Vector3fc;

/** How an entity is stretched along its own axes. A negative factor mirrors it. */
@Component
public record Scale(float x, float y, float z) {
  /** Returns the scale that an entity without this component has. */
  @Default
  public static Scale one() {
    return of(1);
  }

  /** Returns the same factor for all axes. */
  public static Scale of(float factor) {
    return new Scale(factor, factor, factor);
  }

  /** Returns the scale of a vector. */
  public static Scale of(Vector3fc vector) {
    return new Scale(vector.x(), vector.y(), vector.z());
  }
}
