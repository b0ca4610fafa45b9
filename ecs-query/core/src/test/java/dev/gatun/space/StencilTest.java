package dev.gatun.space;

import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.cellsOf;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.SpaceError;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemInfo;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Slope;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.Reach;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Systems that read around their cell, against two plain buffers. */
class StencilTest {
  private static final int TICKS = 2;

  /** Widths that divide by no count of lanes, and sides that are shorter than a reach. */
  private static final List<Space> SPACES =
      Stream.of(
              new int[][] {
                {1, 1, 1}, {2, 3, 1}, {1, 29, 1}, {41, 1, 1}, {19, 27, 1}, {18, 2, 13}, {3, 4, 2}
              })
          .flatMap(size ->
              Stream.of(true, false).map(wraps -> new Space(size[0], size[1], size[2], wraps)))
          .toList();

  record Shift(int dx, int dy) {}

  /** The values before a step, as one cell finds them. */
  private record Before<T>(Space space, List<T> values, int cell) {
    T nearest(int dx, int dy, int dz) {
      return values.get(space.nearest(space.x(cell) + dx, space.y(cell) + dy, space.z(cell) + dz));
    }

    T or(T outside, int dx, int dy, int dz) {
      int other = space.offset(cell, dx, dy, dz);
      return other == Space.NONE ? outside : values.get(other);
    }
  }

  static final class Stencils {
    private Stencils() {}

    @EachCell(simd = Each.Simd.REQUIRED)
    static void diffuse(HeatMut heat, HeatLattice.Around around) {
      float sides =
          around.value(-1, 0)
              + 2 * around.value(1, 0)
              + 3 * around.value(0, -1)
              + 4 * around.value(0, 1);
      heat.value(0.1f * sides + heat.value());
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void cube(OreMut ore, @Reach(walls = Reach.Walls.DEFAULT) OreLattice.Around around) {
      int mixed = 0;
      for (int dz = -1; dz <= 1; dz++) {
        for (int dy = -1; dy <= 1; dy++) {
          for (int dx = -1; dx <= 1; dx++) {
            mixed = 31 * mixed + around.amount(dx, dy, dz);
          }
        }
      }
      ore.amount(mixed);
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void reaches(
        OreMut ore,
        @Reach(3) OreLattice.Around far,
        @Reach(value = 2, walls = Reach.Walls.DEFAULT) OreLattice.Around near) {
      ore.amount(ore.amount() + 1);
      if ((far.amount(0, 0) & 3) != 0) {
        ore.amount(
            far.amount(-3, 3)
                + 3 * far.amount(3, -2)
                + 5 * near.amount(2, -2)
                + 7 * near.amount(-2, 1));
      }
    }

    @EachCell
    static void steered(OreMut ore, @Reach(2) OreLattice.Around around) {
      int own = ore.amount();
      ore.amount(own + around.amount(Math.floorMod(own, 5) - 2, (own >> 8) % 3, (own >> 16) % 3));
    }

    @EachCell
    static void shifted(OreMut ore, @Reach(Reach.MAX) OreLattice.Around around, Shift shift) {
      ore.amount(around.amount(shift.dx(), shift.dy()));
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void drift(SoilMut soil, @Reach(walls = Reach.Walls.DEFAULT) SoilLattice.Around around) {
      soil.wet(around.wet(1, 0));
      soil.depth(around.depth(0, 1));
      soil.grain(around.grain(-1, 0));
      soil.sign(around.sign(0, -1));
      soil.age(around.age(1, 1) + around.sign(1, 0) + around.grain(0, 1));
      soil.owner(around.owner(-1, -1));
      soil.slopeSteps(around.slopeSteps(1, -1));
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void react(
        HeatMut heat, OreMut ore, HeatLattice.Around warmth, @Reach(2) OreLattice.Around lode) {
      heat.value((float) lode.amount(2, -2));
      ore.amount((int) warmth.value(-1, 1) + 1);
    }

    @EachCell(simd = Each.Simd.REQUIRED)
    static void mirror(OreMut ore, OreLattice all, Cell cell) {
      ore.amount(all.amount(all.space().cells() - 1 - cell.number()) + cell.x());
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void fivePointsOfFloats(Setup setup) {
    compare(
        setup,
        StencilsSystems.DIFFUSE,
        true,
        Heat.class,
        random -> new Heat(random.nextFloat()),
        at -> {
          float sides =
              at.nearest(-1, 0, 0).value()
                  + 2 * at.nearest(1, 0, 0).value()
                  + 3 * at.nearest(0, -1, 0).value()
                  + 4 * at.nearest(0, 1, 0).value();
          return new Heat(0.1f * sides + at.nearest(0, 0, 0).value());
        });
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void offsetsInLoopsWithDefaultsPastWalls(Setup setup) {
    compare(
        setup,
        StencilsSystems.CUBE,
        true,
        Ore.class,
        random -> new Ore(random.nextInt()),
        at -> {
          int mixed = 0;
          for (int i = 0; i < 27; i++) {
            // A flat space has no walls above and below: its one plane is all there is.
            int dz = at.space().depth() == 1 ? 0 : i / 9 - 1;
            mixed = 31 * mixed + at.or(Ore.rich(), i % 3 - 1, i / 3 % 3 - 1, dz).amount();
          }
          return new Ore(mixed);
        });
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void twoReachesAndAConditionalWrite(Setup setup) {
    compare(
        setup,
        StencilsSystems.REACHES,
        true,
        Ore.class,
        random -> new Ore(random.nextInt()),
        at -> {
          int own = at.nearest(0, 0, 0).amount();
          int far = at.nearest(-3, 3, 0).amount() + 3 * at.nearest(3, -2, 0).amount();
          int near =
              5 * at.or(Ore.rich(), 2, -2, 0).amount() + 7 * at.or(Ore.rich(), -2, 1, 0).amount();
          return new Ore((own & 3) == 0 ? own + 1 : far + near);
        });
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void offsetsFromACellsValue(Setup setup) {
    compare(
        setup,
        StencilsSystems.STEERED,
        false,
        Ore.class,
        random -> new Ore(random.nextInt()),
        at -> {
          int own = at.nearest(0, 0, 0).amount();
          return new Ore(
              own
                  + at.nearest(Math.floorMod(own, 5) - 2, (own >> 8) % 3, (own >> 16) % 3)
                      .amount());
        });
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void offsetsFromAResourceAtTheFarthestReach(Setup setup) {
    compare(
        setup,
        StencilsSystems.SHIFTED,
        false,
        Ore.class,
        random -> new Ore(random.nextInt()),
        at -> at.nearest(-Reach.MAX, Reach.MAX, 0));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void everyKindOfField(Setup setup) {
    Soil outside = Soil.fallow();
    compare(
        setup,
        StencilsSystems.DRIFT,
        true,
        Soil.class,
        Soil::any,
        at ->
            new Soil(
                at.or(outside, 1, 0, 0).wet(),
                at.or(outside, 0, 1, 0).depth(),
                at.or(outside, -1, 0, 0).grain(),
                at.or(outside, 0, -1, 0).sign(),
                at.nearest(0, 0, 0).seeds(),
                at.or(outside, 1, 1, 0).age()
                    + at.or(outside, 1, 0, 0).sign()
                    + at.or(outside, 0, 1, 0).grain(),
                at.or(outside, -1, -1, 0).owner(),
                new Slope(
                    at.nearest(0, 0, 0).slope().dx(), at.or(outside, 1, -1, 0).slope().steps())));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void theWholeOfAWrittenLatticeShowsPreviousValues(Setup setup) {
    compare(
        setup,
        StencilsSystems.MIRROR,
        true,
        Ore.class,
        random -> new Ore(random.nextInt()),
        at -> new Ore(at.values().reversed().get(at.cell()).amount() + at.space().x(at.cell())));
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void twoLatticesReadEachOthersPreviousValues(Setup setup) {
    for (Space space : SPACES) {
      try (World world = World.create()) {
        world.createLattice(Heat.class, space).fill(cell -> new Heat((float) -cell));
        world.createLattice(Ore.class, space).fill(Ore::new);
        List<Heat> heat = cellsOf(world, Heat.class);
        List<Ore> ore = cellsOf(world, Ore.class);

        setup.runWide(world, 1, StencilsSystems.REACT);

        assertThat(cellsOf(world, Heat.class))
            .as("%s", space)
            .isEqualTo(step(space, ore, at -> new Heat((float) at.nearest(2, -2, 0).amount())));
        assertThat(cellsOf(world, Ore.class))
            .as("%s", space)
            .isEqualTo(step(space, heat, at -> new Ore((int) at.nearest(-1, 1, 0).value() + 1)));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("dev.gatun.space.Fixtures#SETUPS")
  void anOffsetPastTheReachFailsAndLeavesAUsableSchedule(Setup setup) {
    try (World world = World.create();
        Schedule schedule = setup.builder(world).add(StencilsSystems.SHIFTED).build()) {
      world.createLattice(Ore.class, Space.periodic(40, 40)).fill(Ore::new);
      world.setResource(new Shift(0, Reach.MAX + 1));
      assertTickFails(SpaceError.NO_SUCH_CELL, schedule).hasMessageContaining("@Reach");

      world.setResource(new Shift(1, 1));
      tick(schedule, 1);
      assertThat(world.lattice(Ore.class).get(0)).isEqualTo(new Ore(41));
    }
  }

  /** One schedule serves all spaces, so it also has to follow a lattice that is replaced. */
  private static <T> void compare(
      Setup setup,
      SystemDescriptor system,
      boolean hasLanes,
      Class<T> record,
      Function<RandomGenerator, T> anyValue,
      Function<Before<T>, T> rule) {
    SplittableRandom random = new SplittableRandom(4);
    try (World world = World.create();
        Schedule schedule = setup.builder(world).add(system).build()) {
      world.setResource(new Shift(-Reach.MAX, Reach.MAX));
      for (Space space : SPACES) {
        world.removeLattice(record);
        world.createLattice(record, space).fill(_ -> anyValue.apply(random));
        List<T> expected = cellsOf(world, record);
        for (int tick = 0; tick < TICKS; tick++) {
          expected = step(space, expected, rule);
        }

        tick(schedule, TICKS);

        assertThat(cellsOf(world, record)).as("%s", space).isEqualTo(expected);
      }
      SystemInfo info = schedule.systems().getFirst();
      assertThat(info.splittable()).as(schedule::explain).isTrue();
      if (hasLanes) {
        assertThat(info.vectorized())
            .as(schedule::explain)
            .isEqualTo(setup.mode() == SimdMode.FORCE);
      }
    }
  }

  private static <T, R> List<R> step(Space space, List<T> values, Function<Before<T>, R> rule) {
    return IntStream.range(0, space.cells())
        .mapToObj(cell -> rule.apply(new Before<>(space, values, cell)))
        .toList();
  }
}
