package dev.gatun.spatial;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;

/** How an entity is turned, as a quaternion. Its length does not matter; zero does not turn. */
@Component
public record Rotation(float x, float y, float z, float w) {
  /** Returns no rotation, which is also what an entity without this component has. */
  @Default
  public static Rotation none() {
    return new Rotation(0, 0, 0, 1);
  }

  /** Returns the rotation of a quaternion. */
  public static Rotation of(Quaternionfc q) {
    return new Rotation(q.x(), q.y(), q.z(), q.w());
  }

  /** Returns a counter-clockwise rotation about an axis. */
  public static Rotation about(float axisX, float axisY, float axisZ, float radians) {
    return of(new Quaternionf().rotationAxis(radians, axisX, axisY, axisZ));
  }

  /** Returns the rotation that turns -z, the way cameras look, along a direction, keeping y up. */
  public static Rotation facing(float x, float y, float z) {
    float yaw = (float) StrictMath.atan2(0 - x, 0 - z);
    float pitch = (float) StrictMath.atan2(y, StrictMath.hypot(x, z));
    return of(new Quaternionf().rotationYXZ(yaw, pitch, 0));
  }

  /** Returns a new quaternion. */
  public Quaternionf toQuaternion() {
    return new Quaternionf(x, y, z, w);
  }
}
