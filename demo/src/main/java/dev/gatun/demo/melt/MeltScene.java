package dev.gatun.demo.melt;

import static java.util.Objects.requireNonNull;

import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Cells;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.Stage;
import dev.gatun.render.Renderer;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The standard benchmark of molecular dynamics. Its energy is constant, and nothing cools it. */
@Command(name = "melt", description = "A crystal of Lennard-Jones atoms melts.")
public final class MeltScene implements Scene {
  private static final int WITHOUT_GPU = 4_000;
  private static final int WITH_GPU = 32_000;

  /** Hotter atoms would need a shorter step. */
  private static final int HOTTEST = 10;

  @Option(names = "--temperature", paramLabel = "T", description = "At the start. Default: 1.44.")
  double temperature = 1.44;

  private @Nullable Thermo first;

  @Override
  public void prepare() {
    if (!(temperature >= 0 && temperature <= HOTTEST)) {
      throw new BadInputException(
          "--temperature is %s. Give 0 to %s.".formatted(temperature, HOTTEST));
    }
  }

  @Override
  public void populate(Stage stage) {
    Crystal.spawn(stage.world(), stage.entities(WITHOUT_GPU, WITH_GPU), temperature);
  }

  @Override
  public void addSystems(Stage stage, ScheduleBuilder schedule) {
    addCells(stage.world());
    schedule.add(DynamicsSystems.ALL);
  }

  @Override
  public void start(Stage stage, Schedule schedule) {
    schedule.tick(0); // Finds the first forces and energies, and moves nothing.
    first = Thermo.of(stage.world());
  }

  @Override
  public void loaded(Stage stage) {
    stage.world().resource(Cells.class).close(); // The save's box may be another.
    addCells(stage.world());
    first = Thermo.of(stage.world());
  }

  @Override
  public void show(Stage stage, Renderer renderer) {
    Look.apply(renderer, stage.world().resource(Box.class));
  }

  @Override
  public void beforeDrawing(Stage stage, Renderer renderer) {
    Look.caption(renderer, Thermo.of(stage.world()));
  }

  @Override
  public void finish(Stage stage, Report report) {
    Thermo last = Thermo.of(stage.world());
    stage.out().println("Start: " + requireNonNull(first).describe());
    stage.out().println("End:   " + last.describe());
    first.report(report, "Start");
    last.report(report, "End");
  }

  @Override
  public double step() {
    return 0.005;
  }

  /** By then the liquid is spreading through the crystal. */
  @Override
  public int defaultFrames() {
    return 800;
  }

  private static void addCells(World world) {
    world.setResource(new Cells(world, world.resource(Box.class)));
  }
}
