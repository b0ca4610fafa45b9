package dev.gatun.demo.fluid;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.query.Query;
import dev.gatun.query.QueryRow;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridField;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.Phase;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/**
 * Weakly compressible water, with Wendland's kernel and Monaghan's viscosity. A particle's mass,
 * their spacing at rest, and so the density at rest, are 1. The systems run in the order below.
 */
final class Water {
  /** In a substep, sound must cross less than one spacing. */
  static final int SUBSTEPS = 8;

  static final double SOUND_SPEED = 360;

  private static final double RADIUS = 2.6;
  private static final double KERNEL_PEAK = 7 / (Math.PI * RADIUS * RADIUS);
  private static final double VISCOSITY = 0.02 * SOUND_SPEED * RADIUS;
  private static final double WALL_STIFFNESS = SOUND_SPEED * SOUND_SPEED;

  @Component
  record Place(double x, double y) {}

  @Component
  record Velocity(double x, double y) {}

  /** {@code load} is the pressure over the square of the density. */
  @Component
  record Density(double value, double load) {}

  @Archetype
  record Particle(Place place, Velocity velocity, Density density) {}

  @QueryRow
  record Neighbour(PlaceRef place, VelocityRef velocity, DensityRef density) {}

  /** Its lower left corner is the origin. */
  record Tank(double width, double height, double gravity) {}

  record Energy(double kinetic, double potential) {}

  static final class Cells extends Grid {
    private static final GridSpec SPEC =
        GridSpec.builder(Place.class, "x", "y")
            .cellSize(RADIUS)
            .copy(Velocity.class)
            .copy(Density.class, "load")
            .build();

    static final GridField VX = SPEC.field(Velocity.class, "x");
    static final GridField VY = SPEC.field(Velocity.class, "y");
    static final GridField LOAD = SPEC.field(Density.class, "load");

    Cells(World world) {
      super(world, SPEC);
    }
  }

  private Water() {}

  @Once
  @Phase("fixed")
  static void index(Cells cells, Query<Neighbour> particles, Parallel parallel) {
    cells.rebuild(particles, parallel);
  }

  @Each
  @Phase("fixed")
  static void weigh(PlaceRef at, DensityMut density, @ReadOnly Cells cells, Tank tank) {
    double sum = 0;
    try (Neighbors near = cells.around(at.x(), at.y()).within(RADIUS)) {
      while (near.next()) {
        sum += kernel(near.distance());
      }
    }
    double floorAndLid = behindWall(at.y()) + behindWall(tank.height() - at.y());
    double sides = behindWall(at.x()) + behindWall(tank.width() - at.x());
    double value = KERNEL_PEAK * sum + sides + floorAndLid - sides * floorAndLid;
    // At the surface half of the neighbours are missing, which must not act as suction.
    double pressure = SOUND_SPEED * SOUND_SPEED * Math.max(0, value - 1);
    density.value(value);
    density.load(pressure / (value * value));
  }

  /** Nothing has moved since the rebuild, so the grid only copies the new pressures. */
  @Once
  @Phase("fixed")
  static void share(Cells cells, Query<Neighbour> particles, Parallel parallel) {
    cells.refresh(particles, parallel);
  }

  /** A particle finds itself too, at no distance and so with no force. */
  @Each
  @Phase("fixed")
  static void push(
      PlaceRef at, VelocityMut v, DensityRef density, @ReadOnly Cells cells, Time time) {
    double x = 0;
    double y = 0;
    try (Neighbors near = cells.around(at.x(), at.y()).within(RADIUS)) {
      while (near.next()) {
        double closing =
            (v.x() - near.getDouble(Cells.VX)) * near.dx()
                + (v.y() - near.getDouble(Cells.VY)) * near.dy();
        double friction = VISCOSITY * Math.max(0, closing) / (near.distanceSquared() + 0.02);
        double rest = 1 - near.distance() * (1 / RADIUS);
        double push = (density.load() + near.getDouble(Cells.LOAD) + friction) * rest * rest * rest;
        x -= push * near.dx();
        y -= push * near.dy();
      }
    }
    double kick = 20 * KERNEL_PEAK / (RADIUS * RADIUS) * time.preciseDelta();
    v.x(v.x() + kick * x);
    v.y(v.y() + kick * y);
  }

  @Each
  @Phase("fixed")
  static void move(PlaceMut at, VelocityMut v, DensityRef density, Tank tank, Time time) {
    double dt = time.preciseDelta();
    v.x(v.x() + dt * walls(at.x(), v.x(), density.load(), tank.width()));
    v.y(v.y() + dt * (walls(at.y(), v.y(), density.load(), tank.height()) - tank.gravity()));
    at.x(at.x() + dt * v.x());
    at.y(at.y() + dt * v.y());
  }

  @Each
  static void measure(PlaceRef at, VelocityRef v, Tank tank, Sum<Energy> energy) {
    energy.add((v.x() * v.x() + v.y() * v.y()) / 2, tank.gravity() * at.y());
  }

  /** The kernel's shape, which falls from 1 at no distance to 0 at the radius. */
  private static double kernel(double distance) {
    double q = distance * (1 / RADIUS);
    double rest = 1 - q;
    return rest * rest * rest * rest * (1 + 4 * q);
  }

  /** A wall counts as still water. Returns the share of the kernel that lies behind it, nearly. */
  private static double behindWall(double distance) {
    double rest = 1 - reach(distance) * (1 / RADIUS);
    return rest * rest * rest * rest * rest * (1.5 - rest);
  }

  /**
   * Returns the acceleration from the two walls of an axis. They answer a particle's pressure with
   * the same, and a damped spring stops spray, which has none.
   */
  private static double walls(double place, double speed, double load, double length) {
    double answer = 3 / RADIUS * load * (kernel(reach(place)) - kernel(reach(length - place)));
    double depth = Math.max(0, 0.4 - place) - Math.max(0, place + 0.4 - length);
    return depth == 0 ? answer : answer + WALL_STIFFNESS * depth - 0.5 * SOUND_SPEED * speed;
  }

  private static double reach(double distance) {
    return Math.min(Math.max(distance, 0), RADIUS);
  }
}
