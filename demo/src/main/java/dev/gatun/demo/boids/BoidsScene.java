package dev.gatun.demo.boids;

import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.Stage;
import dev.gatun.query.Row;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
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
  public void populate(Stage stage) {
    World world = stage.world();
    int boids = stage.entities(BOIDS_WITHOUT_GPU, BOIDS_WITH_GPU);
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
  public void addSystems(Stage stage, ScheduleBuilder schedule) {
    stage.world().setResource(new BoidGrid(stage.world()));
    stage.world().setResource(new HawkGrid(stage.world()));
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

  @Override
  public void show(Stage stage, Renderer renderer) {
    Look.apply(renderer, stage.world().resource(Habitat.class));
  }

  @Override
  public void finish(Stage stage, Report report) {
    LongAdder catches = new LongAdder();
    LongAdder hatched = new LongAdder();
    stage.world().query(HawkRef.class).forEach(hawk -> catches.add(hawk.catches()));
    stage.world().query(NestRef.class).forEach(nest -> hatched.add(nest.hatched()));
    report
        .put("boids", stage.world().query(BoidRef.class).count())
        .put("caught", catches.sum() - stage.world().skippedCommands())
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
}
