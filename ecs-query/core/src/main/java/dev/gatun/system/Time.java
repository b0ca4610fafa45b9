package dev.gatun.system;

/**
 * The step that systems are to simulate. It is a resource of the world, which each tick replaces.
 * In a fixed phase it counts fixed substeps instead of ticks.
 *
 * @param tick the number of this step; the first is 1
 * @param elapsed the seconds simulated by the end of this step
 * @param delta the seconds in this step, after pause and time scale
 * @param preciseDelta the same as a {@code double}
 * @param fraction the part of a fixed step that is not simulated yet, from 0 to 1, for
 *     interpolating
 */
public record Time(long tick, double elapsed, float delta, double preciseDelta, float fraction) {
  /** The time before the first tick. */
  public static final Time ZERO = new Time(0, 0, 0, 0, 0);
}
