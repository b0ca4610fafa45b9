package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.assertRefused;
import static dev.gatun.space.Fixtures.assertTickFails;
import static dev.gatun.space.Fixtures.cellsOf;
import static dev.gatun.space.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.component.ComponentType;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.error.SpaceError;
import dev.gatun.error.WorldError;
import dev.gatun.lattice.Lattice;
import dev.gatun.memory.LatticeMemory;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Slab;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Setup;
import dev.gatun.space.Fixtures.Slope;
import dev.gatun.space.Fixtures.Soil;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lattice as a part of its world: direct calls, the budget, the hash, snapshots and leases. */
class LatticeTest {
  private static final Space SPACE = Space.periodic(9, 7);

  @AutoClose private final World world = World.create();

  static final class Weather {
    private Weather() {}

    @EachCell
    static void glow(HeatMut heat, HeatLattice.Around around, EntityRandom random) {
      heat.value(around.value(1, -1) + random.nextFloat());
    }

    @EachCell
    static void gauge(OreMut ore, HeatRef heat) {
      ore.amount((int) heat.value());
    }

    @Each
    static void shed(FuelRef fuel, HeatLattice.Deposits heat) {
      heat.addValue(0, (float) fuel.amount());
    }

    @Once
    static void stoke(HeatLattice.Mut heat) {
      heat.value(0, heat.value(0) + 1);
    }
  }

  @Test
  void cellsStartWithTheDefaultAndKeepEveryKindOfField() {
    Lattice.Mut<Soil> soil = world.createLattice(Soil.class, SPACE);
    world.createLattice(Heat.class, Space.walled(1, 1));
    assertThat(cellsOf(world, Soil.class)).hasSize(63).containsOnly(Soil.fallow());
    assertThat(cellsOf(world, Heat.class)).containsExactly(new Heat(0));

    SplittableRandom random = new SplittableRandom(9);
    List<Soil> values = Stream.generate(() -> Soil.any(random)).limit(63).toList();
    soil.fill(values::get);
    assertThat(cellsOf(world, Soil.class)).isEqualTo(values);

    SoilLattice.Mut fields = world.latticeView(SoilLattice.Mut.class);
    fields.slopeSteps(62, (short) -1);
    assertThat(soil.get(62).slope()).isEqualTo(new Slope(values.get(62).slope().dx(), (short) -1));
    assertThat(world.lattices())
        .containsExactlyInAnyOrder(ComponentType.of(Soil.class), ComponentType.of(Heat.class));
  }

  @Test
  void aRefusedCallChangesNothing() {
    Lattice.Mut<Soil> soil = world.createLattice(Soil.class, SPACE);
    long hash = world.stateHash();
    Slope slope = new Slope(1, (short) 1);

    assertRefused(
        ComponentError.BAD_VALUE,
        () -> soil.set(0, new Soil(false, 0, (byte) 0, 'a', 0, 0, null, slope)));
    assertRefused(
        ComponentError.BAD_VALUE,
        () -> soil.set(0, new Soil(false, 0, (byte) 0, 'a', 0, 0, Team.RED, null)));
    for (int cell : new int[] {Space.NONE, 63, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      assertRefused(SpaceError.NO_SUCH_CELL, () -> soil.set(cell, Soil.fallow()));
      assertRefused(SpaceError.NO_SUCH_CELL, () -> soil.get(cell));
    }
    assertRefused(
        SpaceError.NOT_CREATED, () -> world.createLattice(Soil.class, Space.walled(1, 1)));
    assertRefused(SpaceError.NOT_CREATED, () -> world.lattice(Heat.class));
    assertRefused(SpaceError.UNSUITED_COMPONENT, () -> world.createLattice(Fuel.class, SPACE));
    assertThat(world.removeLattice(Heat.class)).isFalse();

    assertThat(world.stateHash()).isEqualTo(hash);
  }

  @Test
  void aViewFollowsItsLatticeAndThrowsWhileThereIsNone() {
    Lattice.Mut<Ore> ore = world.createLattice(Ore.class, SPACE);

    assertThat(world.removeLattice(Ore.class)).isTrue();
    assertRefused(SpaceError.NOT_CREATED, () -> ore.get(0));
    assertRefused(SpaceError.NOT_CREATED, () -> ore.set(0, new Ore(1)));

    world.createLattice(Ore.class, Space.walled(2, 2));
    assertThat(ore.space()).isEqualTo(Space.walled(2, 2));

    world.close();
    assertRefused(WorldError.CLOSED, () -> ore.get(0));
  }

  @Test
  void aViewFromTheWorldIsRefusedInASystemThatHasNotDeclaredIt() {
    Lattice.Mut<Ore> ore = world.createLattice(Ore.class, SPACE);
    for (Runnable use : List.<Runnable>of(() -> ore.get(0), () -> ore.set(0, new Ore(1)))) {
      try (Schedule schedule =
          SERIAL.builder(world).add(SystemSpec.builder("sneak").once(_ -> use.run())).build()) {
        assertTickFails(WorldError.WORLD_BUSY, schedule);
      }
    }
  }

  @Test
  void aLatticeCountsAgainstTheBudgetForAsLongAsItExists() {
    try (World small = World.builder().memoryBudget(6 << 20).build()) {
      long empty = small.memory().bytesHeld();
      small.createLattice(Heat.class, Space.walled(1024, 1024));
      long held = small.memory().bytesHeld();
      long hash = small.stateHash();
      assertThat(held - empty).isBetween(4L << 20, 5L << 20);
      assertThat(small.memory().slabs()).contains(small.lattice(Heat.class).memory().slab());

      assertRefused(
              MemoryError.BUDGET_EXCEEDED,
              () -> small.createLattice(Ore.class, Space.walled(1024, 1024)))
          .hasMessageContaining("Ore");
      assertThat(small.memory().bytesHeld()).isEqualTo(held);
      assertThat(small.stateHash()).isEqualTo(hash);

      small.memory().trim();
      assertThat(small.lattice(Heat.class).get(0)).isEqualTo(new Heat(0));
      List<Slab> released = new ArrayList<>();
      var _ = small.memory().onSlabRelease(released::add);
      small.removeLattice(Heat.class);
      assertThat(released).hasSize(1);
      assertThat(small.memory().bytesHeld()).isEqualTo(empty);
    }
  }

  @Test
  void aClosedScheduleGivesBackWhatItsSystemsHeld() {
    world.createLattice(Heat.class, Space.periodic(64, 64));
    long held = world.memory().bytesHeld();

    new Setup(3, SimdMode.OFF).run(world, 2, WeatherSystems.GLOW);

    assertThat(world.memory().bytesHeld()).isEqualTo(held);
  }

  @Test
  void theHashTellsValuesSpacesAndRecordsApart() {
    List<Consumer<World>> states =
        List.of(
            _ -> {},
            w -> w.createLattice(Heat.class, Space.walled(2, 3)),
            w -> w.createLattice(Heat.class, Space.walled(3, 2)),
            w -> w.createLattice(Heat.class, Space.walled(3, 1, 2)),
            w -> w.createLattice(Heat.class, Space.periodic(2, 3)),
            w -> w.createLattice(Heat.class, Space.walled(2, 3)).set(0, new Heat(1)),
            w -> w.createLattice(Heat.class, Space.walled(2, 3)).set(5, new Heat(1)),
            w -> w.createLattice(Heat.class, Space.walled(2, 3)).set(5, new Heat(-0f)),
            w -> w.createLattice(Ore.class, Space.walled(2, 3)).fill(_ -> new Ore(0)),
            w -> w.createLattice(Soil.class, Space.walled(3, 1)),
            w -> {
              w.createLattice(Soil.class, Space.walled(3, 1));
              w.latticeView(SoilLattice.Mut.class).grain(2, (byte) 0);
            });

    assertThat(states).map(LatticeTest::hashOf).doesNotHaveDuplicates();
  }

  @Test
  void theHashIgnoresHistoryAndThePayloadsOfNaN() {
    assertThat(
            hashOf(w -> {
              w.createLattice(Soil.class, SPACE);
              w.createLattice(Ore.class, SPACE);
              w.createLattice(Heat.class, SPACE).set(1, new Heat(Float.NaN));
              w.removeLattice(Soil.class);
            }))
        .isEqualTo(
            hashOf(w -> {
              w.createLattice(Heat.class, SPACE).set(1, new Heat(Float.intBitsToFloat(0xffc00001)));
              w.createLattice(Ore.class, SPACE);
            }));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void snapshotsBringBackAnyEarlierLattices(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    world.spawn(new Fuel(3));
    try (World other = World.create();
        Snapshot snapshot = Snapshot.of(world)) {
      List<Object> saved = contentsOf(world);
      for (int step = 0; step < 300; step++) {
        World target = random.nextInt(4) == 0 ? other : world;
        boolean hasHeat = target.lattices().contains(ComponentType.of(Heat.class));
        switch (random.nextInt(8)) {
          case 0 -> {
            if (!target.removeLattice(Soil.class)) {
              target
                  .createLattice(Soil.class, Space.walled(2, 1 + random.nextInt(2)))
                  .fill(_ -> Soil.any(random));
            }
          }
          case 1 -> {
            target.removeLattice(Heat.class);
            target.createLattice(
                Heat.class, new Space(2, 1 + random.nextInt(2), 1, random.nextBoolean()));
          }
          case 2, 3 -> {
            if (hasHeat && random.nextBoolean()) {
              target.lattice(Heat.class).set(1, new Heat(random.nextFloat()));
            } else if (hasHeat) {
              SERIAL.run(target, 1, writers().get(random.nextInt(3)));
            }
          }
          case 4, 5 -> {
            snapshot.capture(target);
            saved = contentsOf(target);
          }
          default -> {
            snapshot.restore(target);
            assertThat(contentsOf(target)).as("step %s", step).isEqualTo(saved);
          }
        }
      }
    }
  }

  @Test
  void aScheduleAndItsViewsGoOnAlikeAfterARestore() {
    Lattice.Mut<Heat> heat = world.createLattice(Heat.class, SPACE);
    try (Schedule schedule = SERIAL.builder(world).add(WeatherSystems.GLOW).build();
        Snapshot snapshot = Snapshot.of(schedule)) {
      tick(schedule, 3);
      long hash = world.stateHash();
      Heat last = heat.get(62);
      world.removeLattice(Heat.class);
      world.createLattice(Heat.class, Space.walled(40, 2));
      tick(schedule, 1);

      snapshot.restore(schedule);
      tick(schedule, 3);

      assertThat(world.stateHash()).isEqualTo(hash);
      assertThat(heat.get(62)).isEqualTo(last);
    }
  }

  @Test
  void aRestorePastTheBudgetChangesNothing() {
    world.createLattice(Heat.class, Space.walled(1024, 512));
    world.createLattice(Ore.class, Space.walled(1024, 512));
    try (Snapshot snapshot = Snapshot.of(world);
        World small = World.builder().memoryBudget(3 << 20).build()) {
      small.createLattice(Soil.class, SPACE);
      List<Object> before = contentsOf(small);
      long held = small.memory().bytesHeld();

      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> snapshot.restore(small));

      assertThat(contentsOf(small)).isEqualTo(before);
      assertThat(small.memory().bytesHeld()).isEqualTo(held);
    }
  }

  @Test
  void columnsAreAlignedAndReadOnly() {
    world.createLattice(Soil.class, SPACE);
    LatticeMemory memory = world.lattice(Soil.class).memory();

    for (int field = 0; field < memory.layout().fields().size(); field++) {
      assertThat(memory.slabOffset(field) % 256).isZero();
      assertThat(memory.column(field).isReadOnly()).isTrue();
      assertThat(memory.column(field).byteSize())
          .isEqualTo(63L * memory.layout().fields().get(field).byteSize());
    }
    assertThat(memory.column(memory.layout().indexOf("seeds")).toArray(ValueLayout.JAVA_INT))
        .containsOnly(4);
  }

  @Test
  void everyWriteWaitsForALeaseAndRaisesTheVersion() {
    Lattice.Mut<Heat> heat = world.createLattice(Heat.class, SPACE);
    LatticeMemory memory = heat.memory();
    world.spawn(new Fuel(3));
    try (Snapshot snapshot = Snapshot.of(world)) {
      List<Runnable> writes = new ArrayList<>(List.of(() -> heat.set(0, new Heat(5))));
      writers().forEach(system -> writes.add(() -> SERIAL.run(world, 1, system)));
      writes.add(() -> snapshot.restore(world));
      writes.add(() -> world.removeLattice(Heat.class));
      for (Runnable write : writes) {
        MemorySegment column = memory.column(0);
        float[] before = column.toArray(ValueLayout.JAVA_FLOAT);
        long version = memory.version();
        List<float[]> whenAwaited = new ArrayList<>();
        Lease lease = memory.lease(() -> whenAwaited.add(column.toArray(ValueLayout.JAVA_FLOAT)));

        write.run();

        assertThat(whenAwaited).as("write %s", writes.indexOf(write)).containsExactly(before);
        assertThat(lease.isHeld()).isFalse();
        assertThat(memory.version()).isGreaterThan(version);
      }
    }
  }

  @Test
  void closingTheWorldWaitsForALease() {
    LatticeMemory memory = world.createLattice(Ore.class, SPACE).memory();
    MemorySegment column = memory.column(0);
    List<Integer> whenAwaited = new ArrayList<>();
    var _ = memory.lease(() -> whenAwaited.add(column.get(ValueLayout.JAVA_INT, 0)));

    world.close();

    assertThat(whenAwaited).containsExactly(7);
  }

  @Test
  void readsAndOtherLatticesLeaveALeaseAndTheVersionAlone() {
    LatticeMemory memory = world.createLattice(Heat.class, SPACE).memory();
    world.createLattice(Ore.class, SPACE);
    long version = memory.version();
    try (Lease lease = memory.lease(() -> {})) {
      SERIAL.run(world, 1, WeatherSystems.GAUGE);
      world.lattice(Ore.class).set(0, new Ore(cellsOf(world, Heat.class).size()));
      Snapshot.of(world).close();

      assertThat(lease.isHeld()).isTrue();
      assertThat(memory.version()).isEqualTo(version);
    }
  }

  @Test
  void aLeaseThatFailsRefusesTheChange() {
    Lattice.Mut<Heat> heat = world.createLattice(Heat.class, SPACE);
    try (Snapshot snapshot = Snapshot.of(world)) {
      heat.set(0, new Heat(1));
      world.spawn(new Fuel(1));
      List<Object> before = contentsOf(world);
      for (Runnable change :
          List.<Runnable>of(
              () -> heat.set(0, new Heat(2)),
              () -> world.removeLattice(Heat.class),
              () -> snapshot.restore(world))) {
        try (Lease _ =
            heat.memory()
                .lease(() -> {
                  throw new IllegalStateException("The reader is gone");
                })) {
          assertThatThrownBy(change::run).hasMessage("The reader is gone");
        }
        assertThat(contentsOf(world)).isEqualTo(before);
      }
    }
  }

  private static List<SystemDescriptor> writers() {
    return List.of(WeatherSystems.GLOW, WeatherSystems.SHED, WeatherSystems.STOKE);
  }

  private static List<Object> contentsOf(World world) {
    List<Object> contents = new ArrayList<>(List.of(world.stateHash()));
    for (ComponentType<?> type : world.lattices()) {
      contents.add(world.lattice(type.valueClass()).space());
      contents.add(cellsOf(world, type.valueClass()));
    }
    return contents;
  }

  private static long hashOf(Consumer<World> setup) {
    try (World world = World.create()) {
      setup.accept(world);
      return world.stateHash();
    }
  }
}
