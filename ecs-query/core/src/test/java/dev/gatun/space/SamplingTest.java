package dev.gatun.space;

import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.entitiesWith;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.component.Component;
import dev.gatun.error.SpaceError;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

/** Entities that read a lattice, at a cell or between cells. */
class SamplingTest {
  private static final List<Space> SPACES =
      List.of(
          Space.periodic(13, 7),
          Space.walled(13, 7),
          Space.periodic(5, 3, 4),
          Space.walled(5, 3, 4),
          Space.periodic(1, 1));

  @AutoClose private final World world = World.create();

  @Component
  record Probe(float x, float y, float z) {}

  @Component
  record Reading(float flat, float solid, double flatDepth, double solidDepth) {}

  @Component
  record Bearing(int cell, int next, int x, int y, int z) {}

  static final class Probes {
    private Probes() {}

    @Each(simd = Each.Simd.REQUIRED)
    static void dig(ProbeRef at, SoilMut sample, SoilLattice soil) {
      sample.set(soil.get(soil.space().cellAt(at.x(), at.y(), at.z())));
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void interpolate(ProbeRef at, ReadingMut reading, SoilLattice soil) {
      reading.flat(soil.sampleSlopeDx(at.x(), at.y()));
      reading.solid(soil.sampleSlopeDx(at.x(), at.y(), at.z()));
      reading.flatDepth(soil.sampleDepth(at.x(), at.y()));
      reading.solidDepth(soil.sampleDepth(at.x(), at.y(), at.z()));
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void orient(ProbeRef at, BearingMut bearing, SoilLattice soil) {
      Space space = soil.space();
      int cell = space.cellAt(at.x(), at.y(), at.z());
      bearing.set(
          new Bearing(
              cell, space.offset(cell, 1, -1), space.x(cell), space.y(cell), space.z(cell)));
    }

    @Each(simd = Each.Simd.REQUIRED)
    static void tap(PawnRef pawn, FuelMut fuel, OreLattice ore) {
      if (pawn.cell() != Space.NONE) {
        fuel.amount(ore.amount(pawn.cell()));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void systemsReadWhatDirectCallsDo(Setup setup) {
    SplittableRandom random = new SplittableRandom(6);
    float[] far = {0, -1e-20f, 13, 5e6f, -3e9f, Float.POSITIVE_INFINITY, Float.NaN};
    for (int i = 0; i < 150; i++) {
      float x = i % 10 == 0 ? far[i % far.length] : random.nextFloat(-30, 30);
      world.spawn(
          new Probe(x, random.nextFloat(-9, 16), random.nextFloat(-2, 6)),
          Soil.class,
          Reading.class,
          Bearing.class);
    }
    for (Space space : SPACES) {
      world.removeLattice(Soil.class);
      world.createLattice(Soil.class, space).fill(_ -> Soil.any(random));
      SoilLattice soil = world.latticeView(SoilLattice.class);

      setup.runWide(world, 1, ProbesSystems.DIG, ProbesSystems.INTERPOLATE, ProbesSystems.ORIENT);

      for (long entity : entitiesWith(world, Probe.class)) {
        Probe at = world.get(entity, Probe.class);
        int cell = space.cellAt(at.x(), at.y(), at.z());
        assertThat(
                List.of(
                    world.get(entity, Soil.class),
                    world.get(entity, Bearing.class),
                    world.get(entity, Reading.class)))
            .as("%s in %s", at, space)
            .containsExactly(
                soil.get(cell),
                new Bearing(
                    cell, space.offset(cell, 1, -1), space.x(cell), space.y(cell), space.z(cell)),
                new Reading(
                    soil.sampleSlopeDx(at.x(), at.y()),
                    soil.sampleSlopeDx(at.x(), at.y(), at.z()),
                    soil.sampleDepth(at.x(), at.y()),
                    soil.sampleDepth(at.x(), at.y(), at.z())));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void aLatticeThatIsReadOftenShowsEachChange(Setup setup) {
    List<Long> miners =
        IntStream.range(0, 500)
            .mapToObj(i -> world.spawn(new Pawn(i % 6, Team.RED), new Fuel(0)))
            .toList();
    try (Schedule schedule = setup.builder(world).add(ProbesSystems.TAP).build()) {
      for (int step = 1; step <= 6; step++) {
        int factor = step;
        if (step % 3 == 1) {
          world.removeLattice(Ore.class);
          world.createLattice(Ore.class, Space.walled(6, step));
        }
        world.lattice(Ore.class).fill(cell -> new Ore(factor * cell));

        tick(schedule, 1);

        assertThat(miners)
            .allMatch(miner ->
                world.get(miner, Fuel.class).amount()
                    == factor * world.get(miner, Pawn.class).cell());
      }
    }
  }

  @Test
  void aSampleWeighsTheCentresAroundItsPoint() {
    SplittableRandom random = new SplittableRandom(7);
    for (Space space : SPACES) {
      world.removeLattice(Soil.class);
      world.createLattice(Soil.class, space).fill(_ -> Soil.any(random));
      SoilLattice soil = world.latticeView(SoilLattice.class);
      for (int i = 0; i < 200; i++) {
        float x = random.nextFloat(-15, 30);
        float y = random.nextFloat(-9, 16);
        float z = i % 2 == 0 ? 0.5f : random.nextFloat(-2, 6);
        double depth = 0;
        double slope = 0;
        for (int corner = 0; corner < 8; corner++) {
          int cx = (int) Math.floor(x - 0.5) + (corner & 1);
          int cy = (int) Math.floor(y - 0.5) + (corner >> 1 & 1);
          int cz = (int) Math.floor(z - 0.5) + (corner >> 2);
          double weight =
              (1 - Math.abs(cx + 0.5 - x))
                  * (1 - Math.abs(cy + 0.5 - y))
                  * (1 - Math.abs(cz + 0.5 - z));
          depth += weight * soil.depth(space.nearest(cx, cy, cz));
          slope += weight * soil.slopeDx(space.nearest(cx, cy, cz));
        }
        assertThat(i % 2 == 0 ? soil.sampleDepth(x, y) : soil.sampleDepth(x, y, z))
            .isCloseTo(depth, within(1e-12));
        assertThat(i % 2 == 0 ? soil.sampleSlopeDx(x, y) : soil.sampleSlopeDx(x, y, z))
            .isCloseTo((float) slope, within(1e-5f));
      }
      assertThat(soil.sampleDepth(0.5, 0.5)).isEqualTo(soil.depth(0));
    }
  }

  @Test
  void aPointFarPastAWallHasTheValueAtTheWall() {
    world.createLattice(Heat.class, Space.walled(3, 1)).fill(cell -> new Heat(cell + 1f));
    HeatLattice heat = world.latticeView(HeatLattice.class);

    assertThat(heat.sampleValue(-3e9f, 3e9f)).isEqualTo(1);
    assertThat(heat.sampleValue(3e30f, -3e9f)).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"OFF", "FORCE"})
  void aBadCellFailsAtItsRowAndOnlyIfItIsRead(SimdMode mode) {
    world.createLattice(Ore.class, Space.walled(10, 10)).fill(Ore::new);
    for (int i = 0; i < 90; i++) {
      world.spawn(new Pawn(i == 70 ? 100 : i % 3 == 0 ? Space.NONE : i, Team.RED), new Fuel(-5));
    }
    try (Schedule schedule = new Setup(1, mode).builder(world).add(ProbesSystems.TAP).build()) {
      assertTickFails(SpaceError.NO_SUCH_CELL, schedule).hasMessageContaining("100 is no cell");
    }
    assertThat(entitiesWith(world, Fuel.class))
        .map(entity -> world.get(entity, Fuel.class).amount())
        .isEqualTo(IntStream.range(0, 90).mapToObj(i -> i >= 70 || i % 3 == 0 ? -5 : i).toList());
  }
}
