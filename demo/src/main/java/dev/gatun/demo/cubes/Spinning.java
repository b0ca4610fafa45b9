package dev.gatun.demo.cubes;

import dev.gatun.spatial.RotationMut;
import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** Turns whatever has a {@link Spin}. */
public final class Spinning {
  private Spinning() {}

  /**
   * Takes one Euler step of the quaternion, which needs no sine, and scales it back to length 1.
   */
  @Each
  public static void turn(RotationMut q, SpinRef spin, Time time) {
    float half = time.delta() / 2;
    float x = q.x() + half * (spin.x() * q.w() + spin.y() * q.z() - spin.z() * q.y());
    float y = q.y() + half * (spin.y() * q.w() + spin.z() * q.x() - spin.x() * q.z());
    float z = q.z() + half * (spin.z() * q.w() + spin.x() * q.y() - spin.y() * q.x());
    float w = q.w() - half * (spin.x() * q.x() + spin.y() * q.y() + spin.z() * q.z());
    float length = (float) Math.sqrt(x * x + y * y + z * z + w * w);
    q.x(x / length);
    q.y(y / length);
    q.z(z / length);
    q.w(w / length);
  }
}
