package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static dev.gatun.space.Neighborhood.MOORE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Default;
import dev.gatun.component.EntityId;
import dev.gatun.component.Struct;
import dev.gatun.error.MemoryError;
import dev.gatun.error.SpaceError;
import dev.gatun.internal.addon.Engine;
import dev.gatun.internal.state.Origin;
import dev.gatun.internal.state.SavedSpace;
import dev.gatun.internal.state.SavedState;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.world.WorldCore;
import dev.gatun.lattice.Lattice;
import dev.gatun.memory.Entities;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.persist.error.FileError;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Places;
import dev.gatun.space.Space;
import dev.gatun.state.FormerName;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lattices and places in saves. The earlier program's records are defined at run time. */
class SavedLatticesTest {
  private static final List<Crop> CROPS = List.of(Crop.values());
  private static final Space SPACE = Space.periodic(7, 5, 3);

  @AutoClose private final World old = World.builder().seed(3).build();
  @AutoClose private final World now = World.create();
  @TempDir private Path folder;

  enum Crop {
    NONE,
    RYE,
    OATS
  }

  @Component(lattice = true)
  record Plot(
      byte stones, double water, Crop crop, boolean fenced, @FormerName("pests") long weeds) {
    @Default
    static Plot wild() {
      return new Plot((byte) 1, 0.5, Crop.OATS, true, 9);
    }
  }

  @Component(lattice = true)
  record Scent(float strength) {}

  @Component
  record Hare(int cell, Crop group) {}

  static final class Farm {
    private Farm() {}

    @EachCell
    static void seep(PlotMut plot, PlotLattice.Around around, EntityRandom random) {
      plot.water(around.water(1, 0, -1) + random.nextDouble());
      plot.crop(around.crop(0, 1));
    }

    @Each
    @Shuffled
    static void hop(
        @EntityId long self,
        HareRef hare,
        Places.Mut<Hare> places,
        ScentLattice.Deposits scent,
        EntityRandom random,
        Commands commands) {
      scent.addStrength(hare.cell(), random.nextFloat());
      long rival = places.pickAround(hare.cell(), MOORE, Crop.RYE, random);
      places.move(self, places.randomEmpty(random));
      if (rival != Entities.NONE && random.nextBoolean()) {
        commands.despawn(rival);
      } else if (places.emptyCount() > 50) {
        commands.spawn(new Hare(places.randomEmpty(random), hare.group()));
      }
    }
  }

  @Test
  void aLoadedWorldHasTheSameHashAndFuture() {
    populate();
    try (Schedule first = Schedule.builder(old).add(FarmSystems.ALL).build();
        Schedule second = Schedule.builder(now).add(FarmSystems.ALL).build()) {
      first.tick(1);
      first.tick(1);
      SaveFile.save(first, file());
      assertThat(SaveFile.load(second, file()).losses()).isEmpty();

      for (int tick = 0; tick < 4; tick++) {
        assertThat(now.stateHash()).as("tick %s", tick).isEqualTo(old.stateHash());
        first.tick(1);
        second.tick(1);
      }
    }
    assertThat(cellsOf(now, Plot.class)).isEqualTo(cellsOf(old, Plot.class));
    assertThat(now.places(Hare.class).capacity()).isOne();
  }

  @Test
  void aLoadReplacesAndRemovesWhatTheWorldHad() {
    old.createLattice(Scent.class, SPACE).set(3, new Scent(1));
    Lattice<Scent> scent = now.createLattice(Scent.class, Space.walled(2, 2));
    now.createLattice(Plot.class, SPACE);
    now.createPlaces(Hare.class, SPACE);
    long version = scent.memory().version();

    load(SaveFile.loader());

    assertThat(now.stateHash()).isEqualTo(old.stateHash());
    assertThat(scent.get(3)).isEqualTo(new Scent(1));
    assertThat(scent.memory().version()).isGreaterThan(version);
    assertThat(now.lattices()).containsExactly(ComponentType.of(Scent.class));
    assertRefused(SpaceError.NOT_CREATED, () -> now.places(Hare.class));
  }

  @Test
  void addedRenamedWidenedAndReorderedFieldsLoseNothing() {
    createOldPlots(
        Layout.builder()
            .enumeration("crop", List.of("RYE", "OATS", "NONE"))
            .add("pests", FieldType.SHORT)
            .add("water", FieldType.FLOAT),
        (cell, plot) ->
            plot.set("crop", CROPS.get(cell % 3).name())
                .set("pests", -cell)
                .set("water", cell / 4f));

    assertThat(load(SaveFile.loader()).losses()).isEmpty();

    assertThat(cellsOf(now, Plot.class))
        .isEqualTo(
            IntStream.range(0, SPACE.cells())
                .mapToObj(cell -> new Plot((byte) 1, cell / 4.0, CROPS.get(cell % 3), true, -cell))
                .toList());
  }

  @Test
  void aDroppedFieldIsALossThatChangesNothingUntilItIsAccepted() {
    createOldPlots(
        Layout.builder().add("salt", FieldType.INT).add("stones", FieldType.BYTE),
        (cell, plot) -> plot.set("salt", cell).set("stones", 5));
    now.createLattice(Scent.class, SPACE);
    long hash = now.stateHash();
    long held = now.memory().bytesHeld();

    assertRefused(FileError.MIGRATION_FAILED, () -> load(SaveFile.loader()))
        .hasMessageContaining("salt");
    assertThat(now.stateHash()).isEqualTo(hash);
    assertThat(now.memory().bytesHeld()).isEqualTo(held);

    assertThat(load(SaveFile.loader().acceptLosses()).losses()).hasSize(1);
    assertThat(cellsOf(now, Plot.class)).containsOnly(new Plot((byte) 5, 0.5, Crop.OATS, true, 9));
  }

  @Test
  void aHookMigratesEachCell() {
    createOldPlots(
        Layout.builder().add("salt", FieldType.INT), (cell, plot) -> plot.set("salt", cell));

    load(
        SaveFile.loader()
            .migrate(Plot.class, (saved, plot) -> plot.set("weeds", 2 * saved.getLong("salt"))));

    assertThat(cellsOf(now, Plot.class))
        .map(Plot::weeds)
        .isEqualTo(LongStream.range(0, SPACE.cells()).mapToObj(cell -> 2 * cell).toList());
  }

  @Test
  void aLatticeOfAnUnknownRecordIsKeptAndSavedAgain() {
    ComponentType<Struct> moss =
        ComponentType.builder(
                "elsewhere.Moss",
                Layout.builder().add("a", FieldType.BYTE).add("b", FieldType.LONG).build())
            .build();
    createOld(moss, (cell, value) -> value.set("a", cell).set("b", -cell));
    long hash = old.stateHash();

    assertThat(load(SaveFile.loader()).losses()).isEmpty();
    SaveFile.save(now, file());
    SaveFile.load(old, file());

    assertThat(now.lattices()).map(ComponentType::name).containsExactly("elsewhere.Moss");
    assertThat(old.stateHash()).isEqualTo(hash);
  }

  @Test
  void aLoadPastTheBudgetChangesNothingAndHoldsNoMore() {
    old.createLattice(Scent.class, Space.walled(512, 512));
    old.createLattice(Plot.class, Space.walled(512, 256));
    SaveFile.save(old, file());
    try (World small = World.builder().memoryBudget(3 << 20).build()) {
      small.createLattice(Scent.class, SPACE).set(1, new Scent(2));
      long hash = small.stateHash();
      long held = small.memory().bytesHeld();

      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> SaveFile.load(small, file()));

      assertThat(small.stateHash()).isEqualTo(hash);
      assertThat(small.memory().bytesHeld()).isEqualTo(held);
    }
  }

  @Test
  void placesFollowAComponentWhoseFieldsHaveMoved() {
    ComponentType<Struct> earlier =
        earlier(
            Hare.class,
            Layout.builder()
                .enumeration("group", List.of("OATS", "RYE"))
                .add("cell", FieldType.INT));
    long hare = old.spawn(earlier.newStruct().set("group", "OATS").set("cell", 17));
    createOldPlaces(earlier);

    load(SaveFile.loader());

    assertThat(now.places(Hare.class).pick(17, Crop.OATS, new SplittableRandom(1))).isEqualTo(hare);
  }

  @Test
  void placesOfAComponentThatHasLostItsCellAreALoss() {
    ComponentType<Struct> earlier =
        earlier(Scent.class, Layout.builder().add("cell", FieldType.INT));
    createOldPlaces(earlier);

    assertRefused(FileError.MIGRATION_FAILED, () -> load(SaveFile.loader()))
        .hasMessageContaining("places");
    assertThat(load(SaveFile.loader().acceptLosses()).losses())
        .anyMatch(loss -> loss.contains("places"));
    assertThat(now.removePlaces(Scent.class)).isFalse();
  }

  private void populate() {
    SplittableRandom random = new SplittableRandom(4);
    old.createLattice(Scent.class, SPACE);
    old.createLattice(Plot.class, SPACE)
        .fill(cell ->
            new Plot(
                (byte) cell,
                random.nextDouble(),
                CROPS.get(random.nextInt(3)),
                random.nextBoolean(),
                random.nextLong()));
    Places<Hare> places = old.createPlaces(Hare.class, SPACE, 1);
    for (int i = 0; i < 40; i++) {
      old.spawn(new Hare(places.randomEmpty(random), CROPS.get(i % 3)));
    }
  }

  private void createOldPlots(Layout.Builder fields, BiConsumer<Integer, Struct> values) {
    createOld(earlier(Plot.class, fields), values);
  }

  private void createOld(ComponentType<Struct> type, BiConsumer<Integer, Struct> values) {
    restoreOld(
        "lattices",
        type,
        state -> {
          MemorySegment cells = state.putBlob(type, SPACE.cells()).memory();
          for (int cell = 0; cell < SPACE.cells(); cell++) {
            Struct value = type.newStruct();
            values.accept(cell, value);
            cells.asSlice(cell * value.memory().byteSize()).copyFrom(value.memory());
          }
        });
  }

  private void createOldPlaces(ComponentType<Struct> type) {
    restoreOld("places", type, state -> state.putLong(2));
  }

  /** Only records are given lattices and places, so the old world gets them as from a load. */
  private void restoreOld(String name, ComponentType<Struct> type, Consumer<StateBuffer> rest) {
    old.register(type);
    WorldCore core = Engine.of(old).core();
    SavedState part = name.equals("places") ? core.places() : core.lattices();
    try (StateBuffer state = new StateBuffer(name, core.store().budget(), true, Origin.MEMORY)) {
      state.putObject(type);
      SavedSpace.write(state, SPACE);
      rest.accept(state);
      part.prepare(state.rewind());
      part.restore(state.rewind());
    }
  }

  private static ComponentType<Struct> earlier(Class<?> record, Layout.Builder fields) {
    return ComponentType.builder(record.getCanonicalName(), fields.build()).build();
  }

  private static <T> List<T> cellsOf(World world, Class<T> record) {
    Lattice<T> lattice = world.lattice(record);
    return IntStream.range(0, lattice.space().cells()).mapToObj(lattice::get).toList();
  }

  private Path file() {
    return folder.resolve("farm.gatun");
  }

  private LoadReport load(SaveLoader loader) {
    SaveFile.save(old, file());
    return loader.load(now, file());
  }
}
