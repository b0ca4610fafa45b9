package dev.gatun.demo.boids;

import dev.gatun.demo.boids.Flocking.BoidGrid;
import dev.gatun.demo.boids.Flocking.HawkGrid;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.query.Row;
import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A murmuration. Hawks tear holes in it, and nests make up for what they catch. */
@Command(name = "boids", description = "A flock flees from hawks, and nests refill it.")
public final class BoidsScene implements Scene {
  private static final int BOIDS_WITHOUT_GPU = 6_000;
  private static final int BOIDS_WITH_GPU = 15_000;
  private static final int BOIDS_PER_HAWK = 1_000;
  private static final int MOST_HAWKS = 100_000;

  @Option(names = "--hawks", paramLabel = "N", description = "Default: one for 1,000 boids.")
  @Nullable Integer hawks;

  @Override
  public void prepare() {
    if (hawks != null && (hawks < 0 || hawks > MOST_HAWKS)) {
      throw new BadInputException("--hawks is %s. Give 0 to %s.".formatted(hawks, MOST_HAWKS));
    }
  }

  @Override
  public void configure(RendererBuilder renderer) {
    // Distant birds are a few pixels wide.
    renderer.samples(4);
  }

  @Override
  public void populate(SceneContext context) {
    World world = context.world();
    int boids = context.entities(BOIDS_WITHOUT_GPU, BOIDS_WITH_GPU);
    Habitat habitat = Habitat.of(boids);
    world.setResource(habitat);
    SplittableRandom random = new SplittableRandom(world.seed());
    world.spawnMany(
        boids,
        List.of(
            new Position(0, 0, 0),
            new Velocity(0, 0, 0),
            new Wings(Life.BOID_SPEED, 0),
            new Boid(0)),
        (_, bird) -> launch(bird, habitat, random));
    world.spawnMany(
        hawks != null ? hawks : Math.ceilDiv(boids, BOIDS_PER_HAWK),
        List.of(
            new Position(0, 0, 0),
            new Velocity(0, 0, 0),
            new Wings(Life.HAWK_SPEED, 0),
            new Hawk(0, 0)),
        (_, bird) -> launch(bird, habitat, random));
    for (int i = 0; i < Habitat.NESTS; i++) {
      world.spawn(Landscape.treetop(i, habitat), new Nest((float) i / Habitat.NESTS, 0));
    }
    Landscape.spawn(world, habitat);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    context.world().setResource(new BoidGrid(context.world()));
    context.world().setResource(new HawkGrid(context.world()));
    schedule
        .add(FlockingSystems.INDEX_BOIDS)
        .add(FlockingSystems.INDEX_HAWKS)
        .add(FlockingSystems.FLOCK)
        .add(FlockingSystems.FLEE)
        .add(LifeSystems.HUNT)
        .add(LifeSystems.HATCH)
        .add(FlightSystems.STAY_HOME)
        .add(FlightSystems.FLY);
  }

  /** The GPU turns and flaps each bird from the simulation's own columns. */
  @Override
  public void show(SceneContext context, Renderer renderer) {
    Habitat habitat = context.world().resource(Habitat.class);
    Assets assets = renderer.assets();
    Material flat = assets.material(Surface.builder().unlit(true).doubleSided(true).build());
    Mesh bird = assets.mesh(bird());
    renderer.setLayers(
        birds(Boid.class, 0x1A1428, 0.9).mesh(bird).material(flat),
        birds(Hawk.class, 0xB0140C, 3.6).mesh(bird).material(flat),
        Layer.meshes().with(Mesh.class).material(flat),
        Layer.meshes()
            .with(Landscape.Backdrop.class)
            .mesh(assets.mesh(Landscape.backdrop()))
            .material(flat),
        Layer.sprites()
            .with(Nest.class)
            .size(0.03f * habitat.radius())
            .tint(Color.of(1.6f, 0.8f, 0.25f)));

    renderer.setBackground(Color.srgb(0x98607A));
    float radius = habitat.radius();
    double focus = 0.98 * habitat.height();
    renderer
        .view()
        .perspective(0.72, 0.5, 40 * radius)
        .moveTo(0, 0.15 * radius, 1.8 * radius)
        .lookAt(0, focus, 0);
    renderer.setControl(CameraControl.orbit(0, focus, 0));
  }

  @Override
  public void finish(SceneContext context, Report report) {
    LongAdder catches = new LongAdder();
    LongAdder hatched = new LongAdder();
    context.world().query(HawkRef.class).forEach(hawk -> catches.add(hawk.catches()));
    context.world().query(NestRef.class).forEach(nest -> hatched.add(nest.hatched()));
    report
        .put("boids", context.world().query(BoidRef.class).count())
        .put("caught", catches.sum() - context.world().skippedCommands())
        .put("hatched", hatched.sum());
  }

  /** By then the even cloud of the start has folded into flocks. */
  @Override
  public int defaultFrames() {
    return 420;
  }

  /** Puts a bird anywhere in the habitat, on a rough circle around its centre. */
  private static void launch(Row bird, Habitat habitat, SplittableRandom random) {
    float x;
    float y;
    float z;
    do {
      x = random.nextFloat(-1, 1);
      y = random.nextFloat(-1, 1);
      z = random.nextFloat(-1, 1);
    } while (x * x + y * y + z * z > 1);
    float radius = habitat.radius();
    bird.set(
        new Position(x * radius, habitat.height() + y * radius * Habitat.FLATNESS, z * radius));
    WingsMut wings = bird.view(WingsMut.class);
    wings.beat(random.nextFloat());
    bird.set(
        new Velocity(
            wings.cruise() * (random.nextFloat(-0.5f, 0.5f) - z),
            wings.cruise() * random.nextFloat(-0.2f, 0.2f),
            wings.cruise() * (random.nextFloat(-0.5f, 0.5f) + x)));
  }

  private static Layer birds(Class<?> kind, int rgb, double size) {
    String shader =
        """
        void shade(inout Entity bird) {
          vec3 ahead = normalize(vec3(Velocity_x(), Velocity_y(), Velocity_z() + 1e-6));
          vec3 side = normalize(cross(vec3(0.0, 1.0, 0.0), ahead) + vec3(1e-6));
          float flap = 0.25 + 0.75 * sin(6.2831853 * Wings_beat());
          bird.basis = mat3(side, cross(ahead, side) * flap, ahead) * %s;
          bird.color.rgb = mix(bird.color.rgb, vec3(1.3, 0.95, 0.45), Boid_alarm() * Boid_alarm());
        }
        """
            .formatted(size);
    return Layer.meshes()
        .with(kind)
        .tint(Color.srgb(rgb))
        .reads(Velocity.class, Wings.class, Boid.class)
        .shader("bird", shader);
  }

  /** A bird that heads along z with raised wings. Scaling y flaps them. */
  private static Geometry bird() {
    float[] corners = {
      0,
      0,
      0.4f, // beak
      0,
      0,
      -0.12f, // back
      -0.6f,
      0.45f,
      -0.2f, // wing tips
      0.6f,
      0.45f,
      -0.2f,
      -0.14f,
      0,
      -0.5f, // tail
      0.14f,
      0,
      -0.5f,
      0,
      -0.14f,
      0.05f // breast
    };
    return Geometry.of(
        Geometry.Topology.TRIANGLES, corners, 0, 1, 2, 0, 3, 1, 0, 5, 4, 0, 6, 4, 0, 5, 6);
  }
}
