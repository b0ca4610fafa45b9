package dev.gatun.bench.motion;

import java.util.SplittableRandom;

/** One entity's position and velocity, in a form that belongs to no contestant. */
public record Particle(float x, float y, float z, float vx, float vy, float vz) {
  /** Returns the starting state of entity {@code index}, the same in every call. */
  public static Particle start(int index) {
    SplittableRandom random = new SplittableRandom(index);
    return new Particle(
        random.nextFloat(-100, 100),
        random.nextFloat(Kernel.FLOOR, 100),
        random.nextFloat(-100, 100),
        random.nextFloat(-15, 15),
        random.nextFloat(-15, 15),
        random.nextFloat(-15, 15));
  }
}
