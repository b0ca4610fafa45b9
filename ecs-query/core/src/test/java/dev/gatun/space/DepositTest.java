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
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.SpaceError;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Resting;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Slope;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Deposits give the sums of a serial loop, to the bit. */
class DepositTest {
  @AutoClose private final World world = World.create();
  private final SplittableRandom random = new SplittableRandom(8);

  @Component
  record Drip(int cell, int other, float amount) {}

  @Component
  record Pipe(@EntityId long from, @EntityId long to) {}

  static final class Drips {
    private Drips() {}

    @Each(simd = Each.Simd.REQUIRED)
    static void fall(DripRef drip, HeatLattice.Deposits heat) {
      heat.addValue(drip.cell(), drip.amount());
      if (drip.amount() > 0) {
        heat.addValue(drip.other(), drip.amount() / 3);
      }
    }

    /** With one call, lanes hand over a block at a time. */
    @Each(simd = Each.Simd.REQUIRED)
    static void drop(DripRef drip, HeatLattice.Deposits heat) {
      heat.addValue(drip.cell(), drip.amount());
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void dropIfWarm(DripRef drip, HeatLattice.Deposits heat) {
      if (drip.amount() > 0) {
        heat.addValue(drip.cell(), drip.amount());
      }
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void soak(DripRef drip, SoilLattice.Deposits soil) {
      soil.addDepth(drip.cell(), drip.amount() / 3.0);
      soil.addSeeds(drip.cell(), -1);
      soil.addAge(drip.cell(), 1L << 33);
      soil.addSlopeDx(drip.cell(), drip.amount());
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void splash(
        @EntityId long self, DripRef drip, HeatLattice.Deposits heat, Commands commands) {
      for (int i = 0; i < (drip.other() & 3); i++) {
        heat.addValue(i, drip.amount());
      }
      if (drip.cell() == 0) {
        commands.add(self, new Resting());
      }
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void evaporate(
        @EntityId long self, DripRef drip, HeatLattice.Deposits heat, Commands commands) {
      heat.addValue(0, drip.amount());
      if (drip.cell() == 0) {
        commands.despawn(self);
      }
    }

    @Each
    static void echo(FuelMut fuel, OreLattice before, OreLattice.Deposits ore) {
      ore.addAmount(0, 1);
      fuel.amount(before.amount(0));
    }

    @Each
    static void leak(
        PipeRef pipe, @At("from") DripMut from, @At("to") DripRef to, HeatLattice.Deposits heat) {
      from.other(from.other() + 1);
      heat.addValue(to.cell(), from.amount());
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void drain(HeatMut heat, Cell cell, HeatLattice.Deposits deposits) {
      deposits.addValue(cell.x(), heat.value());
      heat.value(0);
    }

    @Each
    static void spill(FuelRef fuel, OreLattice.Deposits ore) {
      ore.addAmount(0, 100 / fuel.amount());
    }

    @Once
    static void pour(World all, OreLattice.Deposits ore) {
      ore.addAmount(0, all.entityCount());
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void floatsAddUpInTheOrderOfRows(Setup setup) {
    assertSerialSums(setup, Space.walled(3, 2), 1500);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void sortedRowsDepositInTheirOrderAcrossBands(Setup setup) {
    Space space = Space.walled(300, 200);
    world.createLattice(Heat.class, space);
    float[] sums = new float[space.cells()];
    List<Drip> drips =
        IntStream.range(0, 6000)
            .mapToObj(i -> new Drip(i / 10 * 100 + 99, 0, anyAmount()))
            .toList();
    drips.forEach(world::spawn);
    drips.forEach(drip -> sums[drip.cell()] += drip.amount());
    drips.forEach(drip -> sums[drip.cell()] += Math.max(0, drip.amount()));

    setup.runWide(world, 1, DripsSystems.DROP, DripsSystems.DROP_IF_WARM);

    assertThat(heat()).isEqualTo(sums);
  }

  @Test
  void threadsThatShareALargeLatticeKeepTheOrderOfRows() {
    assertSerialSums(new Setup(3, SimdMode.OFF), Space.walled(500, 300), 20_000);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void everyKindOfNumberAddsUp(Setup setup) {
    world.createLattice(Soil.class, Space.walled(1, 1));
    Soil start = Soil.fallow();
    double depth = start.depth();
    float slope = start.slope().dx();
    for (Drip drip : spawnDrips(700, 1)) {
      depth += drip.amount() / 3.0;
      slope += drip.amount();
    }

    setup.runWide(world, 1, DripsSystems.SOAK);

    assertThat(cellsOf(world, Soil.class))
        .containsExactly(
            new Soil(
                true,
                depth,
                start.grain(),
                start.sign(),
                start.seeds() - 700,
                start.age() + (700L << 33),
                start.owner(),
                new Slope(slope, start.slope().steps())));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aRowThatLeavesTheLanesDepositsOnceAndInItsPlace(Setup setup) {
    world.createLattice(Heat.class, Space.walled(1, 1));
    float sum = 0;
    for (Drip drip : spawnDrips(600, 20)) {
      sum += drip.amount();
    }

    setup.runWide(world, 1, DripsSystems.EVAPORATE);

    assertThat(cellsOf(world, Heat.class)).containsExactly(new Heat(sum));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void depositsInALoopKeepTheirOrder(Setup setup) {
    world.createLattice(Heat.class, Space.walled(3, 1));
    float[] sums = new float[3];
    for (Drip drip : spawnDrips(600, 20)) {
      for (int i = 0; i < (drip.other() & 3); i++) {
        sums[i] += drip.amount();
      }
    }

    setup.run(world, 1, DripsSystems.SPLASH);

    assertThat(heat()).isEqualTo(sums);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aSystemDoesNotSeeItsOwnDeposits(Setup setup) {
    world.createLattice(Ore.class, Space.walled(1, 1));
    world.spawnMany(300, List.of(new Fuel(0)));

    setup.runWide(world, 2, DripsSystems.ECHO);

    assertThat(entitiesWith(world, Fuel.class))
        .map(entity -> world.get(entity, Fuel.class))
        .containsOnly(new Fuel(307));
    assertThat(cellsOf(world, Ore.class)).containsExactly(new Ore(607));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void cellsDepositOnTopOfWhatTheyWrote(Setup setup) {
    Space space = Space.walled(5, 1000);
    world.createLattice(Heat.class, space).fill(_ -> new Heat(anyAmount()));
    float[] before = heat();
    float[] sums = new float[before.length];
    for (int cell = 0; cell < before.length; cell++) {
      sums[space.x(cell)] += before[cell];
    }

    setup.runWide(world, 1, DripsSystems.DRAIN);

    assertThat(heat()).isEqualTo(sums);
  }

  /** Edges whose groups last may be sorted by their ends, which a restore must not bring out. */
  @Test
  void edgesDepositAlikeInEveryTickAndSetup() {
    world.createLattice(Heat.class, Space.walled(2, 1));
    spawnDrips(400, 2);
    List<Long> ends = entitiesWith(world, Drip.class);
    double total = 0;
    for (int i = 0; i < 1200; i++) {
      long from = ends.get(random.nextInt(ends.size()));
      world.spawn(new Pipe(from, ends.get(random.nextInt(ends.size()))));
      total += world.get(from, Drip.class).amount();
    }
    Set<List<Heat>> results = new HashSet<>();

    for (Setup setup : SETUPS) {
      try (Schedule schedule = setup.builder(world).add(DripsSystems.LEAK).build()) {
        for (int tick = 0; tick < 5; tick++) {
          world.lattice(Heat.class).fill(_ -> new Heat(0));
          tick(schedule, 1);
          results.add(cellsOf(world, Heat.class));
        }
      }
    }

    assertThat(results).hasSize(1);
    assertThat((double) heat()[0] + heat()[1]).isCloseTo(total, within(5.0));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void theFirstBadCellFailsTheSystemAndNothingIsAdded(Setup setup) {
    world.createLattice(Heat.class, Space.walled(2, 1));
    for (int i = 0; i < 600; i++) {
      world.spawn(new Drip(i == 200 ? -2 : i == 500 ? 2 : 1, Space.NONE, 1));
    }
    try (Schedule schedule = setup.builder(world).add(DripsSystems.FALL).build()) {
      assertTickFails(SpaceError.NO_SUCH_CELL, schedule).hasMessageContaining("-2 is no cell");
      assertThat(heat()).containsExactly(0, 0);

      world.query(DripMut.class).forEach(drip -> drip.cell(1));
      tick(schedule, 1);
    }
    assertThat(heat()).containsExactly(0, 600);
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void theDepositsOfASystemThatThrowsAreDropped(Setup setup) {
    world.createLattice(Ore.class, Space.walled(1, 1));
    world.spawnMany(300, List.of(new Fuel(100)));
    long empty = world.spawn(new Fuel(0));
    try (Schedule schedule = setup.builder(world).add(DripsSystems.SPILL).build()) {
      assertRefused(ScheduleError.SYSTEM_FAILED, () -> tick(schedule, 1));
      world.despawn(empty);
      tick(schedule, 1);
      world.despawnAll(world.query(FuelRef.class));
      tick(schedule, 1);
    }
    assertThat(cellsOf(world, Ore.class)).containsExactly(new Ore(307));
  }

  @Test
  void aSystemThatTakesTheWorldMakesNoDeposits() {
    assertRefused(ScheduleError.BAD_SYSTEM, () -> SERIAL.run(world, 0, DripsSystems.POUR));
  }

  private void assertSerialSums(Setup setup, Space space, int count) {
    world.createLattice(Heat.class, space);
    int stride = space.cells() / 6;
    for (int i = 0; i < count; i++) {
      Drip drip =
          new Drip(
              random.nextInt(6) * stride,
              i % 9 == 0 ? Space.NONE : space.cells() - 1 - random.nextInt(6) * stride,
              anyAmount());
      world.spawn(drip, i % 3 == 0 ? new Resting() : new Fuel(0));
    }
    float[] sums = new float[space.cells()];
    for (int tick = 0; tick < 2; tick++) {
      world
          .query(DripRef.class)
          .forEach(drip -> {
            sums[drip.cell()] += drip.amount();
            if (drip.amount() > 0 && drip.other() != Space.NONE) {
              sums[drip.other()] += drip.amount() / 3;
            }
          });
    }

    setup.runWide(world, 2, DripsSystems.FALL);

    assertThat(heat()).isEqualTo(sums);
  }

  private List<Drip> spawnDrips(int count, int cells) {
    List<Drip> drips =
        Stream.generate(() -> new Drip(random.nextInt(cells), random.nextInt(cells), anyAmount()))
            .limit(count)
            .toList();
    drips.forEach(world::spawn);
    return drips;
  }

  /** Amounts of such different sizes have another sum in almost any other order. */
  private float anyAmount() {
    return Math.scalb(random.nextFloat(-1, 1), random.nextInt(14));
  }

  private float[] heat() {
    return world.lattice(Heat.class).memory().column(0).toArray(ValueLayout.JAVA_FLOAT);
  }
}
