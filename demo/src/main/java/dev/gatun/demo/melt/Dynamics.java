package dev.gatun.demo.melt;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.Query;
import dev.gatun.spatial.grid.Axis;
import dev.gatun.spatial.grid.Grid;
import dev.gatun.spatial.grid.GridSpec;
import dev.gatun.spatial.grid.Neighbors;
import dev.gatun.system.Each;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.ReadOnly;
import dev.gatun.system.Sum;
import dev.gatun.system.Time;
import dev.gatun.world.World;

/**
 * Velocity Verlet for atoms with the potential 4 (r^-12 - r^-6), in units where an atom's mass and
 * diameter and the depth of the well are 1. The systems run in the order below.
 */
final class Dynamics {
  static final double CUTOFF = 2.5;

  /** Never wrapped into the box, since a periodic grid takes any image of a point. */
  @Component
  record Place(double x, double y, double z) {}

  @Component
  record Velocity(double x, double y, double z) {}

  @Component
  record Force(double x, double y, double z) {}

  /** Where the atom sat in the crystal. Only the picture reads it. */
  @Component
  record Site(float x, float y, float z) {}

  @Archetype
  record Atom(Place place, Velocity velocity, Force force, Site site) {}

  record Box(double x, double y, double z) {}

  record Pairs(double energy, double virial) {}

  record Kinetic(double energy) {}

  static final class Cells extends Grid {
    Cells(World world, Box box) {
      super(
          world,
          GridSpec.builder(Place.class, "x", "y", "z")
              .cellSize(CUTOFF)
              .periodic(Axis.X, 0, box.x())
              .periodic(Axis.Y, 0, box.y())
              .periodic(Axis.Z, 0, box.z())
              .build());
    }
  }

  private Dynamics() {}

  @Each
  static void kickAndDrift(PlaceMut at, VelocityMut v, ForceRef force, Time time) {
    double dt = time.preciseDelta();
    accelerate(v, force, dt / 2);
    at.x(at.x() + dt * v.x());
    at.y(at.y() + dt * v.y());
    at.z(at.z() + dt * v.z());
  }

  @Once
  static void index(Cells cells, Query<PlaceRef> atoms, Parallel parallel) {
    cells.rebuild(atoms, parallel);
  }

  @Each
  static void interact(
      @EntityId long self, PlaceRef at, ForceMut force, @ReadOnly Cells cells, Sum<Pairs> pairs) {
    double x = 0;
    double y = 0;
    double z = 0;
    double energy = 0;
    double virial = 0;
    try (Neighbors near = cells.around(at.x(), at.y(), at.z()).except(self).within(CUTOFF)) {
      while (near.next()) {
        double inverse2 = 1 / near.distanceSquared();
        double inverse6 = inverse2 * inverse2 * inverse2;
        double forceTimesDistance = inverse6 * (48 * inverse6 - 24);
        double push = forceTimesDistance * inverse2;
        x -= push * near.dx();
        y -= push * near.dy();
        z -= push * near.dz();
        energy += inverse6 * (4 * inverse6 - 4);
        virial += forceTimesDistance;
      }
    }
    force.x(x);
    force.y(y);
    force.z(z);
    pairs.add(energy / 2, virial / 2); // Each pair is met from both ends.
  }

  @Each
  static void kick(VelocityMut v, ForceRef force, Time time, Sum<Kinetic> kinetic) {
    accelerate(v, force, time.preciseDelta() / 2);
    kinetic.add((v.x() * v.x() + v.y() * v.y() + v.z() * v.z()) / 2);
  }

  private static void accelerate(VelocityMut v, ForceRef force, double dt) {
    v.x(v.x() + dt * force.x());
    v.y(v.y() + dt * force.y());
    v.z(v.z() + dt * force.z());
  }
}
