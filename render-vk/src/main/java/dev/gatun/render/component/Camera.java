package dev.gatun.render.component;

import dev.gatun.component.Component;
import dev.gatun.component.Default;

/**
 * Makes an entity the point of view. It looks along its own -z axis. The first one found is used.
 *
 * @param fieldOfView the vertical angle in radians, in perspective
 * @param visibleHeight if positive, projects in parallel and shows this many world units
 */
@Component
public record Camera(float fieldOfView, float visibleHeight, float near, float far) {
  /** Returns a perspective camera of 50 degrees that sees from 0.1 to infinity. */
  @Default
  public static Camera standard() {
    return perspective((float) Math.toRadians(50), 0.1f, Float.POSITIVE_INFINITY);
  }

  /** Returns a perspective camera. {@code far} may be infinite. */
  public static Camera perspective(float fieldOfView, float near, float far) {
    return new Camera(fieldOfView, 0, near, far);
  }

  /** Returns an orthographic camera. */
  public static Camera orthographic(float visibleHeight, float near, float far) {
    return new Camera(0, visibleHeight, near, far);
  }
}
