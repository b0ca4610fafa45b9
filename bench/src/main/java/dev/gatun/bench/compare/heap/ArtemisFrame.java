package dev.gatun.bench.compare.heap;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.gatun.bench.compare.heap.HeapGame.Dice;
import dev.gatun.bench.compare.heap.HeapGame.Life;
import dev.gatun.bench.compare.heap.HeapGame.Mind;
import dev.gatun.bench.compare.heap.HeapGame.Pace;
import dev.gatun.bench.compare.heap.HeapGame.Place;
import dev.gatun.bench.compare.heap.HeapGame.Timer;
import dev.gatun.bench.compare.job.Game;
import dev.gatun.bench.compare.job.Game.Mood;
import dev.gatun.bench.compare.job.Trial;
import java.util.List;

/**
 * The game in Artemis-odb. Each system loops over the bare ids of its subscription, and fetches a
 * component only in the branch that needs it.
 */
public final class ArtemisFrame extends Trial.Frame {
  private final World world;
  private final ComponentMapper<Timer> timers;
  private final ComponentMapper<Dice> dice;
  private final ComponentMapper<Mind> minds;
  private final ComponentMapper<Life> lives;
  private final ComponentMapper<Place> places;
  private final ComponentMapper<Pace> paces;
  private final IntBag counting;
  private final IntBag rolling;
  private final IntBag thinking;
  private final IntBag living;
  private final IntBag walking;
  private final IntBag placed;
  private final int[] heat = new int[Game.SIDE * Game.SIDE];

  public ArtemisFrame(int entities) {
    world = ArtemisEntities.newWorld(entities);
    timers = world.getMapper(Timer.class);
    dice = world.getMapper(Dice.class);
    minds = world.getMapper(Mind.class);
    lives = world.getMapper(Life.class);
    places = world.getMapper(Place.class);
    paces = world.getMapper(Pace.class);
    Archetype unit =
        new ArchetypeBuilder()
            .add(Timer.class)
            .add(Dice.class)
            .add(Mind.class)
            .add(Life.class)
            .add(Place.class)
            .add(Pace.class)
            .build(world);
    for (int i = 0; i < entities; i++) {
      int id = world.create(unit);
      HeapGame.start(i, timers.get(id), dice.get(id), places.get(id), paces.get(id));
    }
    counting = ArtemisEntities.having(world, List.of(Timer.class));
    rolling = ArtemisEntities.having(world, List.of(Dice.class));
    thinking =
        ArtemisEntities.having(world, List.of(Mind.class, Timer.class, Dice.class, Life.class));
    living = ArtemisEntities.having(world, List.of(Life.class, Dice.class, Mind.class));
    walking = ArtemisEntities.having(world, List.of(Place.class, Pace.class, Mind.class));
    placed = ArtemisEntities.having(world, List.of(Place.class));
  }

  @Override
  protected void tick() {
    count(counting.getData(), counting.size());
    roll(rolling.getData(), rolling.size());
    think(thinking.getData(), thinking.size());
    wound(living.getData(), living.size());
    walk(walking.getData(), walking.size());
    mark(placed.getData(), placed.size());
    world.process();
  }

  private void count(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      HeapGame.count(timers.get(ids[i]));
    }
  }

  private void roll(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      HeapGame.roll(dice.get(ids[i]));
    }
  }

  private void think(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      int id = ids[i];
      HeapGame.think(minds.get(id), timers.get(id), dice.get(id), lives.get(id));
    }
  }

  private void wound(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      int id = ids[i];
      Dice thrown = dice.get(id);
      if (HeapGame.isHit(thrown)) {
        HeapGame.wound(lives.get(id), thrown, minds.get(id));
      }
    }
  }

  private void walk(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      int id = ids[i];
      if (minds.get(id).mood == Mood.WALK) {
        HeapGame.walk(places.get(id), paces.get(id));
      }
    }
  }

  private void mark(int[] ids, int size) {
    for (int i = 0; i < size; i++) {
      HeapGame.mark(places.get(ids[i]), heat);
    }
  }

  @Override
  protected long checksum() {
    return Game.hash(heat)
        + ArtemisEntities.ids(placed)
            .mapToLong(id ->
                HeapGame.hash(
                    timers.get(id), dice.get(id), minds.get(id), lives.get(id), places.get(id)))
            .sum();
  }

  @Override
  public void close() {
    world.dispose();
  }
}
