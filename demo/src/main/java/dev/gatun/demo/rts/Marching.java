package dev.gatun.demo.rts;

import dev.gatun.spatial.PositionMut;
import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** Moves units. */
final class Marching {
  private static final float SPEED = 8;

  private Marching() {}

  @Each
  static void walk(PositionMut at, DestinationRef goal, Time time) {
    float dx = goal.x() - at.x();
    float dz = goal.z() - at.z();
    float distance = (float) Math.sqrt(dx * dx + dz * dz);
    float step = SPEED * time.delta();
    at.x(distance <= step ? goal.x() : at.x() + dx / distance * step);
    at.z(distance <= step ? goal.z() : at.z() + dz / distance * step);
  }
}
