package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.SETUPS;
import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.cellsOf;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.command.Commands;
import dev.gatun.component.Event;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.SpaceError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Count;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Max;
import dev.gatun.system.Min;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** What a system over cells can take besides its cells, how it is ordered, and how it fails. */
class CellSystemTest {
  private static final Space SPACE = Space.walled(23, 19, 11);

  @AutoClose private final World world = World.create();

  @Event
  record Spark(int cell) {}

  record Warmth(double total) {}

  record Coldest(float value) {}

  record Hottest(double value) {}

  record Embers(int count) {}

  record Source(long entity) {}

  record Flaw(int cell) {}

  static final class Kept {
    final List<Runnable> uses = new ArrayList<>();
  }

  static final class Fires {
    private Fires() {}

    @EachCell(simd = Each.Simd.REQUIRED)
    static void locate(SoilMut soil, Cell cell) {
      soil.seeds(cell.number());
      soil.age(cell.x() + 100L * cell.y() + 10_000L * cell.z());
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void locateAround(SoilMut soil, SoilLattice.Around around, Cell cell) {
      soil.seeds(around.seeds(0, 0) - cell.number());
      soil.age(around.age(0, 0) - cell.x() - 100L * cell.y() - 10_000L * cell.z());
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void flicker(HeatMut heat, EntityRandom random) {
      heat.value(random.nextBoolean() ? random.nextFloat() : (float) random.nextInt(2, 9));
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void measure(
        HeatRef heat, Sum<Warmth> sum, Min<Coldest> min, Max<Hottest> max, Count<Embers> embers) {
      sum.add(heat.value() / 3.0);
      min.offer(heat.value());
      max.offer(heat.value());
      if (heat.value() > 0) {
        embers.increment();
      }
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void measureAround(HeatLattice.Around around, Sum<Warmth> sum) {
      sum.add(around.value(0, 0) / 3.0);
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void ignite(
        OreMut ore,
        Cell cell,
        Source source,
        FuelLookup fuel,
        Events.Writer<Spark> sparks,
        Commands commands) {
      ore.amount(ore.amount() + fuel.get(source.entity()).amount());
      if (cell.number() % 97 == 0) {
        sparks.send(new Spark(cell.number()));
        commands.spawn(new Pawn(cell.number(), Team.RED));
      }
    }

    @EachCell
    static void crack(OreMut ore, Cell cell, Flaw flaw) {
      ore.amount(ore.amount() + 1);
      if (cell.number() == flaw.cell()) {
        throw new IllegalStateException("Cracked");
      }
    }

    @EachCell
    static void whole(SoilMut soil, OreRef ore) {
      Soil old = soil.get();
      soil.set(
          new Soil(!old.wet(), 1, old.grain(), 'a', ore.get().amount(), 2, Team.RED, old.slope()));
    }

    @EachCell
    static void census(OreMut ore, Cell cell, Places<Pawn> pawns) {
      ore.amount(pawns.count(cell.number()));
    }

    @EachCell
    static void keep(OreMut ore, OreLattice.Around around, HeatLattice heat, Cell cell, Kept kept) {
      if (cell.number() == 0) {
        kept.uses.add(() -> ore.amount(1));
        kept.uses.add(() -> around.amount(0, 0));
        kept.uses.add(() -> heat.value(0));
        kept.uses.add(cell::x);
      }
    }

    @EachCell
    static void useLate(OreMut ore, Kept kept) {
      kept.uses.forEach(Runnable::run);
      kept.uses.add(() -> ore.amount(1));
    }

    @EachCell
    static void twice(OreMut ore) {
      ore.amount(2 * ore.amount());
    }

    @EachCell
    static void warm(HeatMut heat, OreRef ore) {
      heat.value((float) ore.amount());
    }

    @Once
    static void strike(OreLattice.Mut ore) {
      ore.amount(5, ore.amount(5) + 1);
    }

    @Each
    static void burn(FuelMut fuel, HeatLattice heat, OreLattice.Deposits ash) {
      fuel.amount((int) heat.value(5));
      ash.addAmount(5, 100);
    }

    @Each
    static void refuel(FuelMut fuel, OreLattice.Mut ore) {
      fuel.amount(ore.amount(0));
      ore.amount(0, fuel.amount() + 1);
    }

    @Once
    static void regrow(World all, OreLattice.Mut ore) {
      all.removeLattice(Ore.class);
      all.createLattice(Ore.class, Space.walled(2, 1));
      ore.amount(1, 50);
    }

    @EachCell
    static void greedy(OreMut ore, OreLattice.Mut all) {
      all.amount(0, ore.amount());
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aCellKnowsWhereItIs(Setup setup) {
    world.createLattice(Soil.class, SPACE);
    SoilLattice soil = world.latticeView(SoilLattice.class);

    setup.runWide(world, 1, FiresSystems.LOCATE);
    assertThat(IntStream.range(0, SPACE.cells()))
        .allMatch(cell ->
            soil.seeds(cell) == cell
                && soil.age(cell)
                    == SPACE.x(cell) + 100L * SPACE.y(cell) + 10_000L * SPACE.z(cell));

    setup.runWide(world, 1, FiresSystems.LOCATE_AROUND);
    assertThat(cellsOf(world, Soil.class))
        .allMatch(cell -> cell.seeds() == 0 && cell.age() == 0 && cell.wet());
  }

  @Test
  void randomNumbersDependOnTheSeedTheStepAndTheCellAlone() {
    List<Heat> first = flickered(SERIAL, 1, 2);

    for (Setup setup : SETUPS) {
      assertThat(flickered(setup, 1, 2)).as("%s", setup).isEqualTo(first);
    }
    assertThat(flickered(SERIAL, 2, 2)).isNotEqualTo(first);
    assertThat(flickered(SERIAL, 1, 1)).isNotEqualTo(first);
    assertThat(new HashSet<>(first).size()).isBetween(2200, 2600);
  }

  @Test
  void reductionsHaveTheSameBitsEverywhere() {
    SplittableRandom random = new SplittableRandom(5);
    world
        .createLattice(Heat.class, SPACE)
        .fill(_ -> new Heat((float) Math.scalb(random.nextGaussian(), random.nextInt(20))));
    double[] values = cellsOf(world, Heat.class).stream().mapToDouble(Heat::value).toArray();
    Set<List<Warmth>> sums = new HashSet<>();

    for (Setup setup : SETUPS) {
      setup.runWide(world, 1, FiresSystems.MEASURE);
      Warmth flat = world.resource(Warmth.class);
      setup.runWide(world, 1, FiresSystems.MEASURE_AROUND);
      sums.add(List.of(flat, world.resource(Warmth.class)));
      assertThat((double) world.resource(Coldest.class).value())
          .isEqualTo(Arrays.stream(values).min().orElseThrow());
      assertThat(world.resource(Hottest.class).value())
          .isEqualTo(Arrays.stream(values).max().orElseThrow());
      assertThat(world.resource(Embers.class).count())
          .isEqualTo(Arrays.stream(values).filter(value -> value > 0).count());
    }

    assertThat(sums).hasSize(1);
    assertThat(sums.iterator().next())
        .allSatisfy(sum ->
            assertThat(sum.total()).isCloseTo(Arrays.stream(values).sum() / 3, within(1e-3)));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void eventsAndCommandsComeInTheOrderOfCells(Setup setup) {
    world.createLattice(Ore.class, SPACE);
    world.setResource(new Source(world.spawn(new Fuel(3))));
    Events.Reader<Spark> sparks = world.reader(Spark.class);
    List<Integer> expected =
        IntStream.iterate(0, SPACE::contains, cell -> cell + 97).boxed().toList();

    setup.runWide(world, 1, FiresSystems.IGNITE);

    List<Integer> sent = new ArrayList<>();
    sparks.forEach(spark -> sent.add(spark.cell()));
    assertThat(sent).isEqualTo(expected);
    assertThat(entitiesWith(world, Pawn.class))
        .map(pawn -> world.get(pawn, Pawn.class).cell())
        .isEqualTo(expected);
    assertThat(cellsOf(world, Ore.class)).containsOnly(new Ore(10));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aCellIsReadAndWrittenAsAWholeRecord(Setup setup) {
    Space space = Space.walled(7, 5);
    world.createLattice(Soil.class, space);
    world.createLattice(Ore.class, space);

    setup.run(world, 1, FiresSystems.WHOLE);

    assertThat(cellsOf(world, Soil.class))
        .containsOnly(new Soil(false, 1, (byte) -3, 'a', 7, 2, Team.RED, Soil.fallow().slope()));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void cellsCountTheEntitiesInThem(Setup setup) {
    world.createLattice(Ore.class, SPACE);
    world.createPlaces(Pawn.class, SPACE);
    world.spawnMany(3, List.of(new Pawn(4000, Team.RED)));

    setup.run(world, 1, FiresSystems.CENSUS);

    assertThat(cellsOf(world, Ore.class))
        .isEqualTo(
            IntStream.range(0, SPACE.cells())
                .mapToObj(cell -> new Ore(cell == 4000 ? 3 : 0))
                .toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"OFF", "FORCE"})
  void writesStayAsFarAsAFailingSystemGot(SimdMode mode) {
    world.createLattice(Ore.class, SPACE);
    world.setResource(new Flaw(2500));
    try (Schedule schedule = new Setup(1, mode).builder(world).add(FiresSystems.CRACK).build()) {
      assertRefused(ScheduleError.SYSTEM_FAILED, () -> tick(schedule, 1))
          .hasRootCauseMessage("Cracked");
      world.setResource(new Flaw(Space.NONE));
      tick(schedule, 1);
    }

    assertThat(cellsOf(world, Ore.class))
        .isEqualTo(
            IntStream.range(0, SPACE.cells())
                .mapToObj(cell -> new Ore(cell <= 2500 ? 9 : 8))
                .toList());
  }

  @Test
  void latticesMustExistAndShareTheirSpace() {
    try (Schedule schedule = SERIAL.builder(world).add(FiresSystems.WARM).build()) {
      world.createLattice(Heat.class, Space.walled(4, 4));
      assertTickFails(SpaceError.NOT_CREATED, schedule).hasMessageContaining("Ore");
      for (Space other : List.of(Space.periodic(4, 4), Space.walled(2, 8), Space.walled(4, 4, 2))) {
        world.createLattice(Ore.class, other);
        assertTickFails(SpaceError.BAD_SPACE, schedule).hasMessageContaining(other.toString());
        world.removeLattice(Ore.class);
      }
      world.createLattice(Ore.class, Space.walled(4, 4));
      tick(schedule, 1);
    }
    assertThat(cellsOf(world, Heat.class)).containsOnly(new Heat(7));
  }

  @Test
  void viewsThatAreKeptThrowAfterTheirCall() {
    Kept kept = new Kept();
    world.setResource(kept);
    world.createLattice(Ore.class, Space.walled(3, 3));
    world.createLattice(Heat.class, Space.walled(3, 3));

    SERIAL.run(world, 1, FiresSystems.KEEP);
    assertThat(kept.uses)
        .hasSize(4)
        .allSatisfy(use -> assertRefused(WorldError.STALE_VIEW, use::run));

    kept.uses.clear();
    try (Schedule schedule = SERIAL.builder(world).add(FiresSystems.USE_LATE).build()) {
      assertTickFails(WorldError.STALE_VIEW, schedule);
    }
    assertThat(cellsOf(world, Ore.class)).containsOnly(Ore.rich());
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void systemsThatShareALatticeRunInTheOrderOfAdding(Setup setup) {
    world.createLattice(Ore.class, Space.walled(9, 9));
    world.createLattice(Heat.class, Space.walled(9, 9));
    long stove = world.spawn(new Fuel(0));
    try (Schedule schedule =
        setup
            .builder(world)
            .add(FiresSystems.STRIKE, FiresSystems.TWICE, FiresSystems.WARM, FiresSystems.BURN)
            .build()) {
      tick(schedule, 2);

      assertThat(world.get(stove, Fuel.class)).isEqualTo(new Fuel(2 * (2 * (7 + 1) + 100 + 1)));
      assertThat(schedule.explain())
          .contains("after Fires.strike", "after Fires.twice", "after Fires.warm");
    }
  }

  @Test
  void aLatticeAndTheComponentsOfItsRecordAreApart() {
    world.createLattice(Ore.class, Space.walled(2, 2));
    long lump = world.spawn(new Ore(1));

    SERIAL.run(world, 1, FiresSystems.TWICE);

    assertThat(world.get(lump, Ore.class)).isEqualTo(new Ore(1));
    assertThat(cellsOf(world, Ore.class)).containsOnly(new Ore(14));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aSystemThatWritesAnyCellSeesItsEarlierRows(Setup setup) {
    world.createLattice(Ore.class, Space.walled(2, 2));
    world.spawnMany(500, List.of(new Fuel(0)));
    try (Schedule schedule = setup.builder(world).add(FiresSystems.REFUEL).build()) {
      tick(schedule, 1);
      assertThat(schedule.explain()).contains("not split, because it writes any cell of Ore");
    }
    assertThat(entitiesWith(world, Fuel.class))
        .map(entity -> world.get(entity, Fuel.class).amount())
        .isEqualTo(IntStream.range(7, 507).boxed().toList());
  }

  @Test
  void aSystemThatTakesTheWorldMayReplaceItsLattice() {
    world.createLattice(Ore.class, SPACE);

    SERIAL.run(world, 1, FiresSystems.REGROW, FiresSystems.TWICE);

    assertThat(cellsOf(world, Ore.class)).containsExactly(new Ore(14), new Ore(100));
  }

  @Test
  void aSystemOverCellsCannotAlsoWriteAnyOfThem() {
    assertRefused(ScheduleError.BAD_SYSTEM, () -> SERIAL.run(world, 0, FiresSystems.GREEDY))
        .hasMessageContaining("deposits");
  }

  @Test
  void cellsAreSharedAmongThreads(@TempDir Path folder) throws Exception {
    world.createLattice(Soil.class, Space.periodic(64, 64));
    Path file = folder.resolve("trace.json");
    try (Schedule schedule =
            new Setup(3, SimdMode.OFF).builder(world).add(FiresSystems.LOCATE_AROUND).build();
        var _ = schedule.trace(file)) {
      tick(schedule, 1);
    }
    assertThat(file).content().contains("piece");
  }

  private static List<Heat> flickered(Setup setup, long seed, int ticks) {
    try (World seeded = World.builder().seed(seed).build()) {
      seeded.createLattice(Heat.class, SPACE);
      setup.runWide(seeded, ticks, FiresSystems.FLICKER);
      return cellsOf(seeded, Heat.class);
    }
  }
}
