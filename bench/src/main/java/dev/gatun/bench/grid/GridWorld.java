package dev.gatun.bench.grid;

import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.schedule.Schedule;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.PositionRef;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.world.World;

/** Points in a world, with a grid of unit cells that each tick rebuilds. */
final class GridWorld implements AutoCloseable {
  @Component
  record Mass(float value) {}

  @QueryRow
  record Member(PositionRef position, MassRef mass) {}

  private static final GridSpec SPEC =
      GridSpec.builder(Position.class, "x", "y", "z").cellSize(1).copy(Mass.class).build();
  private static final GridField MASS = SPEC.field(Mass.class, "value");

  private final World world = World.create();
  private final Grid grid = new Grid(world, SPEC);
  private final Schedule schedule;

  /** With {@code stray}, one more point is so far away that the grid must hash its cells. */
  GridWorld(Points points, int threads, boolean stray) {
    for (int i = 0; i < points.count; i++) {
      world.spawn(new Position(points.x[i], points.y[i], points.z[i]), new Mass(points.mass[i]));
    }
    if (stray) {
      world.spawn(new Position(1e9f, 1e9f, 1e9f), new Mass(1));
    }
    world.setResource(grid);
    schedule = Schedule.builder(world).threads(threads).add(GridWorldSystems.INDEX).build();
    rebuild();
  }

  @Once
  static void index(Grid grid, Query<Member> members, Parallel parallel) {
    grid.rebuild(members, parallel);
  }

  void rebuild() {
    schedule.tick(1);
  }

  /** Returns the sum of mass times squared distance over the points within one unit. */
  double moment(double x, double y, double z) {
    return moment(grid.around(x, y, z).within(1));
  }

  double momentOfNearest(double x, double y, double z, int count) {
    return moment(grid.around(x, y, z).nearest(count));
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }

  private static double moment(Neighbors neighbours) {
    double sum = 0;
    try (Neighbors near = neighbours) {
      while (near.next()) {
        sum += near.getFloat(MASS) * near.distanceSquared();
      }
    }
    return sum;
  }
}
