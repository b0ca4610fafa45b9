package dev.gatun.internal.schedule.argument;

import static dev.gatun.internal.schedule.argument.StreamKeys.GOLDEN_RATIO;
import static dev.gatun.internal.schedule.argument.StreamKeys.mix;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.math.SimdMath;
import dev.gatun.spi.RowCursor;
import dev.gatun.system.EntityRandom;

/**
 * Hashes a key, the entity and the number of the draw. It is plain arithmetic over {@link #entity}
 * and {@link #nextDraw}, so that SIMD kernels can inline it.
 */
public final class RowRandom implements EntityRandom {
  private final RowCursor rows;
  private final AccessScope scope;
  private long key;
  private long drawnFor;
  private int draws;

  public RowRandom(RowCursor rows, AccessScope scope) {
    this.rows = rows;
    this.scope = scope;
  }

  /** Starts a run, whose key stands for the seed, the tick and the system. */
  public void start(long runKey) {
    key = runKey;
    draws = 0;
  }

  /** Returns the entity of the last draw. */
  public long entity() {
    return drawnFor;
  }

  /** Returns how many numbers the current row has drawn, and counts one more. */
  public int nextDraw() {
    scope.checkConfined();
    long entity = rows.entity();
    if (entity != drawnFor) {
      drawnFor = entity;
      draws = 0;
    }
    return draws++;
  }

  @Override
  public long nextLong() {
    int draw = nextDraw();
    return mix(mix(key + entity() * GOLDEN_RATIO) + draw * GOLDEN_RATIO);
  }

  @Override
  public int nextInt(int bound) {
    if (bound <= 0) {
      throw badBound(bound);
    }
    long bits = nextLong();
    // The top of a 64 by 32 bit product, from halves, as lanes have no wide multiplication.
    return (int) (((bits >>> 32) * bound + (((bits & 0xFFFFFFFFL) * bound) >>> 32)) >>> 32);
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

  private static GatunException badBound(int bound) {
    return ScheduleError.BAD_SETTING.exception(
        "The bound of a random number is %s. Give at least 1.".formatted(bound));
  }
}
