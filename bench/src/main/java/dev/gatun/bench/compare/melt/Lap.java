package dev.gatun.bench.compare.melt;

/**
 * Some steps of a melt, and its energies for each atom after them.
 *
 * @param step the last of them
 * @param seconds the time that they took
 * @param potential the potential energy
 * @param total that and the kinetic energy
 */
record Lap(int step, double seconds, double potential, double total) {
  /** The order of sums differs, and chaos needs many more steps to make this much of that. */
  private static final double TOLERANCE = 1e-8;

  boolean agreesWith(Lap other) {
    return step == other.step
        && Math.abs(potential - other.potential) <= TOLERANCE
        && Math.abs(total - other.total) <= TOLERANCE;
  }
}
