package dev.gatun.bench.motion;

/** The work of one tick for each entity, and the constants that every contestant uses for it. */
public enum Kernel {
  /** Adds the velocity to the position. Bound by memory. */
  MOVE,

  /**
   * Pulls towards the origin, caps the speed, moves, and bounces off a floor: about 40 operations,
   * with two square roots, two divisions and two branches.
   */
  ORBIT;

  /** The step in seconds, which is exact as a {@code float} and as a {@code double}. */
  public static final float STEP = 1f / 64;

  public static final float GRAVITY = 20_000;
  public static final float SOFTENING = 1;
  public static final float MAX_SPEED = 20;
  public static final float FLOOR = -40;

  /** Returns a particle's state after one tick. */
  public Particle apply(Particle particle) {
    HeapMotion.Position position = new HeapMotion.Position();
    HeapMotion.Velocity velocity = new HeapMotion.Velocity();
    HeapMotion.set(position, velocity, particle);
    if (this == MOVE) {
      HeapMotion.move(position, velocity, STEP);
    } else {
      HeapMotion.orbit(position, velocity, STEP);
    }
    return HeapMotion.get(position, velocity);
  }
}
