package dev.gatun.bench.interaction.melt;

import dev.gatun.bench.motion.WarmUp;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.query.Query;
import dev.gatun.schedule.Schedule;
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

/** Velocity Verlet with a Lennard-Jones force, on a grid that is rebuilt in each step. */
public final class Melt implements AutoCloseable {
  public static final double CUTOFF = 2.5;
  public static final double STEP = 0.005;

  @Component
  record Site(double x, double y, double z) {}

  @Component
  record Speed(double x, double y, double z) {}

  @Component
  record Force(double x, double y, double z) {}

  record Potential(double energy) {}

  record Kinetic(double energy) {}

  static final class Box extends Grid {
    Box(World world, double side) {
      super(
          world,
          GridSpec.builder(Site.class, "x", "y", "z").cellSize(CUTOFF).periodic(0, side).build());
    }
  }

  private final World world = World.create();
  private final Schedule schedule;
  private final int atoms;

  /** Leaves the melt at step 0, with its forces and energies, and its systems warm. */
  public Melt(Crystal start, int threads) {
    atoms = start.atoms();
    for (int i = 0; i < atoms; i++) {
      world.spawn(
          new Site(start.position(i, 0), start.position(i, 1), start.position(i, 2)),
          new Speed(start.velocity(i, 0), start.velocity(i, 1), start.velocity(i, 2)),
          new Force(0, 0, 0));
    }
    world.setResource(new Box(world, start.side()));
    schedule = Schedule.builder(world).threads(threads).add(MeltSystems.ALL).build();
    schedule.tick(0);
    WarmUp.await(schedule);
  }

  @Each
  static void beginStep(SiteMut site, SpeedMut speed, ForceRef force, Time time) {
    double step = time.preciseDelta();
    accelerate(speed, force, step / 2);
    site.x(site.x() + step * speed.x());
    site.y(site.y() + step * speed.y());
    site.z(site.z() + step * speed.z());
  }

  @Once
  static void sort(Box box, Query<SiteRef> atoms, Parallel parallel) {
    box.rebuild(atoms, parallel);
  }

  @Each
  static void interact(
      @EntityId long self,
      SiteRef site,
      ForceMut force,
      @ReadOnly Box box,
      Sum<Potential> potential) {
    double x = 0;
    double y = 0;
    double z = 0;
    double energy = 0;
    try (Neighbors near = box.around(site.x(), site.y(), site.z()).except(self).within(CUTOFF)) {
      while (near.next()) {
        double inverse2 = 1 / near.distanceSquared();
        double inverse6 = inverse2 * inverse2 * inverse2;
        double pull = inverse2 * inverse6 * (24 - 48 * inverse6);
        x += pull * near.dx();
        y += pull * near.dy();
        z += pull * near.dz();
        energy += inverse6 * (inverse6 - 1);
      }
    }
    force.x(x);
    force.y(y);
    force.z(z);
    // A pair has four times this, and each of its atoms reports half.
    potential.add(2 * energy);
  }

  @Each
  static void endStep(SpeedMut speed, ForceRef force, Time time, Sum<Kinetic> kinetic) {
    accelerate(speed, force, time.preciseDelta() / 2);
    kinetic.add((speed.x() * speed.x() + speed.y() * speed.y() + speed.z() * speed.z()) / 2);
  }

  private static void accelerate(SpeedMut speed, ForceRef force, double duration) {
    speed.x(speed.x() + duration * force.x());
    speed.y(speed.y() + duration * force.y());
    speed.z(speed.z() + duration * force.z());
  }

  public void advance(int steps) {
    for (int i = 0; i < steps; i++) {
      schedule.tick(STEP);
    }
  }

  /** Returns the potential energy for each atom. */
  public double potentialEnergy() {
    return world.resource(Potential.class).energy() / atoms;
  }

  /** Returns the kinetic energy for each atom. */
  public double kineticEnergy() {
    return world.resource(Kinetic.class).energy() / atoms;
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
