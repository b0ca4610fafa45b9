package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.TEAMS;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static dev.gatun.space.Neighborhood.MOORE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Claims;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Max;
import dev.gatun.system.Shuffled;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A shuffled method runs on copies of its columns where it can, and a lambda never does. Under one
 * name, they must leave the same world.
 */
class ShuffledCopiesTest {
  private static final Space SPACE = Space.periodic(70, 70);

  @Component(storage = Storage.PACKED)
  record Ant(int load, int cell, Team group) {}

  @Component(tracked = true)
  record Vigour(double level, byte age) {}

  record Strongest(long entity, double level) {}

  record Total(double level) {}

  record Crumbs() {}

  static final class Colony {
    private Colony() {}

    @Each
    @Shuffled
    static void live(
        @EntityId long self,
        AntRef ant,
        VigourMut vigour,
        FuelRef fuel,
        Max<Strongest> strongest,
        Sum<Total> total,
        EntityRandom random,
        Commands commands) {
      vigour.level(vigour.level() + random.nextDouble() + ant.load());
      if (random.nextBoolean()) {
        vigour.age((byte) (vigour.age() + 1));
      }
      strongest.offer(vigour.level());
      total.add(vigour.level());
      breedOrDie(self, ant.get(), vigour.get(), fuel.amount(), random, commands);
    }

    @Each
    @Shuffled
    static void wander(
        @EntityId long self,
        AntRef ant,
        FuelMut fuel,
        Places.Mut<Ant> places,
        EntityRandom random) {
      long other = places.pickAround(ant.cell(), MOORE, random);
      if (other != Entities.NONE) {
        places.swap(self, other);
        places.regroup(other, ant.group());
      }
      places.move(self, places.space().randomNeighbor(ant.cell(), MOORE, random));
      fuel.amount(ant.cell() + (ant.group() == Team.RED ? 10_000 : 0) + 100_000 * ant.load());
    }

    /** A lookup could show any row, so the method gets no copies. */
    @Each
    @Shuffled
    static void wanderInPlace(
        @EntityId long self,
        AntRef ant,
        FuelMut fuel,
        Places.Mut<Ant> places,
        AntLookup all,
        EntityRandom random) {
      wander(self, ant, fuel, places, random);
      assertThat(all.get(self)).isEqualTo(ant.get());
    }

    @Each
    @Shuffled
    static void grab(FuelRef fuel, Claims.Writer<Crumbs> crumbs) {
      crumbs.askCell(fuel.amount());
    }

    @Each
    static void eat(@EntityId long self, FuelMut fuel, Claims<Crumbs> crumbs) {
      fuel.amount(crumbs.cellWonBy(self) - fuel.amount());
    }

    /** The rarer deeds move rows, after which the remaining turns find their entities by id. */
    private static void breedOrDie(
        long self, Ant ant, Vigour vigour, int odds, EntityRandom random, Commands commands) {
      switch (random.nextInt(8)) {
        case 0 -> commands.despawn(self);
        case 1 -> commands.spawn(ant, vigour, new Fuel(odds));
        case 2 -> commands.despawn(commands.spawn(ant, vigour));
        case 3 -> {
          if (random.nextInt(odds) == 0) {
            commands.add(commands.spawn(ant, vigour, new Fuel(odds)), new Resting());
            commands.add(self, new Resting());
          }
        }
        default -> {}
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, Integer.MAX_VALUE})
  void birthsDeathsWritesAndReductionsAgreeWithALambda(int odds) {
    SystemSpec lambda =
        SystemSpec.builder("Colony.live")
            .max(Strongest.class)
            .sum(Total.class)
            .eachShuffled(
                QuerySpec.builder().read(Ant.class, Fuel.class).write(Vigour.class).build(),
                (row, context) ->
                    Colony.live(
                        row.entity(),
                        row.view(AntRef.class),
                        row.view(VigourMut.class),
                        row.view(FuelRef.class),
                        context.max(Strongest.class),
                        context.sum(Total.class),
                        context.random(),
                        context.commands()));

    assertThat(historyOf(SystemSpec.of(ColonySystems.LIVE), odds))
        .isEqualTo(historyOf(lambda, odds));
  }

  @Test
  void theGreatestValueIsThatOfItsOwnEntity() {
    try (World world = colony(Integer.MAX_VALUE)) {
      long giant =
          world.spawn(
              new Ant(0, Space.NONE, Team.RED),
              new Vigour(1e9, (byte) 0),
              new Fuel(Integer.MAX_VALUE));

      SERIAL.run(world, 1, ColonySystems.LIVE);

      assertThat(world.resource(Strongest.class).entity()).isEqualTo(giant);
    }
  }

  @Test
  void aViewShowsWhatThePlacesHaveWritten() {
    try (World world = colony(0);
        World reference = colony(0);
        Schedule inPlace =
            SERIAL
                .builder(reference)
                .add(SystemSpec.of(ColonySystems.WANDER_IN_PLACE).named("Colony.wander"))
                .build()) {
      world.createPlaces(Ant.class, SPACE, 1);
      reference.createPlaces(Ant.class, SPACE, 1);

      SERIAL.run(world, 3, ColonySystems.WANDER);
      tick(inPlace, 3);

      assertThat(world.stateHash()).isEqualTo(reference.stateHash());
    }
  }

  @Test
  void eachTurnAsksForItsOwnEntity() {
    try (World world = colony(0)) {
      List<Long> ants = entitiesWith(world, Fuel.class);
      IntStream.range(0, ants.size()).forEach(i -> world.set(ants.get(i), new Fuel(i)));

      SERIAL.run(world, 1, ColonySystems.GRAB, ColonySystems.EAT);

      assertThat(ants).allMatch(ant -> world.get(ant, Fuel.class).amount() == 0);
    }
  }

  private static World colony(int fuel) {
    World world = World.create();
    for (int i = 0; i < 2500; i++) {
      long ant =
          world.spawn(new Ant(i % 7, i, TEAMS.get(i % 3)), new Vigour(i, (byte) i), new Fuel(fuel));
      if (i % 5 == 0) {
        world.add(ant, new Resting());
      }
    }
    return world;
  }

  /** Returns each tick's hash, and the entities that a change filter then saw. */
  private static List<Long> historyOf(SystemSpec system, int odds) {
    List<Long> history = new ArrayList<>();
    try (World world = colony(odds);
        Schedule schedule = SERIAL.builder(world).add(system).build()) {
      Query<Row> changed = world.query(QuerySpec.builder().changed(Vigour.class).build());
      for (int tick = 0; tick < 4; tick++) {
        tick(schedule, 1);
        history.add(world.stateHash());
        changed.forEach(row -> history.add(row.entity()));
      }
    }
    return history;
  }
}
