package dev.gatun.bench.motion;

import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** The kernels as a user of Gatun writes them. */
public final class PlainMotion {
  private PlainMotion() {}

  /** {@link Kernel#MOVE}. */
  @Each
  public static void move(PositionMut p, VelocityRef v, Time time) {
    p.x(p.x() + v.x() * time.delta());
    p.y(p.y() + v.y() * time.delta());
    p.z(p.z() + v.z() * time.delta());
  }

  /** {@link Kernel#ORBIT}. */
  @Each
  public static void orbit(PositionMut p, VelocityMut v, Time time) {
    float dt = time.delta();
    float x = p.x();
    float y = p.y();
    float z = p.z();
    float distance2 = x * x + y * y + z * z + Kernel.SOFTENING;
    float pull = Kernel.GRAVITY * dt / (distance2 * (float) Math.sqrt(distance2));
    float vx = v.x() - x * pull;
    float vy = v.y() - y * pull;
    float vz = v.z() - z * pull;
    float speed2 = vx * vx + vy * vy + vz * vz;
    if (speed2 > Kernel.MAX_SPEED * Kernel.MAX_SPEED) {
      float brake = Kernel.MAX_SPEED / (float) Math.sqrt(speed2);
      vx *= brake;
      vy *= brake;
      vz *= brake;
    }
    y += vy * dt;
    if (y < Kernel.FLOOR) {
      y = Kernel.FLOOR;
      vy = -vy;
    }
    p.x(x + vx * dt);
    p.y(y);
    p.z(z + vz * dt);
    v.x(vx);
    v.y(vy);
    v.z(vz);
  }
}
