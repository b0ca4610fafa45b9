package dev.gatun.simd.plan;

/**
 * What the processor can do.
 *
 * @param vectorBits 128, 256 or 512; or zero, for one row at a time
 * @param castsLongs whether it has vector casts between long and floating point
 */
public record Target(int vectorBits, boolean castsLongs) {
  /** Runs every stage one row at a time, as the baseline that vectors have to beat. */
  public static final Target SCALAR = new Target(0, false);
}
