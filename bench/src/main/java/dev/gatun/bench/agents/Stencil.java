package dev.gatun.bench.agents;

import dev.gatun.component.Component;
import dev.gatun.experiment.Measures;
import dev.gatun.experiment.Model;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.space.Space;
import dev.gatun.system.EachCell;
import dev.gatun.world.World;

/** A five-point stencil on a torus. */
final class Stencil implements Model<Stencil.Size> {
  static final float WEIGHT = 0.2f;

  record Size(int side) {}

  @Component(lattice = true)
  record Heat(float value) {}

  static float initial(int cell) {
    return 1 + cell % 97;
  }

  @EachCell
  static void blur(HeatMut heat, HeatLattice.Around around) {
    float sides =
        around.value(-1, 0) + around.value(1, 0) + around.value(0, -1) + around.value(0, 1);
    heat.value((sides + heat.value()) * WEIGHT);
  }

  @Override
  public void populate(Size size, World world) {
    world
        .createLattice(Heat.class, Space.periodic(size.side(), size.side()))
        .fill(cell -> new Heat(initial(cell)));
  }

  @Override
  public void addSystems(Size size, World world, ScheduleBuilder schedule) {
    schedule.add(StencilSystems.BLUR);
  }

  @Override
  public void measure(Measures measures) {
    measures.real("corner", world -> world.lattice(Heat.class).get(0).value());
  }
}
