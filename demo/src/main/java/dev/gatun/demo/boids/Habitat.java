package dev.gatun.demo.boids;

/**
 * The flat ellipsoid of air that the birds keep to. It grows with the flock, so that a boid has as
 * many neighbours at any count.
 *
 * @param population the number of boids that the nests keep up
 * @param radius half of the ellipsoid's width
 */
record Habitat(int population, float radius) {
  static final int NESTS = 5;

  /** The ellipsoid's height over its width. */
  static final float FLATNESS = 0.36f;

  static Habitat of(int population) {
    return new Habitat(population, 3.4f * (float) StrictMath.cbrt(Math.max(population, 200)));
  }

  /** Returns the height of the centre above the ground. */
  float height() {
    return 0.62f * radius;
  }
}
