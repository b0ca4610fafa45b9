package dev.gatun.demo.fluid;

import dev.gatun.demo.fluid.Water.Cells;
import dev.gatun.demo.fluid.Water.Density;
import dev.gatun.demo.fluid.Water.Energy;
import dev.gatun.demo.fluid.Water.Place;
import dev.gatun.demo.fluid.Water.Tank;
import dev.gatun.demo.fluid.Water.Velocity;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.RoundBillboards;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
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
  public void populate(SceneContext context) {
    World world = context.world();
    int particles = context.entities(WITHOUT_GPU, WITH_GPU);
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
    spawnTank(world, tank);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    context.world().setResource(new Cells(context.world()));
    schedule.substeps(Water.SUBSTEPS).add(WaterSystems.ALL);
  }

  @Override
  public void start(SceneContext context, Schedule schedule) {
    schedule.tick(0); // Measures the energy, and takes no fixed step.
    firstEnergy = energy(context.world());
  }

  @Override
  public void loaded(SceneContext context) {
    firstEnergy = energy(context.world());
  }

  /** Water is lighter where it is fast, and white spray where it is thin. */
  @Override
  public void show(SceneContext context, Renderer renderer) {
    Tank tank = context.world().resource(Tank.class);
    Assets assets = renderer.assets();
    double fallingSpeed = Math.sqrt(tank.gravity() * tank.height());
    renderer.setLayers(
        Layer.meshes()
            .with(Mesh.class)
            .material(assets.material(Surface.builder().unlit(true).build())),
        Layer.billboards(RoundBillboards.flat(assets))
            .bind(Slot.POSITION, Place.class, "x", "y")
            .reads(Velocity.class, Density.class)
            .shader("water", shader(fallingSpeed)));
    renderer.setBackground(Color.srgb(0x10141E));
    double x = tank.width() / 2;
    double y = tank.height() / 2;
    double visible = 1.1 * Math.max(tank.height(), tank.width() / renderer.view().aspect());
    renderer.view().orthographic(visible, 1, 8 * x).moveTo(x, y, 4 * x).lookAt(x, y, 0);
    renderer.setControl(CameraControl.orbit(x, y, 0));
  }

  @Override
  public void finish(SceneContext context, Report report) {
    report
        .put("particles", Particles.in(context.world()).count())
        .put("energyStart", firstEnergy)
        .put("energyEnd", energy(context.world()));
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

  private static void spawnTank(World world, Tank tank) {
    float width = (float) tank.width();
    float height = (float) tank.height();
    float wall = 0.006f * width + 0.5f;
    Color steel = Color.srgb(0x66748C);
    slab(world, new Position(width / 2, height / 2, -2), width, height, Color.srgb(0x1A2233));
    for (float x : new float[] {-wall / 2, width + wall / 2}) {
      slab(world, new Position(x, height / 2, 2), wall, height + 2 * wall, steel);
    }
    for (float y : new float[] {-wall / 2, height + wall / 2}) {
      slab(world, new Position(width / 2, y, 2), width, wall, steel);
    }
  }

  private static void slab(World world, Position centre, float width, float height, Color colour) {
    world.spawn(centre, new Scale(width, height, 1), Mesh.CUBE, colour);
  }

  private static String shader(double fallingSpeed) {
    return """
    void shade(inout Entity drop) {
      float speed = length(get_Velocity()) / %s;
      vec3 colour = mix(vec3(0.005, 0.07, 0.33), vec3(0.01, 0.33, 0.72), smoothstep(0.0, 0.55, speed));
      colour = mix(colour, vec3(0.25, 0.85, 0.92), smoothstep(0.45, 1.1, speed));
      float spray = 1.0 - smoothstep(0.5, 0.95, Density_value());
      colour = mix(colour, vec3(0.2, 0.7, 0.95), min(1.0, 1.5 * spray));
      drop.color.rgb = mix(colour, vec3(0.85, 0.97, 1.0), spray * spray * spray);
      drop.size = mix(2.1, 1.0, spray);
      drop.position.z = 0.2 * speed + spray;
    }
    """
        .formatted(fallingSpeed);
  }
}
