package dev.gatun.demo.cloth;

import dev.gatun.demo.cloth.Fabric.Obstacles;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.Stage;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import picocli.CommandLine.Command;

/** A tablecloth drops onto a ball. Each spring is an entity that moves its two ends. */
@Command(name = "cloth", description = "A sheet of springs falls over a ball.")
public final class ClothScene implements Scene {
  private static final int WITHOUT_GPU = 6_400;
  private static final int WITH_GPU = 14_400;
  private static final int LEAST_SIDE = 8;

  private float width;

  @Override
  public void configure(RendererBuilder renderer) {
    // Folds show by their shadows.
    renderer.samples(4).shadows(2048);
  }

  @Override
  public void populate(Stage stage) {
    World world = stage.world();
    int side = (int) Math.round(Math.sqrt(stage.entities(WITHOUT_GPU, WITH_GPU)));
    side = Math.max(side, LEAST_SIDE);
    width = side * Sheet.SPACING;
    Obstacles obstacles = new Obstacles(0.23f * width, -0.23f * width);
    world.setResource(obstacles);
    Sheet.spawn(world, side, 0.35f * width);
    Look.spawnRoom(world, obstacles);
  }

  @Override
  public void addSystems(Stage stage, ScheduleBuilder schedule) {
    schedule.fixedStep(step()).substeps(Fabric.SUBSTEPS).add(FabricSystems.ALL);
  }

  @Override
  public void start(Stage stage, Schedule schedule) {
    schedule.tick(0); // Shapes the facets, and takes no fixed step.
  }

  @Override
  public void show(Stage stage, Renderer renderer) {
    Look.apply(renderer, stage.world().resource(Obstacles.class));
  }

  @Override
  public void finish(Stage stage, Report report) {
    report
        .put("vertices", stage.world().query(BeforeRef.class).count())
        .put("springs", stage.world().query(SpringRef.class).count());
  }

  /** A window shows the fall at half speed. */
  @Override
  public double step() {
    return 1 / 120.0;
  }

  /** By then the sheet hangs in folds. A larger one takes longer. */
  @Override
  public int defaultFrames() {
    return (int) (160 * Math.sqrt(width));
  }
}
