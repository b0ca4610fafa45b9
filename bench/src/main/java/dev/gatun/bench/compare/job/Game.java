package dev.gatun.bench.compare.job;

import java.util.Arrays;

/**
 * The rules of a game's frame, and its outcome by plain arithmetic. Positions stay multiples of the
 * step, so every contestant must get the same bits.
 */
public final class Game {
  /** The length of a cold run, and of the run that is checked. */
  public static final int TICKS = 600;

  public static final float STEP = 1f / 64;
  public static final int PERIOD = 45;
  public static final int MULTIPLIER = 1_664_525;
  public static final int INCREMENT = 1_013_904_223;
  public static final int FULL_HEALTH = 100;
  public static final int WEAK = 30;

  /** The cells along each side of the heat map. */
  public static final int SIDE = 32;

  public static final int CELL = 8;
  private static final float SIZE = SIDE * CELL;

  private Game() {}

  /** What a unit is doing. */
  public enum Mood {
    IDLE,
    WALK,
    FIGHT,
    REST
  }

  /** How units differ at first. Each is also idle and in full health. */
  public record Start(int ticks, int seed, float x, float y, float vx, float vy) {
    public static Start of(int i) {
      return new Start(
          i % PERIOD, i * 0x9E3779B9, i * 37 % 256, (i >> 6) % 256, i % 17 - 8, i % 13 - 6);
    }
  }

  /** All that the systems write to a unit. */
  public record State(
      int ticks,
      boolean due,
      int seed,
      int roll,
      Mood mood,
      int health,
      boolean weak,
      float x,
      float y) {
    /**
     * Returns its part of the checksum, which is a sum, since contestants differ in their order.
     */
    @SuppressWarnings("EnumOrdinal") // C has the same numbers.
    public long hash() {
      return Game.hash(
          ticks,
          due ? 1 : 0,
          seed,
          roll,
          mood.ordinal(),
          health,
          weak ? 1 : 0,
          (int) (x / STEP),
          (int) (y / STEP));
    }
  }

  public static float wrap(float at) {
    return at < 0 ? at + SIZE : at >= SIZE ? at - SIZE : at;
  }

  public static long hash(int... numbers) {
    return Integer.toUnsignedLong(Arrays.hashCode(numbers));
  }

  /** Returns the hashes of all units and of the heat map, added up, after {@link #TICKS} ticks. */
  static long checksum(int entities) {
    int[] heat = new int[SIDE * SIDE];
    long sum = 0;
    for (int i = 0; i < entities; i++) {
      Start start = Start.of(i);
      State unit =
          new State(
              start.ticks, false, start.seed, 0, Mood.IDLE, FULL_HEALTH, false, start.x, start.y);
      for (int tick = 0; tick < TICKS; tick++) {
        unit = next(unit, start.vx, start.vy);
        heat[(int) unit.y / CELL * SIDE + (int) unit.x / CELL]++;
      }
      sum += unit.hash();
    }
    return sum + hash(heat);
  }

  private static State next(State was, float vx, float vy) {
    int ticks = (was.ticks + 1) % PERIOD;
    boolean due = ticks == 0;
    int seed = was.seed * MULTIPLIER + INCREMENT;
    int roll = (seed >>> 8) % 100;
    Mood mood =
        switch (was.mood) {
          case IDLE -> due ? Mood.WALK : Mood.IDLE;
          case WALK -> roll >= 98 ? Mood.FIGHT : Mood.WALK;
          case FIGHT -> was.weak ? Mood.REST : due ? Mood.WALK : Mood.FIGHT;
          case REST -> was.weak ? Mood.REST : Mood.IDLE;
        };
    int change = roll >= 10 ? 0 : mood == Mood.FIGHT ? -20 - roll : 3;
    int health = Math.clamp((long) was.health + change, 0, FULL_HEALTH);
    float step = mood == Mood.WALK ? STEP : 0;
    return new State(
        ticks,
        due,
        seed,
        roll,
        mood,
        health,
        health < WEAK,
        wrap(was.x + vx * step),
        wrap(was.y + vy * step));
  }
}
