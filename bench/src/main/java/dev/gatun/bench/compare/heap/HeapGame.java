package dev.gatun.bench.compare.heap;

import com.artemis.Component;
import dev.gatun.bench.compare.job.Game;
import dev.gatun.bench.compare.job.Game.Mood;

/** The components of the {@link Game} as objects, and what each system does to one unit. */
public final class HeapGame {
  private HeapGame() {}

  public static final class Timer extends Component {
    int ticks;
    boolean due;
  }

  public static final class Dice extends Component {
    int seed;
    byte roll;
  }

  public static final class Mind extends Component {
    Mood mood = Mood.IDLE;
  }

  public static final class Life extends Component {
    byte health = Game.FULL_HEALTH;
    boolean weak;
  }

  public static final class Place extends Component {
    float x;
    float y;
  }

  public static final class Pace extends Component {
    float x;
    float y;
  }

  static void start(int number, Timer timer, Dice dice, Place place, Pace pace) {
    Game.Start start = Game.Start.of(number);
    timer.ticks = start.ticks();
    dice.seed = start.seed();
    place.x = start.x();
    place.y = start.y();
    pace.x = start.vx();
    pace.y = start.vy();
  }

  static void count(Timer timer) {
    timer.ticks = (timer.ticks + 1) % Game.PERIOD;
    timer.due = timer.ticks == 0;
  }

  static void roll(Dice dice) {
    dice.seed = dice.seed * Game.MULTIPLIER + Game.INCREMENT;
    dice.roll = (byte) ((dice.seed >>> 8) % 100);
  }

  static void think(Mind mind, Timer timer, Dice dice, Life life) {
    Mood next =
        switch (mind.mood) {
          case IDLE -> timer.due ? Mood.WALK : Mood.IDLE;
          case WALK -> dice.roll >= 98 ? Mood.FIGHT : Mood.WALK;
          case FIGHT -> life.weak ? Mood.REST : timer.due ? Mood.WALK : Mood.FIGHT;
          case REST -> life.weak ? Mood.REST : Mood.IDLE;
        };
    // Storing a reference costs a write barrier, and moods seldom change.
    if (next != mind.mood) {
      mind.mood = next;
    }
  }

  static boolean isHit(Dice dice) {
    return dice.roll < 10;
  }

  static void wound(Life life, Dice dice, Mind mind) {
    int change = mind.mood == Mood.FIGHT ? -20 - dice.roll : 3;
    life.health = (byte) Math.min(Math.max(life.health + change, 0), Game.FULL_HEALTH);
    life.weak = life.health < Game.WEAK;
  }

  static void walk(Place place, Pace pace) {
    place.x = Game.wrap(place.x + pace.x * Game.STEP);
    place.y = Game.wrap(place.y + pace.y * Game.STEP);
  }

  static void mark(Place place, int[] heat) {
    heat[(int) place.y / Game.CELL * Game.SIDE + (int) place.x / Game.CELL]++;
  }

  static long hash(Timer timer, Dice dice, Mind mind, Life life, Place place) {
    return new Game.State(
            timer.ticks,
            timer.due,
            dice.seed,
            dice.roll,
            mind.mood,
            life.health,
            life.weak,
            place.x,
            place.y)
        .hash();
  }
}
