package dev.gatun.space;

import static dev.gatun.space.Fixtures.SERIAL;
import static dev.gatun.space.Fixtures.tick;
import static dev.gatun.space.Neighborhood.MOORE;
import static dev.gatun.space.Neighborhood.VON_NEUMANN;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.EntityId;
import dev.gatun.memory.Entities;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Fixtures.Fuel;
import dev.gatun.space.Fixtures.Heat;
import dev.gatun.space.Fixtures.Ore;
import dev.gatun.space.Fixtures.Pawn;
import dev.gatun.space.Fixtures.Team;
import dev.gatun.system.Claims;
import dev.gatun.system.Each;
import dev.gatun.system.EachCell;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Shuffled;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SteadyTickTest {
  record Seats() {}

  static final class Town {
    private Town() {}

    @EachCell
    static void cool(HeatMut heat, HeatLattice.Around around, Cell cell, EntityRandom random) {
      heat.value(around.value(1, 1) / 2 + random.nextFloat() * (float) cell.x());
    }

    @Each
    static void apply(
        PawnRef pawn, HeatLattice heat, OreLattice.Deposits tracks, Claims.Writer<Seats> seats) {
      tracks.addAmount(pawn.cell(), 1);
      seats.askCell(pawn.cell() / 2, heat.sampleValue(1.5f, (float) pawn.cell()));
    }

    @Each
    @Shuffled
    static void stroll(
        @EntityId long self,
        PawnRef pawn,
        FuelMut fuel,
        Places.Mut<Pawn> places,
        Claims<Seats> seats,
        EntityRandom random) {
      places.forEachAround(pawn.cell(), MOORE, _ -> {});
      fuel.amount(places.countAround(pawn.cell(), MOORE, pawn.group()));
      boolean lonely = places.pickAround(pawn.cell(), VON_NEUMANN, random) == Entities.NONE;
      places.move(
          self,
          lonely || seats.won(self)
              ? places.randomEmpty(random)
              : places.randomEmptyAround(pawn.cell(), MOORE, random));
    }

    @Each
    static void drift(PawnMut pawn) {
      pawn.cell(pawn.cell() ^ 1);
    }
  }

  @Test
  void aSteadyTickAllocatesNothingForEachCellOrEntity() {
    try (World world = World.create();
        Schedule schedule = SERIAL.builder(world).add(TownSystems.ALL).build()) {
      Space space = Space.periodic(16, 400);
      world.createLattice(Heat.class, space);
      world.createLattice(Ore.class, space);
      world.createPlaces(Pawn.class, space, 1);
      world.spawnMany(
          2000,
          List.of(new Pawn(0, Team.RED), new Fuel(0)),
          (i, row) -> row.set(new Pawn(i, Team.RED)));
      tick(schedule, 20);
      ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long[] perTick = new long[11];
      for (int i = 0; i < perTick.length; i++) {
        long before = meter.getCurrentThreadAllocatedBytes();
        tick(schedule, 1);
        perTick[i] = meter.getCurrentThreadAllocatedBytes() - before;
      }
      Arrays.sort(perTick);

      assertThat(perTick[perTick.length / 2]).isBetween(1L, 1000L);
    }
  }
}
