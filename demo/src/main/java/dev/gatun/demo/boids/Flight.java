package dev.gatun.demo.boids;

import dev.gatun.spatial.PositionMut;
import dev.gatun.spatial.PositionRef;
import dev.gatun.system.Each;
import dev.gatun.system.Time;

/** How all birds move. These systems are plain arithmetic, so they run on SIMD lanes. */
final class Flight {
  private static final float HOMING = 22;
  private static final float LEVELLING = 0.5f;
  private static final float PACING = 4;
  private static final float BEATS_PER_SECOND = 3;

  private Flight() {}

  /** Turns birds back, the harder the farther they are from the habitat's centre. */
  @Each
  static void stayHome(VelocityMut velocity, PositionRef at, Habitat habitat, Time time) {
    float x = at.x() / habitat.radius();
    float y = (at.y() - habitat.height()) / (habitat.radius() * Habitat.FLATNESS);
    float z = at.z() / habitat.radius();
    float pull = HOMING * (x * x + y * y + z * z) * time.delta();
    velocity.x(velocity.x() - pull * x);
    velocity.y(velocity.y() - pull * y - LEVELLING * velocity.y() * time.delta());
    velocity.z(velocity.z() - pull * z);
  }

  @Each
  static void fly(PositionMut at, VelocityMut velocity, WingsMut wings, Time time) {
    float dt = time.delta();
    float speed =
        (float)
            Math.sqrt(
                velocity.x() * velocity.x()
                    + velocity.y() * velocity.y()
                    + velocity.z() * velocity.z());
    float pace = 1 + PACING * dt * (wings.cruise() / Math.max(speed, 1) - 1);
    velocity.x(velocity.x() * pace);
    velocity.y(velocity.y() * pace);
    velocity.z(velocity.z() * pace);
    at.x(at.x() + velocity.x() * dt);
    at.y(at.y() + velocity.y() * dt);
    at.z(at.z() + velocity.z() * dt);
    float beat = wings.beat() + BEATS_PER_SECOND * dt;
    wings.beat(beat < 1 ? beat : beat - 1);
  }
}
