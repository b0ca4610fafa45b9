package dev.gatun.bench.motion;

import com.artemis.Component;

/**
 * The components and kernels of the peers, which keep one object per component.
 *
 * <p>Artemis demands the base class. It has no fields, so it costs Dominion nothing.
 */
public final class HeapMotion {
  private HeapMotion() {}

  /** A position as an object. */
  public static final class Position extends Component {
    public float x;
    public float y;
    public float z;
  }

  /** A velocity as an object. */
  public static final class Velocity extends Component {
    public float x;
    public float y;
    public float z;
  }

  static void set(Position p, Velocity v, Particle from) {
    p.x = from.x();
    p.y = from.y();
    p.z = from.z();
    v.x = from.vx();
    v.y = from.vy();
    v.z = from.vz();
  }

  static Particle get(Position p, Velocity v) {
    return new Particle(p.x, p.y, p.z, v.x, v.y, v.z);
  }

  static void move(Position p, Velocity v, float dt) {
    p.x += v.x * dt;
    p.y += v.y * dt;
    p.z += v.z * dt;
  }

  // Stays under the 325 bytes of bytecode that C2 inlines into a hot loop.
  static void orbit(Position p, Velocity v, float dt) {
    float x = p.x;
    float y = p.y;
    float z = p.z;
    float distance2 = x * x + y * y + z * z + Kernel.SOFTENING;
    float pull = Kernel.GRAVITY * dt / (distance2 * (float) Math.sqrt(distance2));
    float vx = v.x - x * pull;
    float vy = v.y - y * pull;
    float vz = v.z - z * pull;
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
    p.x = x + vx * dt;
    p.y = y;
    p.z = z + vz * dt;
    v.x = vx;
    v.y = vy;
    v.z = vz;
  }
}
