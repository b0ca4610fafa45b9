package dev.gatun.bench.interaction.fluid;

/**
 * The physics that both contestants share: weakly compressible SPH with Wendland's kernel, Tait's
 * equation of state and Monaghan's viscosity. Particles start one unit apart, and have a mass of
 * one.
 */
final class Water {
  /** The kernel's support, which holds about 21 particles. */
  static final double REACH = 2.6;

  static final double GRAVITY = 0.001;
  static final double SOUND = 8;
  static final double STEP = 0.1 * REACH / SOUND;

  private static final double PER_REACH = 1 / REACH;
  private static final double KERNEL = 7 / (Math.PI * REACH * REACH);
  private static final double GRADIENT = 20 * KERNEL / (REACH * REACH);
  private static final double VISCOSITY = 0.1 * SOUND * REACH;
  private static final double SOFTENING = 0.0025 * REACH * REACH;
  private static final double WALL = 0.1 / (STEP * STEP);

  private Water() {}

  /** Returns what a particle adds to the density at a distance. */
  static double kernel(double distance) {
    double q = distance * PER_REACH;
    double square = (1 - q) * (1 - q);
    return square * square * (KERNEL + 4 * KERNEL * q);
  }

  /** Returns the kernel's slope over the distance, which is negative. */
  static double gradient(double distance) {
    double rest = 1 - distance * PER_REACH;
    return -GRADIENT * rest * rest * rest;
  }

  /** Returns the pressure over the squared density. Water does not pull. */
  static double pressure(double density) {
    double cube = density * density * density;
    return Math.max(0, SOUND * SOUND / 7 * (cube * cube * density - 1)) / (density * density);
  }

  /** Returns what two particles that approach add to their pressures. */
  static double viscosity(double approach, double distanceSquared, double densities) {
    return VISCOSITY * approach / ((distanceSquared + SOFTENING) * densities);
  }

  /** Returns how the walls at zero and at the far end accelerate a particle. */
  static double walls(double at, double end) {
    return at < 0 ? -WALL * at : at > end ? WALL * (end - at) : 0;
  }
}
