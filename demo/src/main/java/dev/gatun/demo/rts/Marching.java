package dev.gatun.demo.rts;

import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.RotationMut;
import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** Moves units. */
final class Marching {
  private static final float SPEED = 8;
  private static final double RADIANS_A_SECOND = 6;

  private Marching() {}

  /** A unit turns on the spot, and gathers speed as it comes to face its goal. */
  @Each
  static void walk(PositionMut at, RotationMut facing, DestinationRef goal, Time time) {
    float dx = goal.x() - at.x();
    float dz = goal.z() - at.z();
    float distance = (float) Math.sqrt(dx * dx + dz * dz);
    if (distance == 0) {
      return;
    }
    // StrictMath gives the same run on every machine.
    double heading = 2 * StrictMath.atan2(facing.y(), facing.w());
    double off = Math.IEEEremainder(StrictMath.atan2(-dx, -dz) - heading, Math.TAU);
    double most = RADIANS_A_SECOND * time.delta();
    heading += Math.clamp(off, -most, most);
    facing.y((float) StrictMath.sin(heading / 2));
    facing.w((float) StrictMath.cos(heading / 2));

    float step = SPEED * time.delta() * (float) Math.max(0, 1 - Math.abs(off));
    at.x(distance <= step ? goal.x() : at.x() + dx / distance * step);
    at.z(distance <= step ? goal.z() : at.z() + dz / distance * step);
  }
}
