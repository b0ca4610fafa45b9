package dev.gatun.bench.compare.heap;

import dev.dominion.ecs.api.Dominion;
import dev.gatun.bench.compare.heap.HeapGame.Dice;
import dev.gatun.bench.compare.heap.HeapGame.Life;
import dev.gatun.bench.compare.heap.HeapGame.Mind;
import dev.gatun.bench.compare.heap.HeapGame.Pace;
import dev.gatun.bench.compare.heap.HeapGame.Place;
import dev.gatun.bench.compare.heap.HeapGame.Timer;
import dev.gatun.bench.compare.job.Game;
import dev.gatun.bench.compare.job.Game.Mood;
import dev.gatun.bench.compare.job.Trial;

/**
 * The game in Dominion. The systems are called directly, since its scheduler would hand each tick
 * to another thread.
 */
public final class DominionFrame extends Trial.Frame {
  private final Dominion world = DominionEntities.newWorld();
  private final int[] heat = new int[Game.SIDE * Game.SIDE];

  public DominionFrame(int entities) {
    var unit =
        world
            .composition()
            .of(Timer.class, Dice.class, Mind.class, Life.class, Place.class, Pace.class);
    for (int i = 0; i < entities; i++) {
      Timer timer = new Timer();
      Dice dice = new Dice();
      Place place = new Place();
      Pace pace = new Pace();
      HeapGame.start(i, timer, dice, place, pace);
      world.createPreparedEntity(unit.withValue(timer, dice, new Mind(), new Life(), place, pace));
    }
  }

  @Override
  protected void tick() {
    count();
    roll();
    think();
    wound();
    walk();
    mark();
  }

  private void count() {
    for (Timer timer : world.findCompositionsWith(Timer.class)) {
      HeapGame.count(timer);
    }
  }

  private void roll() {
    for (Dice dice : world.findCompositionsWith(Dice.class)) {
      HeapGame.roll(dice);
    }
  }

  private void think() {
    for (var unit : world.findCompositionsWith(Mind.class, Timer.class, Dice.class, Life.class)) {
      HeapGame.think(unit.comp1(), unit.comp2(), unit.comp3(), unit.comp4());
    }
  }

  private void wound() {
    for (var unit : world.findCompositionsWith(Life.class, Dice.class, Mind.class)) {
      if (HeapGame.isHit(unit.comp2())) {
        HeapGame.wound(unit.comp1(), unit.comp2(), unit.comp3());
      }
    }
  }

  private void walk() {
    for (var unit : world.findCompositionsWith(Place.class, Pace.class, Mind.class)) {
      if (unit.comp3().mood == Mood.WALK) {
        HeapGame.walk(unit.comp1(), unit.comp2());
      }
    }
  }

  private void mark() {
    for (Place place : world.findCompositionsWith(Place.class)) {
      HeapGame.mark(place, heat);
    }
  }

  @Override
  protected long checksum() {
    long sum = Game.hash(heat);
    for (var unit :
        world.findCompositionsWith(Timer.class, Dice.class, Mind.class, Life.class, Place.class)) {
      sum += HeapGame.hash(unit.comp1(), unit.comp2(), unit.comp3(), unit.comp4(), unit.comp5());
    }
    return sum;
  }

  @Override
  public void close() {
    world.close();
  }
}
