package dev.gatun.space;

import static dev.gatun.space.Fixtures.SETUPS;
import static dev.gatun.space.Fixtures.TEAMS;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.component.Disabled;
import dev.gatun.component.EntityId;
import dev.gatun.component.Prefab;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Entities;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Schedule;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachChunk;
import dev.gatun.system.Phase;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Changes entities in every way there is, and compares their places with a map. */
class PlacesModelTest {
  private static final int STEPS = 1000;

  @AutoClose private final World world = World.create();
  private Map<Long, Pawn> pawns = new TreeMap<>();
  private Set<Long> hidden = new HashSet<>();
  private List<Long> alive = new ArrayList<>();
  private SplittableRandom random;
  private Places.Mut<Pawn> places;
  private Space space;

  record Mirror(int last) {}

  static final class Marches {
    private Marches() {}

    @Each
    static void flip(PawnMut pawn, Mirror mirror) {
      pawn.cell(pawn.cell() == Space.NONE ? Space.NONE : mirror.last() - pawn.cell());
    }

    @EachChunk
    static void flipColumns(PawnColumns.Mut pawns, Mirror mirror) {
      MemorySegment cells = pawns.cell();
      for (long row = 0; row < cells.byteSize() / Integer.BYTES; row++) {
        int cell = cells.getAtIndex(ValueLayout.JAVA_INT, row);
        cells.setAtIndex(
            ValueLayout.JAVA_INT, row, cell == Space.NONE ? cell : mirror.last() - cell);
      }
    }

    @Each
    @Shuffled
    static void flipInTurn(PawnMut pawn, Mirror mirror) {
      flip(pawn, mirror);
    }

    @Each
    static void flipByCommands(
        @EntityId long self, PawnRef pawn, Mirror mirror, Commands commands) {
      if (pawn.cell() != Space.NONE) {
        commands.set(self, new Pawn(mirror.last() - pawn.cell(), pawn.group()));
      }
    }

    /** Throws unless the places have followed the systems before it. */
    @Each
    @Phase(Phase.LAST)
    static void roll(@EntityId long self, PawnRef pawn, Places<Pawn> all) {
      if (all.cellOf(self) != pawn.cell()) {
        throw new IllegalStateException("The places are out of date");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 5, 4, 1, true, 1",
    "2, 3, 3, 2, false, 2",
    "3, 4, 3, 1, true, 1000",
    "4, 70, 2, 1, false, 1",
    "5, 5, 6, 1, true, 1"
  })
  void placesFollowEveryChange(
      long seed, int width, int height, int depth, boolean wraps, int capacity) {
    random = new SplittableRandom(seed);
    space = new Space(width, height, depth, wraps);
    places = world.createPlaces(Pawn.class, space, capacity);
    world.setResource(new Mirror(space.cells() - 1));
    List<SystemDescriptor> flips =
        List.of(
            MarchesSystems.FLIP,
            MarchesSystems.FLIP_COLUMNS,
            MarchesSystems.FLIP_IN_TURN,
            MarchesSystems.FLIP_BY_COMMANDS);
    try (Snapshot snapshot = Snapshot.of(world);
        Schedule schedule =
            SETUPS
                .get((int) seed % SETUPS.size())
                .builder(world)
                .add(flips)
                .add(MarchesSystems.ROLL)
                .build()) {
      Runnable restoreModel = saveModel();
      for (int step = 0; step < STEPS; step++) {
        int choice = random.nextInt(100);
        if (choice < 2) {
          snapshot.capture(world);
          restoreModel = saveModel();
        } else if (choice < 4) {
          snapshot.restore(world);
          restoreModel.run();
        } else if (choice < 10) {
          SystemDescriptor chosen = any(flips);
          flips.forEach(flip -> schedule.setEnabled(flip, flip.equals(chosen)));
          tick(schedule, 1);
          flipModel();
        } else if (choice < 15) {
          changeMany(capacity);
        } else if (choice < 32 || alive.isEmpty()) {
          spawn(capacity);
        } else {
          changeOne(any(alive), capacity);
        }
        // Changes also pile up unseen.
        if (random.nextInt(3) == 0) {
          compare("step %s, choice %s".formatted(step, choice));
        }
      }
    }
  }

  private void spawn(int capacity) {
    Pawn pawn = anyPawn(capacity);
    long entity =
        switch (random.nextInt(3)) {
          case 0 -> world.spawn(pawn);
          case 1 -> world.spawn(pawn, new Fuel(1));
          default -> {
            world.commands().spawn(pawn, new Resting());
            world.flush();
            yield newcomers().getFirst();
          }
        };
    born(entity, pawn);
  }

  private void changeOne(long entity, int capacity) {
    Pawn old = pawns.get(entity);
    Pawn next = anyPawn(capacity);
    int choice = random.nextInt(old == null ? 3 : 18);
    switch (choice) {
      case 0, 3 -> {
        world.despawn(entity);
        died(entity);
      }
      case 1 -> world.add(entity, new Fuel(2));
      case 2 -> write(entity, next, () -> world.add(entity, next));
      case 4 -> write(entity, next, () -> world.set(entity, next));
      case 5 -> write(entity, next, () -> world.view(entity, PawnMut.class).set(next));
      case 6 ->
          write(
              entity,
              next,
              () ->
                  world
                      .query(PawnMut.class)
                      .find(entity)
                      .orElseGet(() -> world.view(entity, PawnMut.class))
                      .set(next));
      case 7 ->
          write(
              entity,
              next,
              () -> {
                PawnLookup.Mut lookup = world.lookup(PawnLookup.Mut.class);
                lookup.moveTo(entity);
                lookup.set(next);
              });
      case 8 -> {
        world.remove(entity, Pawn.class);
        pawns.remove(entity);
      }
      case 9 -> {
        if (hidden.add(entity)) {
          world.disable(entity);
        } else if (!world.has(entity, Prefab.class)) {
          write(entity, next, () -> world.set(entity, next));
          world.enable(entity);
          hidden.remove(entity);
        }
      }
      case 10 -> {
        if (!hidden.contains(entity)) {
          born(world.copy(entity, next), next);
        }
      }
      case 11 -> {
        if (hidden.add(entity)) {
          world.makePrefab(entity);
          born(world.instantiate(entity, next), next);
        }
      }
      case 12 -> write(entity, new Pawn(Space.NONE, old.group()), () -> places.remove(entity));
      case 13 ->
          write(
              entity,
              new Pawn(old.cell(), next.group()),
              () -> places.regroup(entity, next.group()));
      case 14 -> swap(entity, any(alive));
      default -> {
        int cell = space.randomCell(random);
        boolean fits = at(cell).size() < capacity || cellOf(entity) == cell;
        assertThat(places.move(entity, cell)).isEqualTo(fits);
        pawns.put(entity, fits ? new Pawn(cell, old.group()) : old);
      }
    }
  }

  private void swap(long entity, long other) {
    int from = cellOf(entity);
    int to = cellOf(other);
    if (from != Space.NONE && to != Space.NONE) {
      places.swap(entity, other);
      pawns.put(entity, new Pawn(to, pawns.get(entity).group()));
      pawns.put(other, new Pawn(from, pawns.get(other).group()));
    } else {
      assertThatThrownBy(() -> places.swap(entity, other)).isInstanceOf(GatunException.class);
    }
  }

  private void changeMany(int capacity) {
    Query<Row> resting = world.query(QuerySpec.builder().with(Resting.class).build());
    List<Long> chosen = entitiesWith(world, Resting.class);
    Pawn nowhere = new Pawn(Space.NONE, Team.GREEN);
    switch (random.nextInt(7)) {
      case 0 -> {
        int[] free =
            IntStream.range(0, space.cells())
                .filter(cell -> at(cell).size() < capacity)
                .limit(80)
                .toArray();
        world.spawnMany(
            free.length,
            List.of(nowhere, new Resting()),
            (i, row) -> row.set(new Pawn(free[i], Team.GREEN)));
        List<Long> newcomers = newcomers();
        for (int i = 0; i < free.length; i++) {
          born(newcomers.get(i), new Pawn(free[i], Team.GREEN));
        }
      }
      case 1 -> {
        world.despawnAll(resting);
        chosen.forEach(this::died);
      }
      case 2 -> {
        chosen.forEach(world.commands()::despawn);
        world.flush();
        chosen.forEach(this::died);
      }
      case 3 -> {
        world.removeFromAll(resting, Pawn.class);
        chosen.forEach(pawns::remove);
      }
      case 4 -> {
        world.addToAll(resting, nowhere);
        chosen.forEach(entity -> pawns.put(entity, nowhere));
      }
      case 5 -> {
        world.addToAll(resting, new Disabled());
        hidden.addAll(chosen);
      }
      default -> {
        world
            .query(PawnMut.class)
            .forEach(pawn -> Marches.flip(pawn, world.resource(Mirror.class)));
        flipModel();
      }
    }
  }

  private void compare(String when) {
    Map<Integer, List<Long>> cells =
        pawns.keySet().stream().collect(Collectors.groupingBy(this::cellOf));
    IntFunction<List<Long>> at = cell -> cells.getOrDefault(cell, List.of());
    List<Integer> empty =
        IntStream.range(0, space.cells()).filter(cell -> !cells.containsKey(cell)).boxed().toList();
    assertThat(alive).as(when).allMatch(entity -> places.cellOf(entity) == cellOf(entity));
    assertThat(pawns.keySet())
        .as(when)
        .allMatch(entity -> world.get(entity, Pawn.class).equals(pawns.get(entity)));
    assertThat(IntStream.range(0, space.cells()))
        .as(when)
        .allMatch(cell -> boxed(places.at(cell)).equals(at.apply(cell)));
    assertThat(places.emptyCount()).as(when).isEqualTo(empty.size());
    assertAmong(places.randomEmpty(random), empty, Space.NONE);

    int cell = space.randomCell(random);
    Team team = any(TEAMS);
    Neighborhood reach =
        new Neighborhood(random.nextBoolean() ? 1 : random.nextInt(1, 40), random.nextBoolean());
    List<Integer> neighbors = IntStream.of(space.neighbors(cell, reach)).boxed().toList();
    List<Long> here = at.apply(cell);
    List<Long> around = neighbors.stream().flatMap(other -> at.apply(other).stream()).toList();
    List<Long> visited = new ArrayList<>();
    places.forEachAround(cell, reach, visited::add);
    assertThat(boxed(places.around(cell, reach))).as(when).isEqualTo(around).isEqualTo(visited);
    assertThat(places.first(cell)).isEqualTo(here.isEmpty() ? Entities.NONE : here.getFirst());
    assertThat(
            List.of(
                places.count(cell),
                places.count(cell, team),
                places.countAround(cell, reach),
                places.countAround(cell, reach, team)))
        .as(when)
        .containsExactly(
            here.size(), of(team, here).size(), around.size(), of(team, around).size());
    assertAmong(places.pick(cell, random), here, Entities.NONE);
    assertAmong(places.pick(cell, team, random), of(team, here), Entities.NONE);
    assertAmong(places.pickAround(cell, reach, random), around, Entities.NONE);
    assertAmong(places.pickAround(cell, reach, team, random), of(team, around), Entities.NONE);
    assertAmong(
        places.randomEmptyAround(cell, reach, random),
        neighbors.stream().filter(empty::contains).toList(),
        Space.NONE);
  }

  private Runnable saveModel() {
    Map<Long, Pawn> savedPawns = new TreeMap<>(pawns);
    Set<Long> savedHidden = Set.copyOf(hidden);
    List<Long> savedAlive = List.copyOf(alive);
    return () -> {
      pawns = new TreeMap<>(savedPawns);
      hidden = new HashSet<>(savedHidden);
      alive = new ArrayList<>(savedAlive);
    };
  }

  private void flipModel() {
    pawns.replaceAll((entity, pawn) ->
        cellOf(entity) == Space.NONE
            ? pawn
            : new Pawn(space.cells() - 1 - pawn.cell(), pawn.group()));
  }

  private void write(long entity, Pawn value, Runnable call) {
    call.run();
    pawns.put(entity, value);
  }

  private void born(long entity, Pawn pawn) {
    alive.add(entity);
    pawns.put(entity, pawn);
  }

  private void died(long entity) {
    alive.remove(entity);
    pawns.remove(entity);
    hidden.remove(entity);
  }

  private List<Long> newcomers() {
    return entitiesWith(world, Pawn.class).stream()
        .filter(entity -> !pawns.containsKey(entity))
        .toList();
  }

  private Pawn anyPawn(int capacity) {
    int cell = space.randomCell(random);
    return new Pawn(at(cell).size() < capacity ? cell : Space.NONE, any(TEAMS));
  }

  private int cellOf(long entity) {
    return pawns.containsKey(entity) && !hidden.contains(entity)
        ? pawns.get(entity).cell()
        : Space.NONE;
  }

  private List<Long> at(int cell) {
    return pawns.keySet().stream().filter(entity -> cellOf(entity) == cell).toList();
  }

  private List<Long> of(Team team, List<Long> entities) {
    return entities.stream().filter(entity -> pawns.get(entity).group() == team).toList();
  }

  private <T> T any(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static <T> void assertAmong(T answer, List<T> options, T none) {
    assertThat(answer).isIn(options.isEmpty() ? List.of(none) : options);
  }

  private static List<Long> boxed(long[] entities) {
    return LongStream.of(entities).boxed().toList();
  }
}
