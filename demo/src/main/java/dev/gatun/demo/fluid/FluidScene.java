package dev.gatun.demo.fluid;

import dev.gatun.demo.fluid.Water.Cells;
import dev.gatun.demo.fluid.Water.Density;
import dev.gatun.demo.fluid.Water.Energy;
import dev.gatun.demo.fluid.Water.Place;
import dev.gatun.demo.fluid.Water.Tank;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.Stage;
import dev.gatun.render.Renderer;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.util.SplittableRandom;
import picocli.CommandLine.Command;

/** A column of water collapses, runs up the far wall and breaks over itself. */
@Command(name = "fluid", description = "A dam breaks, in water of smoothed particles.")
public final class FluidScene implements Scene {
  private static final int WITHOUT_GPU = 5_000;
  private static final int WITH_GPU = 10_000;

  /** How much the column's own weight compresses the water at its foot. */
  private static final double COMPRESSION = 0.02;

  /** A little wider than 1, since the kernel overestimates the density of a square lattice. */
  private static final double SPACING = 1.006;

  private int columns;
  private double firstEnergy;

  @Override
  public void populate(Stage stage) {
    World world = stage.world();
    int particles = stage.entities(WITHOUT_GPU, WITH_GPU);
    // More particles make a larger tank with weaker gravity, so the time step stays as it is.
    columns = Math.max(8, (int) Math.ceil(Math.sqrt(particles)));
    double gravity = COMPRESSION * Water.SOUND_SPEED * Water.SOUND_SPEED / columns;
    Tank tank = new Tank(2.8 * columns, 1.55 * columns, gravity);
    world.setResource(tank);

    SplittableRandom random = new SplittableRandom(world.seed());
    Particles.in(world)
        .spawn(
            particles,
            (i, particle) -> {
              int row = i / columns;
              double x = (i % columns + 0.5) * SPACING + random.nextDouble(-0.01, 0.01);
              particle.place().set(new Place(x, (row + 0.5) * SPACING));
              particle.density().set(new Density(1, 0));
            });
    Look.spawnTank(world, tank);
  }

  @Override
  public void addSystems(Stage stage, ScheduleBuilder schedule) {
    stage.world().setResource(new Cells(stage.world()));
    schedule.substeps(Water.SUBSTEPS).add(WaterSystems.ALL);
  }

  @Override
  public void start(Stage stage, Schedule schedule) {
    schedule.tick(0); // Measures the energy, and takes no fixed step.
    firstEnergy = energy(stage.world());
  }

  @Override
  public void loaded(Stage stage) {
    firstEnergy = energy(stage.world());
  }

  @Override
  public void show(Stage stage, Renderer renderer) {
    Look.apply(renderer, stage.world().resource(Tank.class));
  }

  @Override
  public void finish(Stage stage, Report report) {
    report
        .put("particles", Particles.in(stage.world()).count())
        .put("energyStart", firstEnergy)
        .put("energyEnd", energy(stage.world()));
  }

  /** By then the wave has broken, and splashes up again. A larger tank takes longer. */
  @Override
  public int defaultFrames() {
    return 13 * columns / 2;
  }

  private static double energy(World world) {
    Energy energy = world.resource(Energy.class);
    return (energy.kinetic() + energy.potential()) / Particles.in(world).count();
  }
}
