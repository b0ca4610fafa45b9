package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.SETUPS;
import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.assertUniform;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.component.Event;
import dev.gatun.error.MemoryError;
import dev.gatun.error.RelationError;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Storage;
import dev.gatun.query.Changed;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.With;
import dev.gatun.query.Without;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Hierarchy;
import dev.gatun.relation.Relation;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Phase;
import dev.gatun.system.Shuffled;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShuffledTest {
  private static final QuerySpec FUELLED = QuerySpec.builder().write(Fuel.class).build();

  @AutoClose private final World world = World.builder().strictCommands(true).build();

  @Component
  record Heir(@EntityId long entity) {}

  @Component(storage = Storage.SPARSE)
  record Itch(int strength) {}

  @Component(tracked = true)
  record Mood(int level) {}

  @Event
  record Turn(long entity) {}

  record Burnt(double total) {}

  /** What each turn does, for a method whose parameters decide how its commands are applied. */
  interface Deed {
    void act(long self, Commands commands);
  }

  static final class Script {
    final List<Long> turns = new ArrayList<>();
    final List<Object> seen = new ArrayList<>();
    Deed deed = (_, _) -> {};
  }

  static final class Turns {
    private Turns() {}

    @Each
    @Shuffled
    static void act(@EntityId long self, FuelMut fuel, Script script, Commands commands) {
      script.turns.add(self);
      script.deed.act(self, commands);
      fuel.amount(fuel.amount() + 1);
    }

    @Each
    @Shuffled
    @With(Fuel.class)
    @Without(Resting.class)
    static void watch(
        @EntityId long self,
        Query<FuelRef> all,
        Hierarchy tree,
        Places<Pawn> places,
        Script script,
        Commands commands) {
      script.turns.add(self);
      script.seen.add(List.of(all.count(), tree.childCount(self), places.count(0)));
      script.deed.act(self, commands);
    }

    @Each
    @Shuffled
    static void hunt(FuelMut fuel, Places<Pawn> flock, EntityRandom random, Commands commands) {
      long prey = flock.pick(0, random);
      if (prey != Entities.NONE) {
        commands.despawn(prey);
        fuel.amount(fuel.amount() + 13);
      }
    }

    @Each
    @Shuffled
    static void breed(PawnRef pawn, Places<Pawn> places, EntityRandom random, Commands commands) {
      int free = places.randomEmpty(random);
      if (free != Space.NONE) {
        commands.spawn(new Pawn(free, pawn.group()));
      }
    }

    @Each
    @Shuffled
    static void dieAndMove(
        @EntityId long self,
        PawnRef pawn,
        Places.Mut<Pawn> places,
        Script script,
        Commands commands) {
      script.seen.add(places.count(0) + places.count(1));
      commands.despawn(self);
      places.move(self, pawn.cell() + 1);
    }

    @Each
    @Shuffled
    static void push(
        @EntityId long self,
        FuelRef fuel,
        Places.Mut<Pawn> places,
        Script script,
        Commands commands) {
      script.turns.forEach(earlier -> script.seen.add(places.move(earlier, 1)));
      script.turns.add(self);
      commands.despawn(self);
    }

    @Each
    @Shuffled
    static void perish(
        @EntityId long self,
        FuelRef fuel,
        Places<Pawn> places,
        EntityRandom random,
        Script script,
        Commands commands) {
      if (random.nextInt(4) == 0 && places.cellOf(self) != Space.NONE) {
        script.turns.add(self);
        commands.despawn(self);
      }
    }

    @Each
    @Shuffled
    static void bequeath(@EntityId long self, HeirMut heir, FuelRef fuel, Commands commands) {
      Heir back = new Heir(self);
      heir.entity(
          switch (fuel.amount() % 4) {
            case 0 -> commands.spawn(back);
            case 1 -> commands.copy(self, back);
            case 2 -> commands.spawnChild(self, back);
            default -> commands.spawn(back, new Pawn(0, Team.RED));
          });
    }

    @Each
    @Shuffled
    static void scratch(
        @EntityId long self,
        ItchMut itch,
        Optional<FuelMut> fuel,
        Script script,
        Commands commands) {
      script.turns.add(self);
      script.deed.act(self, commands);
      itch.strength(itch.strength() + 1);
      if (fuel.isPresent()) {
        fuel.get().amount(itch.strength());
      }
    }

    @Each
    @Shuffled
    @Changed(Mood.class)
    static void react(@EntityId long self, Script script, Commands commands) {
      script.turns.add(self);
      script.deed.act(self, commands);
    }

    @Each
    @Shuffled
    static void cheer(@EntityId long self, MoodMut mood, Commands commands) {
      commands.add(self, new Resting());
      if (mood.level() == 1) {
        mood.level(2);
      }
    }

    @Each
    @Shuffled
    static void report(
        @EntityId long self,
        FuelRef fuel,
        Sum<Burnt> sum,
        Events.Writer<Turn> out,
        Script script,
        Commands commands) {
      script.turns.add(self);
      sum.add(fuel.amount());
      out.send(new Turn(self));
      commands.remove(self, Fuel.class);
    }

    @Each
    @Shuffled
    static void hoard(FuelMut fuel, List<FuelMut> kept) {
      kept.forEach(earlier -> earlier.amount(9));
      kept.add(fuel);
    }

    @Each
    static void cull(@EntityId long self, FuelRef fuel, Commands commands) {
      if (fuel.amount() % 2 == 1) {
        commands.despawn(self);
      }
    }
  }

  private final Script script = new Script();

  ShuffledTest() {
    world.setResource(script);
  }

  @Test
  void eachStepHasAFreshPermutationOfAllTables() {
    List<Long> entities = spawnFuelled(3000);
    entities.subList(0, 1000).forEach(entity -> world.add(entity, new Resting()));

    List<Long> first = turnsOf(TurnsSystems.ACT);
    List<Long> second = turnsOf(TurnsSystems.ACT);

    assertThat(first.stream().sorted().toList()).isEqualTo(entities);
    assertThat(second.stream().sorted().toList()).isEqualTo(entities);
    assertThat(IntStream.range(0, 3000).filter(i -> first.get(i).equals(second.get(i))).count())
        .isLessThan(10);
  }

  @Test
  void everyOrderIsAsLikely() {
    List<Long> entities = spawnFuelled(4);
    world.add(entities.get(1), new Resting());
    List<List<Long>> orders =
        IntStream.range(0, 256)
            .mapToObj(code ->
                IntStream.range(0, 4)
                    .mapToObj(i -> entities.get((code >> (2 * i)) & 3))
                    .distinct()
                    .toList())
            .filter(order -> order.size() == 4)
            .toList();
    try (Schedule schedule = SERIAL.builder(world).add(TurnsSystems.ACT).build()) {
      assertUniform(
          orders,
          300,
          () -> {
            script.turns.clear();
            tick(schedule, 1);
            return List.copyOf(script.turns);
          });
    }
  }

  @Test
  void theOrderComesFromTheSeedAndRepeatsAfterARestore() {
    assertThat(orderOf(1, SERIAL))
        .isEqualTo(orderOf(1, SETUPS.getLast()))
        .isNotEqualTo(orderOf(2, SERIAL));
  }

  @Test
  void eachFixedStepAndEachSystemHasAnOrderOfItsOwn() {
    spawnFuelled(20);
    SystemSpec fixed = SystemSpec.of(TurnsSystems.ACT).inPhase(Phase.FIXED);
    try (Schedule schedule = SERIAL.builder(world).fixedStep(1).add(fixed, fixed).build()) {
      schedule.tick(3);
    }
    assertThat(IntStream.range(0, 6).mapToObj(run -> script.turns.subList(20 * run, 20 * run + 20)))
        .doesNotHaveDuplicates();
  }

  @Test
  void ofThreeWolvesOneEatsTheSheep() {
    List<Long> wolves = spawnFuelled(3);
    world.createPlaces(Pawn.class, Space.periodic(3, 3));
    try (Schedule schedule = SERIAL.builder(world).add(TurnsSystems.HUNT).build()) {
      assertUniform(
          wolves,
          200,
          () -> {
            wolves.forEach(wolf -> world.set(wolf, new Fuel(0)));
            long sheep = world.spawn(new Pawn(0, Team.RED));
            tick(schedule, 1);
            List<Long> fed = wolves.stream().filter(wolf -> fuelOf(wolf) == 13).toList();
            assertThat(fed).hasSize(1);
            assertThat(world.isAlive(sheep)).isFalse();
            return fed.getFirst();
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"despawn", "disable", "remove", "prefab"})
  void oneThatCeasedToMatchBeforeItsTurnDoesNotAct(String how) {
    List<Long> entities = spawnFuelled(200);
    script.deed =
        (self, commands) -> {
          long partner = entities.get(entities.indexOf(self) ^ 1);
          switch (how) {
            case "despawn" -> commands.despawn(partner);
            case "disable" -> commands.disable(partner);
            case "remove" -> commands.remove(partner, Fuel.class);
            default -> commands.makePrefab(partner);
          }
        };

    assertThat(turnsOf(TurnsSystems.ACT))
        .hasSize(100)
        .containsExactlyInAnyOrderElementsOf(entitiesWith(world, Fuel.class));
  }

  @Test
  void preyThatAlsoHuntsLosesItsTurn() {
    world.createPlaces(Pawn.class, Space.walled(1, 1));
    world.spawnMany(100, List.of(new Fuel(0), new Pawn(0, Team.RED)));

    SERIAL.run(world, 1, TurnsSystems.HUNT);

    // Each turn eats one, so if the eaten had their turns, none would be left.
    assertThat(world.entityCount()).isBetween(20, 55);
  }

  @Test
  void manyDespawnsAcrossChunksLeaveTheOthersWhole() {
    List<Long> entities = spawnFuelled(20_000);
    List<Long> newborns = new ArrayList<>();
    script.deed =
        (self, commands) -> {
          if (Entities.index(self) % 3 == 0) {
            commands.despawn(self);
            newborns.add(commands.spawn(new Fuel(-1)));
          } else if (Entities.index(self) % 7 == 0 && !newborns.isEmpty()) {
            commands.despawn(newborns.removeLast());
          }
        };

    SERIAL.run(world, 1, TurnsSystems.ACT);

    List<Long> kept = entities.stream().filter(each -> Entities.index(each) % 3 != 0).toList();
    assertThat(world.entityCount()).isEqualTo(kept.size() + newborns.size());
    assertThat(kept).allMatch(each -> fuelOf(each) == Entities.index(each) + 1);
    assertThat(newborns).allMatch(each -> fuelOf(each) == -1);
  }

  @Test
  void aChildWhoseParentWentBeforeItsTurnDoesNotAct() {
    List<Long> parents = spawnFuelled(100);
    Map<Long, Long> parentOf = new HashMap<>();
    parents.forEach(
        parent -> parentOf.put(world.hierarchy().spawnChild(parent, new Fuel(0)), parent));
    script.deed =
        (self, commands) -> {
          if (parents.contains(self)) {
            commands.despawn(self);
          }
        };

    List<Long> turns = turnsOf(TurnsSystems.ACT);

    assertThat(turns).containsAll(parents).hasSizeBetween(125, 175);
    parentOf.forEach(
        (child, parent) -> assertThat(turns.indexOf(child)).isLessThan(turns.indexOf(parent)));
    assertThat(world.entityCount()).isZero();
  }

  @Test
  void theCommandsOfEarlierSystemsAndOfTheWorldComeFirst() {
    List<Long> entities = spawnFuelled(4);
    world.commands().despawn(entities.get(0));

    assertThat(turnsOf(TurnsSystems.CULL, TurnsSystems.ACT)).containsExactly(entities.get(2));
  }

  @Test
  void newbornsTakeTheirPlacesAtOnceAndActInTheNextStep() {
    Places<Pawn> places = world.createPlaces(Pawn.class, Space.walled(50, 30), 1);
    world.spawn(new Pawn(0, Team.RED));

    for (int step = 1; step <= 12; step++) {
      SERIAL.run(world, 1, TurnsSystems.BREED);
      assertThat(world.entityCount())
          .isEqualTo(Math.min(1 << step, 1500))
          .isEqualTo(1500 - places.emptyCount());
    }
  }

  @Test
  void aNewbornThatTakesTheSlotOfTheDeadDoesNotGetItsTurn() {
    List<Long> entities = spawnFuelled(200);
    script.deed =
        (self, commands) -> {
          commands.add(self, new Resting());
          commands.despawn(entities.get(entities.indexOf(self) ^ 1));
          commands.spawn(new Fuel(-1));
        };

    assertThat(turnsOf(TurnsSystems.ACT)).hasSize(100).isSubsetOf(entities);
    assertThat(entitiesWith(world, Fuel.class))
        .filteredOn(entity -> fuelOf(entity) == -1)
        .hasSize(100);
  }

  @Test
  void oneThatMovesAfterItsDespawnIsGoneForTheNext() {
    Places<Pawn> places = world.createPlaces(Pawn.class, Space.walled(2, 1));
    world.spawnMany(3, List.of(new Pawn(0, Team.RED)));

    SERIAL.run(world, 1, TurnsSystems.DIE_AND_MOVE);

    assertThat(script.seen).containsExactly(3, 2, 1);
    assertThat(places.emptyCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"despawn", "set", "remove", "disable"})
  void aNewbornMayTakeTheCellThatItsTurnHasJustFreed(String how) {
    Places<Pawn> places = world.createPlaces(Pawn.class, Space.walled(1, 1), 1);
    world.spawn(new Pawn(0, Team.RED), new Fuel(0));
    List<Long> born = new ArrayList<>();
    script.deed =
        (self, commands) -> {
          switch (how) {
            case "despawn" -> commands.despawn(self);
            case "set" -> commands.set(self, new Pawn(Space.NONE, Team.RED));
            case "remove" -> commands.remove(self, Pawn.class);
            default -> commands.disable(self);
          }
          born.add(commands.spawn(new Pawn(0, Team.BLUE)));
        };

    SERIAL.run(world, 1, TurnsSystems.WATCH);

    assertThat(born).hasSize(1);
    assertThat(places.count(0, Team.BLUE)).isOne();
  }

  @Test
  void queriesLinksAndPlacesShowEarlierCommands() {
    world.createPlaces(Pawn.class, Space.walled(1, 1));
    List<Long> entities = spawnFuelled(3);
    script.deed =
        (self, commands) -> {
          entities.stream()
              .filter(other -> !script.turns.contains(other))
              .forEach(other -> commands.spawnChild(other, new Pawn(0, Team.RED)));
          commands.despawn(self);
          commands.spawn(new Fuel(0), new Heir(self));
          commands.spawn(new Fuel(0));
        };

    SERIAL.run(world, 1, TurnsSystems.WATCH);

    assertThat(script.seen).containsExactly(List.of(3, 0, 0), List.of(4, 1, 2), List.of(5, 2, 2));
  }

  @Test
  void aQueryShowsSpawnsIntoNewTables() {
    world.createPlaces(Pawn.class, Space.walled(1, 1));
    spawnFuelled(3);
    script.deed = (_, commands) -> commands.spawn(new Fuel(0), new Pawn(0, Team.RED));

    SERIAL.run(world, 1, TurnsSystems.WATCH);

    assertThat(script.seen).containsExactly(List.of(3, 0, 0), List.of(4, 0, 1), List.of(5, 0, 2));
  }

  @Test
  void theIdsOfNewbornsAreRealOnceTheyAreStored() {
    List<Long> entities = spawnFuelled(400);
    entities.forEach(entity -> world.add(entity, new Heir(Entities.NONE)));

    SERIAL.run(world, 1, TurnsSystems.BEQUEATH);

    assertThat(world.entityCount()).isEqualTo(800);
    assertThat(entities)
        .allSatisfy(entity ->
            assertThat(world.get(world.get(entity, Heir.class).entity(), Heir.class).entity())
                .isEqualTo(entity));
  }

  @Test
  void commandsOfOneTurnKeepTheirOrderAndMayNameANewborn() {
    spawnFuelled(50);
    script.deed =
        (self, commands) -> {
          long twin = commands.copy(self);
          long child = commands.spawn(new Heir(twin));
          commands.add(child, new Mood(1));
          commands.set(child, new Mood(2));
          commands.add(self, new Resting());
          commands.despawn(self);
          commands.despawn(commands.spawn(new Mood(3)));
        };

    SERIAL.run(world, 1, TurnsSystems.ACT);

    assertThat(world.entityCount()).isEqualTo(100);
    assertThat(entitiesWith(world, Mood.class))
        .hasSize(50)
        .allMatch(child ->
            world.get(child, Mood.class).level() == 2
                && world.isAlive(world.get(child, Heir.class).entity()));
  }

  @Test
  void observersHearOfEachChangeOnceAndMayChangeTheWorld() {
    List<Long> entities = spawnFuelled(100);
    List<Long> gone = new ArrayList<>();
    var _ = world.observe(Fuel.class).onRemove((entity, _) -> gone.add(entity));
    var _ = world.observe(Mood.class).onAdd((entity, _) -> world.add(entity, new Resting()));
    script.deed =
        (self, commands) -> {
          commands.spawn(new Mood(0));
          commands.despawn(self);
          if (script.turns.size() == 50) {
            commands.copy(
                entities.stream()
                    .filter(other -> !script.turns.contains(other))
                    .findFirst()
                    .orElseThrow());
          }
        };

    List<Long> turns = turnsOf(TurnsSystems.ACT);

    assertThat(gone).hasSize(100).hasSameElementsAs(turns);
    assertThat(entitiesWith(world, Resting.class)).hasSize(100);
  }

  @Test
  void anObserverMayUseThePlacesWhileDespawnsAreApplied() {
    Places<Pawn> places = world.createPlaces(Pawn.class, Space.walled(2, 1));
    List<Long> entities = spawnFuelled(200);
    entities.forEach(entity -> world.add(entity, new Pawn(0, Team.RED)));
    List<Integer> carcasses = new ArrayList<>();
    var _ =
        world
            .observe(Fuel.class)
            .onRemove((_, _) -> {
              world.spawn(new Pawn(1, Team.BLUE));
              carcasses.add(places.count(1));
            });

    SERIAL.run(world, 4, TurnsSystems.PERISH);

    assertThat(entities).allMatch(each -> world.isAlive(each) != script.turns.contains(each));
    assertThat(carcasses).isEqualTo(IntStream.rangeClosed(1, script.turns.size()).boxed().toList());
    assertThat(places.count(0)).isEqualTo(200 - script.turns.size()).isLessThan(100);
  }

  @Test
  void oneThatAnEarlierTurnDespawnedCannotBeMoved() {
    world.createPlaces(Pawn.class, Space.walled(2, 1));
    world.spawnMany(3, List.of(new Pawn(0, Team.RED), new Fuel(0)));

    SERIAL.run(world, 1, TurnsSystems.PUSH);

    assertThat(script.seen).containsExactly(false, false, false);
  }

  @Test
  void sparseAndOptionalViewsFollowTheirEntity() {
    List<Long> entities = IntStream.range(0, 300).mapToObj(i -> world.spawn(new Itch(i))).toList();
    Set<Long> relieved = new HashSet<>();
    Set<Long> fuelledInTime = new HashSet<>();
    SplittableRandom random = new SplittableRandom(14);
    script.deed =
        (_, commands) -> {
          for (int i = 0; i < 20; i++) {
            commands.spawn(new Itch(-1));
          }
          long other = entities.get(random.nextInt(300));
          if (!script.turns.contains(other) && !relieved.contains(other)) {
            if (random.nextBoolean()) {
              relieved.add(other);
              commands.remove(other, Itch.class);
            } else {
              fuelledInTime.add(other);
              commands.add(other, new Fuel(-1));
            }
          }
        };

    assertThat(turnsOf(TurnsSystems.SCRATCH))
        .hasSize(300 - relieved.size())
        .doesNotContainAnyElementsOf(relieved);

    for (long entity : script.turns) {
      int strength = entities.indexOf(entity) + 1;
      assertThat(world.get(entity, Itch.class).strength()).isEqualTo(strength);
      assertThat(world.find(entity, Fuel.class).orElse(null))
          .isEqualTo(fuelledInTime.contains(entity) ? new Fuel(strength) : null);
    }
  }

  @Test
  void aChangeFilterChoosesWhoGetsATurn() {
    List<Long> entities = Stream.generate(() -> world.spawn(new Mood(0))).limit(40).toList();
    try (Schedule schedule =
        SERIAL.builder(world).add(TurnsSystems.CHEER, TurnsSystems.REACT).build()) {
      tick(schedule, 1);
      assertThat(script.turns).hasSize(40);
      script.turns.clear();
      tick(schedule, 1);
      assertThat(script.turns).isEmpty();

      schedule.setEnabled(TurnsSystems.CHEER, false);
      entities.subList(0, 9).forEach(entity -> world.set(entity, new Mood(1)));
      tick(schedule, 2);
      schedule.setEnabled(TurnsSystems.CHEER, true);
      tick(schedule, 2);
      assertThat(script.turns).hasSize(18).hasSameElementsAs(entities.subList(0, 9));
    }
  }

  @Test
  void aChangeFilterSeesWhatItsOwnCommandsDidInTheNextStep() {
    long first = world.spawn(new Mood(0));
    List<Long> born = new ArrayList<>();
    script.deed = (_, commands) -> born.add(commands.spawn(new Mood(0)));

    SERIAL.run(world, 3, TurnsSystems.REACT);

    assertThat(script.turns).containsExactly(first, born.get(0), born.get(1));
  }

  @Test
  void eventsAndSumsFollowTheTurns() {
    spawnFuelled(100);
    Events.Reader<Turn> reader = world.reader(Turn.class);

    List<Long> turns = turnsOf(TurnsSystems.REPORT);

    List<Long> sent = new ArrayList<>();
    reader.forEach(turn -> sent.add(turn.entity()));
    assertThat(sent).hasSize(100).isEqualTo(turns);
    assertThat(world.resource(Burnt.class)).isEqualTo(new Burnt(4950));
  }

  @Test
  void aSecondDespawnIsSkippedOrUnderStrictCommandsFails() {
    for (boolean strict : new boolean[] {false, true}) {
      try (World other = World.builder().strictCommands(strict).build()) {
        other.setResource(script);
        other.spawnMany(3, List.of(new Fuel(0)));
        long sheep = other.spawn();
        script.deed = (_, commands) -> commands.despawn(sheep);

        if (strict) {
          assertThatThrownBy(() -> SERIAL.run(other, 1, TurnsSystems.ACT))
              .hasStackTraceContaining(WorldError.DEAD_ENTITY.label());
        } else {
          SERIAL.run(other, 1, TurnsSystems.ACT);
          assertThat(other.skippedCommands()).isEqualTo(2);
        }
        assertThat(other.isAlive(sheep)).isFalse();
      }
    }
  }

  @Test
  void aSpawnPastTheBudgetFailsTheTickAndLeavesAUsableWorld() {
    try (World small = World.builder().memoryBudget(2 << 20).build();
        Schedule schedule = SERIAL.builder(small).add(TurnsSystems.ACT).build()) {
      small.setResource(script);
      small.spawn(new Fuel(0));
      script.deed =
          (_, commands) -> IntStream.range(0, 1 << 20).forEach(_ -> commands.spawn(Soil.fallow()));
      assertTickFails(MemoryError.BUDGET_EXCEEDED, schedule);

      script.deed = (self, commands) -> commands.despawn(self);
      tick(schedule, 1);
      assertThat(entitiesWith(small, Soil.class)).hasSize(small.entityCount());
    }
  }

  @Test
  void aRefusedDespawnLeavesItsEntityInItsPlace() {
    Places<Pawn> places = world.createPlaces(Pawn.class, Space.walled(1, 1));
    long sheep = world.spawn(new Pawn(0, Team.RED));
    world
        .relations()
        .link(world.spawn(), Relation.manyToOne("Guards").withCleanup(Cleanup.REFUSE), sheep);
    spawnFuelled(1);

    assertThatThrownBy(() -> SERIAL.run(world, 1, TurnsSystems.HUNT))
        .hasStackTraceContaining(RelationError.DESPAWN_REFUSED.label());

    assertThat(places.at(0)).containsExactly(sheep);
  }

  @Test
  void aSystemThatThrowsKeepsWhatItDidAndRunsAgain() {
    spawnFuelled(20);
    script.deed =
        (self, commands) -> {
          if (script.turns.size() == 11) {
            throw new IllegalStateException("Tripped");
          }
          commands.spawn(new Mood(0));
          commands.despawn(self);
        };
    List<Long> added = new ArrayList<>();
    var _ = world.observe(Mood.class).onAdd((entity, _) -> added.add(entity));
    try (Schedule schedule = SERIAL.builder(world).add(TurnsSystems.ACT).build()) {
      assertRefused(ScheduleError.SYSTEM_FAILED, () -> tick(schedule, 1))
          .hasRootCauseMessage("Tripped");
      assertThat(entitiesWith(world, Fuel.class)).hasSize(10);
      assertThat(added).hasSize(10);

      tick(schedule, 1);
    }
    assertThat(entitiesWith(world, Mood.class)).hasSize(20).hasSize(world.entityCount());
  }

  @Test
  void aViewFromAnEarlierTurnThrows() {
    spawnFuelled(2);
    world.setResource(List.class, new ArrayList<FuelMut>());
    try (Schedule schedule = SERIAL.builder(world).add(TurnsSystems.HOARD).build()) {
      assertTickFails(WorldError.STALE_VIEW, schedule);
    }
  }

  @Test
  void theScheduleSaysWhyItRunsAlone() {
    try (Schedule schedule =
        SETUPS.getLast().builder(world).add(TurnsSystems.CULL, TurnsSystems.ACT).build()) {
      tick(schedule, 1);

      assertThat(schedule.explain()).contains("Turns.act is shuffled, and so runs alone");
      assertThat(schedule.systems().getLast())
          .matches(system -> !system.splittable() && !system.vectorized());
    }
  }

  private List<Long> spawnFuelled(int count) {
    return IntStream.range(0, count).mapToObj(i -> world.spawn(new Fuel(i))).toList();
  }

  private int fuelOf(long entity) {
    return world.get(entity, Fuel.class).amount();
  }

  private List<Long> turnsOf(SystemDescriptor... systems) {
    script.turns.clear();
    SERIAL.run(world, 1, systems);
    return List.copyOf(script.turns);
  }

  /** Returns the turns of three steps with births and deaths, once a restore has repeated them. */
  private static List<Long> orderOf(long seed, Setup setup) {
    List<Long> turns = new ArrayList<>();
    SystemSpec lambda =
        SystemSpec.builder("live")
            .eachShuffled(
                FUELLED,
                (row, context) -> {
                  turns.add(row.entity());
                  if (context.random().nextInt(4) == 0) {
                    context.commands().despawn(row.entity());
                  } else if (context.random().nextInt(3) == 0) {
                    context.commands().spawn(row.get(Fuel.class));
                  }
                });
    try (World seeded = World.builder().seed(seed).build();
        Schedule schedule = setup.builder(seeded).add(lambda).build()) {
      seeded.spawnMany(60, List.of(new Fuel(0)));
      tick(schedule, 2);
      try (Snapshot snapshot = Snapshot.of(schedule)) {
        turns.clear();
        tick(schedule, 3);
        List<Long> first = List.copyOf(turns);
        turns.clear();
        snapshot.restore(schedule);
        tick(schedule, 3);
        assertThat(turns).isEqualTo(first);
        return first;
      }
    }
  }
}
