package dev.gatun.internal.schedule.argument;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.math.SimdMath;
import dev.gatun.system.EntityRandom;

/** Makes all other random numbers from {@link #nextLong}, by arithmetic that lanes can read. */
public abstract sealed class Distributions implements EntityRandom permits RowRandom, TurnRandom {
  @Override
  public int nextInt(int bound) {
    if (bound <= 0) {
      throw badBound(bound);
    }
    return below(bound);
  }

  @Override
  public int nextInt(int low, int high) {
    if (low >= high) {
      throw badRange(low, high);
    }
    return low + below((long) high - low);
  }

  @Override
  public int nextInt() {
    return (int) (nextLong() >>> 32);
  }

  @Override
  public boolean nextBoolean() {
    return nextLong() < 0;
  }

  @Override
  public float nextFloat() {
    return (float) (int) (nextLong() >>> 40) * 0x1p-24f;
  }

  @Override
  public float nextFloat(float low, float high) {
    return low + (high - low) * nextFloat();
  }

  @Override
  public double nextDouble() {
    return Double.longBitsToDouble((nextLong() >>> 12) | 0x3FF0000000000000L) - 1;
  }

  @Override
  public double nextDouble(double low, double high) {
    return low + (high - low) * nextDouble();
  }

  /** Uses the Box-Muller transform, which needs no loop. */
  @Override
  public double nextGaussian() {
    double radius = Math.sqrt(-2 * SimdMath.log(1 - nextDouble()));
    return radius * SimdMath.cos(Math.TAU * nextDouble());
  }

  @Override
  public float nextGaussianFloat() {
    long bits = nextLong();
    float uniform = (float) ((int) (bits >>> 40) + 1) * 0x1p-24f;
    float turns = (float) ((int) bits & 0xFFFFFF) * 0x1p-24f;
    return (float) Math.sqrt(-2 * SimdMath.log(uniform)) * SimdMath.cos((float) Math.TAU * turns);
  }

  /** The top of a 64 by 32 bit product, from halves, as lanes have no wide multiplication. */
  private int below(long bound) {
    long bits = nextLong();
    return (int) (((bits >>> 32) * bound + (((bits & 0xFFFFFFFFL) * bound) >>> 32)) >>> 32);
  }

  private static GatunException badRange(int low, int high) {
    return ScheduleError.BAD_SETTING.exception(
        "A random number is to be from %s up to %s. Give a larger upper bound."
            .formatted(low, high));
  }

  private static GatunException badBound(int bound) {
    return ScheduleError.BAD_SETTING.exception(
        "The bound of a random number is %s. Give at least 1.".formatted(bound));
  }
}
