package dev.gatun.demo.melt;

import static java.util.Objects.requireNonNull;

import dev.gatun.demo.melt.Dynamics.Box;
import dev.gatun.demo.melt.Dynamics.Cells;
import dev.gatun.demo.melt.Dynamics.Place;
import dev.gatun.demo.melt.Dynamics.Site;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.RoundBillboards;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.render.view.Overlay;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.util.Locale;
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
  public void populate(SceneContext context) {
    Crystal.spawn(context.world(), context.entities(WITHOUT_GPU, WITH_GPU), temperature);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    addCells(context.world());
    schedule.add(DynamicsSystems.ALL);
  }

  @Override
  public void start(SceneContext context, Schedule schedule) {
    schedule.tick(0); // Finds the first forces and energies, and moves nothing.
    first = Thermo.of(context.world());
  }

  @Override
  public void loaded(SceneContext context) {
    context.world().resource(Cells.class).close(); // The save's box may be another.
    addCells(context.world());
    first = Thermo.of(context.world());
  }

  /** An atom is blue on its site in the crystal, and glows as it strays. */
  @Override
  public void show(SceneContext context, Renderer renderer) {
    Box box = context.world().resource(Box.class);
    renderer.setLayers(
        Layer.billboards(RoundBillboards.glossy(renderer.assets()))
            .bind(Slot.POSITION, Place.class, "x", "y", "z")
            .size(1.08f)
            .reads(Site.class)
            .shader("atom", shader(box)));
    renderer.setBackground(Color.srgb(0x141824));
    double reach = box.x();
    renderer
        .view()
        .perspective(0.5, reach / 20, 40 * reach)
        .moveTo(1.75 * reach, 1.3 * reach, 2.45 * reach)
        .lookAt(0, -0.08 * reach, 0);
    renderer.setControl(CameraControl.orbit(0, -0.08 * reach, 0));
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    Thermo now = Thermo.of(context.world());
    Overlay overlay = renderer.overlay();
    overlay.setScale(Math.max(1, renderer.view().height() / 360));
    float left = overlay.lineHeight();
    float top = renderer.view().height() - 5 * overlay.lineHeight();
    String labels = "temperature\npressure\npotential energy\ntotal energy";
    String values =
        String.format(
            Locale.ROOT,
            "%.4f\n%.4f\n%.4f\n%.4f",
            now.temperature(),
            now.pressure(),
            now.potential(),
            now.total());
    overlay.text(left, top, labels, 0xFF98A4B8);
    overlay.text(2 * left + overlay.textWidth(labels), top, values, 0xFFFFFFFF);
  }

  @Override
  public void finish(SceneContext context, Report report) {
    Thermo last = Thermo.of(context.world());
    context.out().println("Start: " + requireNonNull(first).describe());
    context.out().println("End:   " + last.describe());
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

  private static String shader(Box box) {
    return """
    void shade(inout Entity atom) {
      const vec3 box = vec3(%s, %s, %s);
      float strayed = distance(atom.position, get_Site());
      vec3 colour = mix(vec3(0.06, 0.3, 1.0), vec3(0.2, 0.62, 1.0), smoothstep(0.1, 0.4, strayed));
      colour = mix(colour, vec3(1.0, 0.2, 0.06), smoothstep(0.52, 0.62, strayed));
      colour = mix(colour, vec3(1.0, 0.66, 0.14), smoothstep(0.65, 1.4, strayed));
      atom.position = mod(atom.position, box) - box / 2.0;

      // Light fades with the depth below each face, as if the atoms above cast shade.
      vec3 open = exp(0.9 * (abs(atom.position) - box / 2.0 + 0.4)) * vec3(0.8, 1.9, 1.35);
      atom.color.rgb = colour * (0.03 + max(open.x, max(open.y, open.z)));
    }
    """
        .formatted(box.x(), box.y(), box.z());
  }
}
