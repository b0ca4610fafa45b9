package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.SETUPS;
import static dev.gatun.space.Fixtures.TEAMS;
import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.assertUniform;
import static dev.gatun.space.Fixtures.tick;
import static dev.gatun.space.Neighborhood.MOORE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.SpaceError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Storage;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlacesTest {
  private static final Space SPACE = Space.walled(4, 4);

  @AutoClose private final World world = World.create();
  private final SplittableRandom random = new SplittableRandom(10);

  @Component(storage = Storage.PACKED)
  record Crate(byte mark, double weight, Team group, int cell) {}

  @Component(tracked = true)
  record Scout(long trips, int cell) {}

  @Component(storage = Storage.SPARSE)
  record Ghost(int cell) {}

  @Component
  record Drifter(long cell) {}

  static final class Patrols {
    private Patrols() {}

    @Each
    static void advance(@EntityId long self, PawnRef pawn, Places.Mut<Pawn> places) {
      places.move(self, places.space().offset(pawn.cell(), 1, 0));
      if (pawn.cell() != places.cellOf(self)) {
        throw new IllegalStateException("The view has missed the move");
      }
    }

    @Each
    static void look(PawnRef pawn, FuelMut fuel, Places<Pawn> places, EntityRandom random) {
      fuel.amount(
          places.countAround(pawn.cell(), MOORE, pawn.group())
              + 100 * places.randomEmpty(random)
              + Entities.index(places.pickAround(pawn.cell(), MOORE, random)));
    }

    @Each
    static void cheat(PawnMut pawn, Places<Pawn> places) {
      pawn.cell(places.emptyCount());
    }

    @Once
    static void recall(Places.Mut<Scout> places) {
      if (places.count(5) > 0) {
        places.move(places.first(5), 6);
      }
    }

    @Once
    static void smuggle(Places.Mut<Pawn> places, List<Places.Mut<Pawn>> kept) {
      kept.add(places);
    }

    @Once
    static void recruit(World all, Places<Pawn> places) {
      all.spawn(new Pawn(places.count(0), Team.RED));
      all.spawn(new Pawn(places.count(0), Team.RED));
    }
  }

  @Test
  void aRefusedMoveChangesNothing() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE, 1);
    long pawn = spawnAt(0);
    long nowhere = spawnAt(Space.NONE);
    spawnAt(1);
    long bare = world.spawn();
    long dead = spawnAt(2);
    world.despawn(dead);
    long hash = world.stateHash();

    assertThat(places.move(pawn, 1)).isFalse();
    assertThat(places.move(pawn, Space.NONE)).isFalse();
    assertThat(places.move(pawn, 0)).isTrue();
    assertRefused(SpaceError.NO_SUCH_CELL, () -> places.move(pawn, 16));
    assertRefused(SpaceError.NO_SUCH_CELL, () -> places.swap(pawn, nowhere));
    assertRefused(SpaceError.UNSUITED_COMPONENT, () -> places.regroup(pawn, SimdMode.OFF));
    List<LongConsumer> changes =
        List.of(
            e -> places.move(e, 1),
            e -> places.move(e, 3),
            e -> places.swap(pawn, e),
            places::remove,
            e -> places.regroup(e, Team.BLUE));
    for (LongConsumer change : changes) {
      assertRefused(WorldError.DEAD_ENTITY, () -> change.accept(dead));
      assertRefused(WorldError.MISSING_COMPONENT, () -> change.accept(bare));
    }

    assertThat(world.stateHash()).isEqualTo(hash);
    assertThat(
            LongStream.of(pawn, dead, bare, Entities.NONE, -1, Long.MAX_VALUE)
                .mapToInt(places::cellOf))
        .containsExactly(0, Space.NONE, Space.NONE, Space.NONE, Space.NONE, Space.NONE);
  }

  @Test
  void aSwapThatALeaseRefusesChangesNothing() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE, 1);
    long first = spawnAt(0);
    long second = world.spawn(new Pawn(1, Team.RED), new Fuel(0));
    Query<Row> fuelled = world.query(QuerySpec.builder().read(Pawn.class).with(Fuel.class).build());

    try (Lease _ =
        fuelled.lease(() -> {
          throw new IllegalStateException("The reader is gone");
        })) {
      assertThatThrownBy(() -> places.swap(first, second)).hasMessage("The reader is gone");
    }

    assertThat(List.of(places.cellOf(first), places.cellOf(second))).containsExactly(0, 1);
  }

  @Test
  void placesNeedASuitableComponentAndRoomForItsEntities() {
    assertRefused(SpaceError.NOT_CREATED, () -> world.places(Pawn.class));
    for (Class<?> unsuited : List.of(Fuel.class, Ghost.class, Drifter.class, Resting.class)) {
      assertRefused(SpaceError.UNSUITED_COMPONENT, () -> world.createPlaces(unsuited, SPACE));
    }
    assertRefused(SpaceError.BAD_SPACE, () -> world.createPlaces(Pawn.class, SPACE, 0));
    spawnAt(9);
    spawnAt(9);
    assertRefused(SpaceError.CELL_OVERFULL, () -> world.createPlaces(Pawn.class, SPACE, 1));
    assertRefused(
        SpaceError.NO_SUCH_CELL, () -> world.createPlaces(Pawn.class, Space.walled(3, 3)));

    Places<Pawn> places = world.createPlaces(Pawn.class, SPACE, 2);
    assertThat(places.count(9)).isEqualTo(places.capacity());
    assertRefused(SpaceError.NO_SUCH_CELL, () -> places.count(16));
    assertRefused(SpaceError.NO_SUCH_CELL, () -> places.around(Space.NONE, MOORE));
    assertRefused(SpaceError.NOT_CREATED, () -> world.createPlaces(Pawn.class, SPACE));
    assertThat(List.of(world.removePlaces(Pawn.class), world.removePlaces(Pawn.class)))
        .containsExactly(true, false);
    assertRefused(SpaceError.NOT_CREATED, () -> places.count(9));
    assertThat(world.entityCount()).isEqualTo(2);
  }

  @Test
  void anOverfullCellIsReportedUntilItIsMended() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE, 1);
    long first = spawnAt(3);
    long second = spawnAt(3);

    assertRefused(SpaceError.CELL_OVERFULL, places::emptyCount)
        .hasMessageContainingAll(Entities.format(first), Entities.format(second));
    assertRefused(SpaceError.CELL_OVERFULL, places::emptyCount);
    world.set(second, new Pawn(99, Team.RED));
    assertRefused(SpaceError.NO_SUCH_CELL, places::emptyCount);
    world.set(second, new Pawn(4, Team.RED));

    assertThat(places.emptyCount()).isEqualTo(14);
  }

  @ParameterizedTest
  @CsvSource({
    "5, 5, true",
    "5, 5, false",
    "8, 7, true",
    "13, 6, false",
    "6, 16, true",
    "4, 9, true"
  })
  void countsAroundEveryCellOfAPlaneMatchItsNeighbors(int width, int height, boolean wraps) {
    Space plane = new Space(width, height, 1, wraps);
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, plane, 1);
    for (int i = 0; i < plane.cells() / 2; i++) {
      long pawn = world.spawn(new Pawn(places.randomEmpty(random), TEAMS.get(i % 3)));
      assertThat(places.move(pawn, places.randomEmpty(random))).isTrue();
    }

    for (int shape = 2; shape < 8; shape++) {
      Neighborhood reach = new Neighborhood(shape / 2, shape % 2 == 0);
      for (int cell = 0; cell < plane.cells(); cell++) {
        int[] near = plane.neighbors(cell, reach);
        assertThat(
                List.of(
                    places.countAround(cell, reach), places.countAround(cell, reach, Team.BLUE)))
            .as("%s of %s", reach, cell)
            .containsExactly(
                IntStream.of(near).map(places::count).sum(),
                IntStream.of(near).map(other -> places.count(other, Team.BLUE)).sum());
      }
    }
  }

  @Test
  void drawsAreUniform() {
    Places<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    List<Long> crowd =
        IntStream.range(0, 6).mapToObj(i -> world.spawn(new Pawn(0, TEAMS.get(i % 2)))).toList();
    long loner = spawnAt(10);
    spawnAt(5);

    assertUniform(crowd, 1000, () -> places.pick(0, random));
    assertUniform(
        List.of(crowd.get(1), crowd.get(3), crowd.get(5)),
        1000,
        () -> places.pick(0, Team.GREEN, random));
    assertUniform(
        Stream.concat(crowd.stream(), Stream.of(loner)).toList(),
        1000,
        () -> places.pickAround(5, MOORE, random));
    assertUniform(
        List.of(crowd.get(0), crowd.get(2), crowd.get(4), loner),
        1000,
        () -> places.pickAround(5, MOORE, Team.RED, random));
    assertUniform(crowd.subList(1, 6), 1000, () -> places.pickBeside(crowd.getFirst(), random));
    assertUniform(
        List.of(crowd.get(2), crowd.get(4)),
        1000,
        () -> places.pickBeside(crowd.getFirst(), Team.RED, random));
    assertThat(places.pickBeside(loner, random)).isEqualTo(Entities.NONE);
    assertUniform(
        List.of(1, 2, 4, 6, 8, 9), 1000, () -> places.randomEmptyAround(5, MOORE, random));
    assertUniform(
        List.of(1, 2, 3, 4, 6, 7, 8, 9, 11, 12, 13, 14, 15),
        1000,
        () -> places.randomEmpty(random));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 1024, 1025, 16_385, 270_001})
  void theLastEmptyCellsAreFound(int cells) {
    world.spawnMany(
        cells, List.of(new Pawn(0, Team.RED)), (i, row) -> row.set(new Pawn(i, Team.RED)));
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, Space.walled(cells, 1), 1);
    assertThat(places.randomEmpty(random)).isEqualTo(Space.NONE);

    List<Integer> freed = new ArrayList<>();
    for (int cell : IntStream.of(cells - 1, 0, cells / 2, cells / 16).distinct().toArray()) {
      places.remove(places.first(cell));
      freed.add(cell);
      assertUniform(freed, 200, () -> places.randomEmpty(random));
    }
  }

  @Test
  void answersDoNotDependOnHowEntitiesCameToTheirCells() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    List<Long> pawns = IntStream.range(0, 40).mapToObj(_ -> spawnAt(0)).toList();
    for (int i = 0; i < 500; i++) {
      places.move(pawns.get(random.nextInt(40)), random.nextInt(9));
      assertThat(places.emptyCount()).isGreaterThanOrEqualTo(7);
    }
    try (Snapshot snapshot = Snapshot.of(world);
        World other = World.create()) {
      snapshot.restore(other);

      assertThat(other.stateHash()).isEqualTo(world.stateHash());
      assertThat(answersOf(other.places(Pawn.class))).isEqualTo(answersOf(places));
    }
  }

  @Test
  void theHashAndSnapshotsCoverTheSpaceAndTheCapacity() {
    spawnAt(1);
    Set<Long> hashes = new HashSet<>(Set.of(world.stateHash()));
    try (Snapshot without = Snapshot.of(world)) {
      Places<Pawn> places = world.createPlaces(Pawn.class, SPACE, 1);
      try (Snapshot with = Snapshot.of(world)) {
        for (Space space : List.of(SPACE, Space.periodic(4, 4), Space.walled(2, 8))) {
          for (int capacity : new int[] {1, 2}) {
            world.removePlaces(Pawn.class);
            world.createPlaces(Pawn.class, space, capacity);
            assertThat(hashes.add(world.stateHash())).isTrue();
          }
        }
        without.restore(world);
        assertRefused(SpaceError.NOT_CREATED, places::space);
        with.restore(world);
        assertThat(List.of(places.space(), places.capacity(), places.count(1)))
            .containsExactly(SPACE, 1, 1);
      }
    }
  }

  @Test
  void aPackedComponentKeepsItsOtherFields() {
    Places.Mut<Crate> places = world.createPlaces(Crate.class, SPACE, 1);
    long first = world.spawn(new Crate((byte) 1, 2, Team.BLUE, 3));
    long second = world.spawn(new Crate((byte) 4, 5, Team.GREEN, 6));

    places.swap(first, second);
    places.regroup(second, Team.RED);

    assertThat(world.get(first, Crate.class)).isEqualTo(new Crate((byte) 1, 2, Team.BLUE, 6));
    assertThat(world.get(second, Crate.class)).isEqualTo(new Crate((byte) 4, 5, Team.RED, 3));
    assertThat(places.countAround(7, MOORE, Team.BLUE)).isOne();
  }

  @Test
  void changeFiltersSeeMovesAndNotRefusals() {
    Places.Mut<Scout> places = world.createPlaces(Scout.class, SPACE, 1);
    long[] scouts =
        IntStream.range(0, 3).mapToLong(cell -> world.spawn(new Scout(0, cell))).toArray();
    List<Long> seen = new ArrayList<>();
    SystemSpec watch =
        SystemSpec.builder("watch")
            .each(
                QuerySpec.builder().changed(Scout.class).build(),
                (row, _) -> seen.add(row.entity()));
    try (Schedule schedule = SERIAL.builder(world).add(watch).add(PatrolsSystems.RECALL).build()) {
      tick(schedule, 1);
      seen.clear();

      places.move(scouts[0], 2);
      places.move(scouts[1], 5);
      tick(schedule, 1);
      assertThat(seen).containsExactly(scouts[1]);
      tick(schedule, 2);
      assertThat(seen).containsExactly(scouts[1], scouts[1]);
    }
  }

  @Test
  void aSnapshotNoticesAMove() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    long pawn = spawnAt(0);
    try (Snapshot snapshot = Snapshot.of(world)) {
      places.move(pawn, 1);
      snapshot.capture(world);
      SERIAL.run(world, 1, PatrolsSystems.ADVANCE);
      snapshot.restore(world);
    }
    assertThat(places.cellOf(pawn)).isOne();
  }

  @Test
  void aViewFromBeforeALookAtThePlacesCannotWriteBehindThem() {
    Places<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    long pawn = spawnAt(0);
    PawnMut view = world.view(pawn, PawnMut.class);
    view.cell(1);
    assertThat(places.cellOf(pawn)).isOne();

    try {
      view.cell(2);
    } catch (GatunException stale) {
      assertThat(stale.code()).isEqualTo(WorldError.STALE_VIEW);
    }

    assertThat(places.cellOf(pawn)).isEqualTo(world.get(pawn, Pawn.class).cell());
  }

  @Test
  void aLoopThatReadsMayMoveAndOneThatWritesMayNotLook() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    spawnAt(0);
    spawnAt(0);

    world
        .query(QuerySpec.builder().read(Pawn.class).build())
        .forEach(
            row -> places.move(row.entity(), row.get(Pawn.class).cell() + 1 + places.count(1)));
    assertThat(List.of(places.count(1), places.count(2))).containsExactly(1, 1);

    assertRefused(
        WorldError.UNDECLARED_ACCESS,
        () -> world.query(PawnMut.class).forEach(pawn -> pawn.cell(places.count(1))));
  }

  @Test
  void anActionMaySearchAndChangeThePlaces() {
    Places.Mut<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    IntStream.range(0, 16).forEach(this::spawnAt);
    long[] before = places.around(5, MOORE);
    LongStream.Builder visited = LongStream.builder();

    places.forEachAround(
        5,
        MOORE,
        entity -> {
          visited.add(entity);
          places.forEachAround(15, MOORE, places::remove);
          world.despawn(entity);
        });

    assertThat(visited.build().toArray()).isEqualTo(before);
  }

  @Test
  void anObserverFindsThePlacesUpToDate() {
    Places<Pawn> places = world.createPlaces(Pawn.class, SPACE);
    List<Integer> counts = new ArrayList<>();
    var _ = world.observe(Pawn.class).onAdd((_, pawn) -> counts.add(places.count(pawn.cell())));
    var _ = world.observe(Pawn.class).onRemove((_, pawn) -> counts.add(places.count(pawn.cell())));

    spawnAt(3);
    world.despawn(spawnAt(3));

    assertThat(counts).containsExactly(1, 2, 1);
  }

  @Test
  void systemsMoveInTheOrderOfRowsAndReadOnAnyThreads() {
    Set<Long> hashes = new HashSet<>();
    for (Setup setup : SETUPS) {
      try (World town = World.create()) {
        Places<Pawn> places = town.createPlaces(Pawn.class, Space.periodic(30, 30), 1);
        SplittableRandom seeded = new SplittableRandom(11);
        for (int i = 0; i < 600; i++) {
          town.spawn(new Pawn(places.randomEmpty(seeded), TEAMS.get(i % 3)), new Fuel(0));
        }
        try (Schedule schedule =
            setup.builder(town).add(PatrolsSystems.ADVANCE, PatrolsSystems.LOOK).build()) {
          tick(schedule, 3);
          assertThat(schedule.systems()).map(SystemInfo::splittable).containsExactly(false, true);
        }
        assertThat(places.emptyCount()).isEqualTo(300);
        hashes.add(town.stateHash());
      }
    }
    assertThat(hashes).hasSize(1);
  }

  @Test
  void aSystemCannotWriteBehindItsPlacesOrKeepThem() {
    List<Places.Mut<Pawn>> kept = new ArrayList<>();
    world.setResource(List.class, kept);
    assertRefused(ScheduleError.BAD_SYSTEM, () -> SERIAL.run(world, 0, PatrolsSystems.CHEAT));
    try (Schedule schedule = SERIAL.builder(world).add(PatrolsSystems.SMUGGLE).build()) {
      assertTickFails(SpaceError.NOT_CREATED, schedule);
      world.createPlaces(Pawn.class, SPACE);
      tick(schedule, 1);

      long pawn = spawnAt(0);
      assertRefused(WorldError.STALE_VIEW, () -> kept.getFirst().count(0));
      assertRefused(WorldError.STALE_VIEW, () -> kept.getFirst().move(pawn, 1));
    }
  }

  @Test
  void aSystemThatTakesTheWorldSeesItsOwnSpawns() {
    Places<Pawn> places = world.createPlaces(Pawn.class, SPACE);

    SERIAL.run(world, 1, PatrolsSystems.RECRUIT);

    assertThat(List.of(places.count(0), places.count(1))).containsExactly(1, 1);
  }

  private long spawnAt(int cell) {
    return world.spawn(new Pawn(cell, Team.RED));
  }

  private static List<Object> answersOf(Places<Pawn> places) {
    SplittableRandom seeded = new SplittableRandom(12);
    List<Object> answers = new ArrayList<>();
    for (int cell = 0; cell < SPACE.cells(); cell++) {
      answers.add(Arrays.toString(places.around(cell, MOORE)));
      answers.add(places.first(cell));
      answers.add(places.pick(cell, seeded));
      answers.add(places.pickAround(cell, MOORE, Team.RED, seeded));
      answers.add(places.randomEmpty(seeded));
      answers.add(places.randomEmptyAround(cell, MOORE, seeded));
    }
    return answers;
  }
}
