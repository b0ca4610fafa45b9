package dev.gatun.bench.interaction.lookup;

import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.Previous;
import dev.gatun.world.World;
import java.util.Arrays;

/**
 * Diffusion on a torus. Each cell is an entity that looks up what four others held before the step.
 */
final class Heat implements AutoCloseable {
  @Component
  record Warmth(float degrees) {}

  @Component
  record Beside(
      @EntityId long west, @EntityId long east, @EntityId long north, @EntityId long south) {}

  private final World world = World.create();
  private final long[] cells;
  private final Schedule schedule;

  /** Starts from the present state of the arrays. */
  Heat(HeatArrays start) {
    int side = start.side;
    cells = new long[side * side];
    Arrays.setAll(cells, i -> world.spawn(new Warmth(start.degrees(i)), Beside.class));
    for (int i = 0; i < cells.length; i++) {
      int row = i - i % side;
      world.set(
          cells[i],
          new Beside(
              cells[row + Math.floorMod(i - 1, side)],
              cells[row + (i + 1) % side],
              cells[Math.floorMod(i - side, cells.length)],
              cells[(i + side) % cells.length]));
    }
    schedule = Schedule.builder(world).threads(1).add(HeatSystems.ALL).build();
    WarmUp.await(schedule);
  }

  @Each
  static void spread(WarmthMut own, BesideRef beside, @Previous WarmthLookup other) {
    float sum = own.degrees();
    other.moveTo(beside.west());
    sum += other.degrees();
    other.moveTo(beside.east());
    sum += other.degrees();
    other.moveTo(beside.north());
    sum += other.degrees();
    other.moveTo(beside.south());
    sum += other.degrees();
    own.degrees(HeatArrays.SHARE * sum);
  }

  void step() {
    schedule.tick(1);
  }

  float degrees(int cell) {
    return world.get(cells[cell], Warmth.class).degrees();
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
