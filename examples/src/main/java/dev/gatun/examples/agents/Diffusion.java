package dev.gatun.examples.agents;

import dev.gatun.component.Component;
import dev.gatun.lattice.Lattice;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Space;
import dev.gatun.system.EachCell;
import dev.gatun.world.World;
import java.util.stream.IntStream;

/** A system over the cells of a lattice reads the previous values around each. */
final class Diffusion {
  @Component(lattice = true)
  record Heat(float degrees) {}

  @EachCell
  static void conduct(HeatMut heat, HeatLattice.Around around) {
    float across = around.degrees(-1, 0) + around.degrees(1, 0);
    float along = around.degrees(0, -1) + around.degrees(0, 1);
    heat.degrees(heat.degrees() / 2 + (across + along) / 8);
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(DiffusionSystems.CONDUCT).build()) {
      Space space = Space.walled(5, 3);
      Lattice.Mut<Heat> plate = world.createLattice(Heat.class, space);
      plate.set(space.cell(2, 1), new Heat(64));
      schedule.tick(1);
      schedule.tick(1);
      for (int y = 0; y < space.height(); y++) {
        IntStream row = IntStream.range(space.cell(0, y), space.cell(0, y) + space.width());
        IO.println(row.mapToObj(cell -> plate.get(cell).degrees()).toList());
      }
    }
  }
}

/* Output:
 * [0.0, 2.0, 9.0, 2.0, 0.0]
 * [1.0, 8.0, 20.0, 8.0, 1.0]
 * [0.0, 2.0, 9.0, 2.0, 0.0]
 */
