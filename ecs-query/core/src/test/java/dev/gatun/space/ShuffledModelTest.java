package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.Disabled;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Each;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Plays random turns, and repeats each with direct calls on a second world. Ids may differ, as a
 * despawn frees its slot later, so entities go by a number of their own.
 */
class ShuffledModelTest {
  private static final Space SPACE = Space.periodic(4, 3);
  private static final int CAPACITY = 25;

  @AutoClose private final World world = World.create();
  @AutoClose private final World plain = World.create();

  @Component
  record Animal(int number, int meals) {}

  /** Does to the plain world what a turn does, and checks what the turn sees. */
  static final class Referee {
    final World plain;
    final SplittableRandom random;
    final List<Long> ids = new ArrayList<>();
    final List<Long> plainIds = new ArrayList<>();
    final Set<Integer> waiting = new HashSet<>();

    /** How many kinds of deed there are to choose from. The first few need no row to move. */
    final int deeds;

    Referee(World plain, long seed, int deeds) {
      this.plain = plain;
      this.random = new SplittableRandom(seed);
      this.deeds = deeds;
    }

    void play(long self, AnimalMut animal, Places.Mut<Pawn> places, Commands commands) {
      int number = animal.number();
      long twin = plainIds.get(number);
      assertThat(ids.get(number)).isEqualTo(self);
      assertThat(waiting.remove(number)).as("the first turn of %s", number).isTrue();
      assertThat(animal.get()).isEqualTo(plain.get(twin, Animal.class));
      Places.Mut<Pawn> plainPlaces = plain.places(Pawn.class);
      int cell = SPACE.randomCell(random);
      assertThat(LongStream.of(places.at(cell)).mapToInt(ids::indexOf).sorted().toArray())
          .isEqualTo(
              LongStream.of(plainPlaces.at(cell)).mapToInt(plainIds::indexOf).sorted().toArray());

      animal.meals(animal.meals() + 1);
      plain.set(twin, animal.get());
      assertThat(places.move(self, cell)).isEqualTo(plainPlaces.move(twin, cell));
      int chosen = random.nextBoolean() ? number : random.nextInt(ids.size());
      long other = ids.get(chosen);
      long otherTwin = plainIds.get(chosen);
      int deed = random.nextInt(deeds);
      if (deed < 2) {
        int nest = plainPlaces.count(cell) < CAPACITY ? cell : Space.NONE;
        Object[] parts = {new Animal(ids.size(), 0), new Pawn(nest, Team.RED)};
        ids.add(commands.spawn(parts));
        plainIds.add(plain.spawn(parts));
      } else if (plain.isAlive(otherTwin)) {
        change(deed, commands, other, otherTwin, self, twin);
      }
      waiting.removeIf(
          each -> !plain.isAlive(plainIds.get(each)) || !plain.isEnabled(plainIds.get(each)));
    }

    private void change(
        int deed, Commands commands, long other, long otherTwin, long self, long twin) {
      switch (deed) {
        case 2, 3, 4 -> {
          commands.despawn(other);
          plain.despawn(otherTwin);
        }
        case 5 -> {
          commands.add(other, new Resting());
          plain.add(otherTwin, new Resting());
        }
        case 6 -> {
          commands.remove(other, Resting.class);
          plain.remove(otherTwin, Resting.class);
        }
        case 7 -> {
          commands.set(other, new Pawn(Space.NONE, Team.BLUE));
          plain.set(otherTwin, new Pawn(Space.NONE, Team.BLUE));
        }
        case 8 -> {
          commands.disable(other);
          plain.disable(otherTwin);
        }
        default -> {
          if (otherTwin != twin && !plain.hierarchy().isDescendantOf(twin, otherTwin)) {
            commands.setParent(other, self);
            plain.hierarchy().setParent(otherTwin, twin);
          }
        }
      }
    }
  }

  static final class Plays {
    private Plays() {}

    @Each
    @Shuffled
    static void blind(
        @EntityId long self,
        AnimalMut animal,
        Places.Mut<Pawn> places,
        Referee referee,
        Commands commands) {
      referee.play(self, animal, places, commands);
    }

    @Each
    @Shuffled
    static void seeing(
        @EntityId long self,
        AnimalMut animal,
        AnimalLookup others,
        Places.Mut<Pawn> places,
        Referee referee,
        Commands commands) {
      for (int i = 0; i < 5; i++) {
        int number = referee.random.nextInt(referee.ids.size());
        assertThat(others.find(referee.ids.get(number)))
            .isEqualTo(stateOf(referee.plain, referee.plainIds.get(number), Animal.class));
      }
      referee.play(self, animal, places, commands);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, false, 5", "2, false, 6", "3, false, 10", "4, true, 5", "5, true, 10"})
  void turnsDoWhatDirectCallsWould(long seed, boolean looksUp, int deeds) {
    Referee referee = new Referee(plain, seed, deeds);
    world.setResource(referee);
    world.createPlaces(Pawn.class, SPACE, CAPACITY);
    plain.createPlaces(Pawn.class, SPACE, CAPACITY);
    for (int i = 0; i < 280; i++) {
      Object[] parts = {new Animal(i, 0), new Pawn(i % SPACE.cells(), Team.RED)};
      referee.ids.add(world.spawn(parts));
      referee.plainIds.add(plain.spawn(parts));
    }
    try (Schedule schedule =
        SERIAL.builder(world).add(looksUp ? PlaysSystems.SEEING : PlaysSystems.BLIND).build()) {
      for (int step = 0; step < 4; step++) {
        plain.query(AnimalRef.class).forEach(animal -> referee.waiting.add(animal.number()));

        tick(schedule, 1);

        assertThat(referee.waiting).as("those that got no turn").isEmpty();
        for (Class<?> component :
            List.of(Animal.class, Pawn.class, Resting.class, Disabled.class)) {
          assertThat(referee.ids.stream().map(id -> stateOf(world, id, component)).toList())
              .isEqualTo(
                  referee.plainIds.stream().map(id -> stateOf(plain, id, component)).toList());
        }
      }
    }
  }

  private static <T> Optional<T> stateOf(World world, long entity, Class<T> component) {
    return world.isAlive(entity) ? world.find(entity, component) : Optional.empty();
  }
}
