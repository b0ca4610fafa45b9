package dev.gatun.internal.schedule.argument;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;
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
    return Lots.of(Lots.of(key, entity()), draw);
  }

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

  /**
   * Returns the key of one run of a system. Seeds, steps and names are small and alike, so every
   * bit of each must reach every bit of the key; the hash behind stable ids is too weak for that.
   *
   * @param step the number of the tick, or the complement of a fixed step's
   */
  public static long keyOfRun(long seed, long step, long nameKey) {
    long stepKey = step < 0 ? join(join(2, seed), ~step) : join(join(1, seed), step);
    return join(stepKey, nameKey);
  }

  public static long keyOfName(String name) {
    return name.chars().asLongStream().reduce(name.length(), RowRandom::join);
  }

  /** Mixes the key before the word comes in, so that no change of one makes up for the other's. */
  private static long join(long key, long word) {
    return Lots.of(Lots.of(key, 1), word);
  }
}
