package dev.gatun.bench.interaction.fluid;

import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/** The dam break as plain systems, which read their neighbours from a grid's copied fields. */
final class Fluid implements AutoCloseable {
  @Component
  record Drop(double x, double y) {}

  @Component
  record Flow(double x, double y) {}

  @Component
  record Push(double x, double y) {}

  @Component
  record Squeeze(double density, double pressure) {}

  @QueryRow
  record Copied(DropRef drop, FlowRef flow, SqueezeRef squeeze) {}

  record Tank(double width, double height) {}

  record Kinetic(double energy) {}

  static final class Cells extends Grid {
    static final GridSpec SPEC =
        GridSpec.builder(Drop.class, "x", "y")
            .cellSize(Water.REACH)
            .copy(Flow.class)
            .copy(Squeeze.class)
            .build();
    static final GridField FLOW_X = SPEC.field(Flow.class, "x");
    static final GridField FLOW_Y = SPEC.field(Flow.class, "y");
    static final GridField DENSITY = SPEC.field(Squeeze.class, "density");
    static final GridField PRESSURE = SPEC.field(Squeeze.class, "pressure");

    Cells(World world) {
      super(world, SPEC);
    }
  }

  private final World world = World.create();
  private final Schedule schedule;

  Fluid(Dam dam, int threads) {
    for (int i = 0; i < dam.x.length; i++) {
      world.spawn(new Drop(dam.x[i], dam.y[i]), new Flow(0, 0), new Push(0, 0), new Squeeze(0, 0));
    }
    world.setResource(new Tank(dam.width, dam.height));
    world.setResource(new Cells(world));
    schedule = Schedule.builder(world).threads(threads).add(FluidSystems.ALL).build();
    schedule.tick(0);
    WarmUp.await(schedule);
  }

  @Once
  static void sort(Cells cells, Query<Copied> drops, Parallel parallel) {
    cells.rebuild(drops, parallel);
  }

  @Each
  static void weigh(DropRef drop, SqueezeMut squeeze, @ReadOnly Cells cells) {
    double density = 0;
    try (Neighbors near = cells.around(drop.x(), drop.y()).within(Water.REACH)) {
      while (near.next()) {
        density += Water.kernel(near.distance());
      }
    }
    squeeze.density(density);
    squeeze.pressure(Water.pressure(density));
  }

  @Once
  static void copyDensities(Cells cells, Query<Copied> drops, Parallel parallel) {
    cells.refresh(drops, parallel);
  }

  @Each
  static void interact(
      @EntityId long self,
      DropRef drop,
      FlowRef flow,
      SqueezeRef squeeze,
      PushMut push,
      @ReadOnly Cells cells) {
    double x = 0;
    double y = 0;
    try (Neighbors near = cells.around(drop.x(), drop.y()).except(self).within(Water.REACH)) {
      while (near.next()) {
        double pressure = squeeze.pressure() + near.getDouble(Cells.PRESSURE);
        double approach =
            (flow.x() - near.getDouble(Cells.FLOW_X)) * near.dx()
                + (flow.y() - near.getDouble(Cells.FLOW_Y)) * near.dy();
        if (approach > 0) {
          double densities = squeeze.density() + near.getDouble(Cells.DENSITY);
          pressure += Water.viscosity(approach, near.distanceSquared(), densities);
        }
        double pull = pressure * Water.gradient(near.distance());
        x += pull * near.dx();
        y += pull * near.dy();
      }
    }
    push.x(x);
    push.y(y);
  }

  @Each
  static void move(
      DropMut drop, FlowMut flow, PushRef push, Tank tank, Time time, Sum<Kinetic> kinetic) {
    double step = time.preciseDelta();
    flow.x(flow.x() + step * (push.x() + Water.walls(drop.x(), tank.width())));
    flow.y(flow.y() + step * (push.y() + Water.walls(drop.y(), tank.height()) - Water.GRAVITY));
    drop.x(drop.x() + step * flow.x());
    drop.y(drop.y() + step * flow.y());
    kinetic.add((flow.x() * flow.x() + flow.y() * flow.y()) / 2);
  }

  void advance(int steps) {
    for (int i = 0; i < steps; i++) {
      schedule.tick(Water.STEP);
    }
  }

  double kineticEnergy() {
    return world.resource(Kinetic.class).energy();
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
