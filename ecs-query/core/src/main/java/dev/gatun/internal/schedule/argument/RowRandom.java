package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.value.AccessScope;
import dev.gatun.internal.value.Lots;
import dev.gatun.spi.RowCursor;

/**
 * Hashes a key, the entity and the number of the draw. It is plain arithmetic over {@link #entity}
 * and {@link #nextDraw}, so that SIMD kernels can inline it.
 */
public final class RowRandom extends Distributions {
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
