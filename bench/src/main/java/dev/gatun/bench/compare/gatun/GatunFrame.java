package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.Game;
import dev.gatun.bench.compare.job.Game.Mood;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** A game's frame: six small systems, mostly of integer code. */
public final class GatunFrame extends Trial.Frame {
  private final World world = World.create();
  private final Schedule schedule;

  /** Builds the world and its schedule, and waits for no warm-up. */
  public GatunFrame(int entities, SimdMode simd) {
    world.setResource(new Heat());
    Units units = Units.in(world);
    for (int i = 0; i < entities; i++) {
      Game.Start start = Game.Start.of(i);
      units.spawn(
          new Unit(
              new Timer(start.ticks(), false),
              new Dice(start.seed(), (byte) 0),
              new Mind(Mood.IDLE),
              new Life((byte) Game.FULL_HEALTH, false),
              new Place(start.x(), start.y()),
              new Pace(start.vx(), start.vy())));
    }
    schedule = Schedule.builder(world).threads(1).simd(simd).add(GatunFrameSystems.ALL).build();
  }

  public static Trial warm(int entities, SimdMode simd) {
    GatunFrame frame = new GatunFrame(entities, simd);
    WarmUp.await(frame.schedule);
    return frame;
  }

  @Component
  record Timer(int ticks, boolean due) {}

  @Component
  record Dice(int seed, byte roll) {}

  @Component
  record Mind(Mood mood) {}

  @Component
  record Life(byte health, boolean weak) {}

  @Component
  record Place(float x, float y) {}

  @Component
  record Pace(float x, float y) {}

  @Archetype
  record Unit(Timer timer, Dice dice, Mind mind, Life life, Place place, Pace pace) {}

  static final class Heat {
    final int[] cells = new int[Game.SIDE * Game.SIDE];
  }

  @Each
  static void count(TimerMut timer) {
    int ticks = (timer.ticks() + 1) % Game.PERIOD;
    timer.ticks(ticks);
    timer.due(ticks == 0);
  }

  @Each
  static void roll(DiceMut dice) {
    int seed = dice.seed() * Game.MULTIPLIER + Game.INCREMENT;
    dice.seed(seed);
    dice.roll((byte) ((seed >>> 8) % 100));
  }

  @Each
  static void think(MindMut mind, TimerRef timer, DiceRef dice, LifeRef life) {
    mind.mood(
        switch (mind.mood()) {
          case IDLE -> timer.due() ? Mood.WALK : Mood.IDLE;
          case WALK -> dice.roll() >= 98 ? Mood.FIGHT : Mood.WALK;
          case FIGHT -> life.weak() ? Mood.REST : timer.due() ? Mood.WALK : Mood.FIGHT;
          case REST -> life.weak() ? Mood.REST : Mood.IDLE;
        });
  }

  @Each
  static void wound(LifeMut life, DiceRef dice, MindRef mind) {
    if (dice.roll() < 10) {
      int change = mind.mood() == Mood.FIGHT ? -20 - dice.roll() : 3;
      int health = Math.min(Math.max(life.health() + change, 0), Game.FULL_HEALTH);
      life.health((byte) health);
      life.weak(health < Game.WEAK);
    }
  }

  @Each
  static void walk(PlaceMut place, PaceRef pace, MindRef mind, Time time) {
    if (mind.mood() == Mood.WALK) {
      place.x(Game.wrap(place.x() + pace.x() * time.delta()));
      place.y(Game.wrap(place.y() + pace.y() * time.delta()));
    }
  }

  @Each
  static void mark(PlaceRef place, Heat heat) {
    heat.cells[(int) place.y() / Game.CELL * Game.SIDE + (int) place.x() / Game.CELL]++;
  }

  @Override
  protected void tick() {
    schedule.tick(Game.STEP);
  }

  @Override
  protected long checksum() {
    long[] sum = {Game.hash(world.resource(Heat.class).cells)};
    Units.in(world)
        .forEach(unit ->
            sum[0] +=
                new Game.State(
                        unit.timer().ticks(),
                        unit.timer().due(),
                        unit.dice().seed(),
                        unit.dice().roll(),
                        unit.mind().mood(),
                        unit.life().health(),
                        unit.life().weak(),
                        unit.place().x(),
                        unit.place().y())
                    .hash());
    return sum[0];
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
