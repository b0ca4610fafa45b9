package dev.gatun.demo.nbody;

import dev.gatun.demo.bodies.Body;
import dev.gatun.demo.bodies.BodyFile;
import dev.gatun.demo.nbody.DirectSum.Sources;
import dev.gatun.demo.nbody.PointMass.Mass;
import dev.gatun.demo.nbody.PointMass.Motion;
import dev.gatun.demo.nbody.PointMass.Place;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.ToneMap;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Bodies from a file, each pulled by every other. */
@Command(name = "nbody", description = "Bodies from a file attract each other.")
@SuppressWarnings("NullAway.Init") // Picocli and the steps of a scene fill the fields in order.
public final class NbodyScene implements Scene {
  private static final int MAX_LABELS = 40;
  private static final int LABEL_COLOUR = 0xFFA8B4C8;

  @Option(
      names = "--input",
      paramLabel = "FILE",
      required = true,
      description = "CSV with the columns x, y, vx, vy and mass, or a universe file.")
  private Path input;

  @Mixin private final PhysicsOptions physics = new PhysicsOptions();
  @Mixin private final Orbits orbits = new Orbits();

  private final Map<Long, String> labels = new LinkedHashMap<>();
  private BodyFile file;
  private Law law;
  private double step;
  private BodyStyle style;
  private double energyStart;

  @Override
  public void prepare() {
    orbits.check();
    file = BodyFile.read(input);
    step = physics.step(file.format());
    law = physics.law(file.format());
    if (law.softening() == 0) {
      refuseSharedPlaces();
    }
    style = new BodyStyle(file.bodies(), file.radius());
  }

  private void refuseSharedPlaces() {
    Map<Place, Body> seen = new HashMap<>();
    for (Body body : file.bodies()) {
      // Adding zero turns -0.0 into 0.0.
      Body other = seen.put(new Place(body.x() + 0.0, body.y() + 0.0, body.z() + 0.0), body);
      if (other != null) {
        throw new BadInputException(
            "%s: line %s: this body is in the same place as that of line %s. Move one, or give --softening."
                .formatted(input, body.line(), other.line()));
      }
    }
  }

  @Override
  public void configure(RendererBuilder renderer) {
    renderer.toneMap(ToneMap.FILMIC).samples(1);
  }

  @Override
  public void populate(SceneContext context) {
    int available = file.bodies().size();
    int count = context.entities(available, available);
    if (count > available) {
      throw new BadInputException(
          "--entities is %s, but %s has only %s bodies.".formatted(count, input, available));
    }
    context
        .out()
        .println(
            "Read %s%s bodies; gravity %s, dt %s, softening %s"
                .formatted(
                    count < available ? "the first " : "",
                    count,
                    law.gravity(),
                    step,
                    law.softening()));
    if (!file.ignored().isEmpty()) {
      context.out().println("Ignored " + String.join(", ", file.ignored()));
    }
    context.world().setResource(law);
    spawn(PointMasses.in(context.world()), file.bodies().subList(0, count));
  }

  private void spawn(PointMasses store, List<Body> bodies) {
    for (Body body : bodies) {
      long entity =
          store.spawn(
              new PointMass(
                  new Place(body.x(), body.y(), body.z()),
                  new Motion(body.vx(), body.vy(), body.vz()),
                  new Mass(body.mass()),
                  style.colourOf(body),
                  style.spriteOf(body)));
      if (bodies.size() <= MAX_LABELS && !body.name().isEmpty()) {
        labels.put(entity, body.name());
      }
    }
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    measure(context.world());
    schedule
        .add(DirectSumSystems.CLEAR_SOURCES)
        .add(DirectSumSystems.GATHER_SOURCES)
        .add(DirectSumSystems.ATTRACT)
        .add(DirectSumSystems.MOVE);
  }

  @Override
  public void loaded(SceneContext context) {
    labels.keySet().removeIf(entity -> !context.world().isAlive(entity));
    measure(context.world());
  }

  private void measure(World world) {
    world.setResource(new Sources(world.entityCount()));
    energyStart = DirectSum.energy(world);
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    List<Layer> layers = new ArrayList<>();
    orbits.layer(context.world().entityCount(), renderer.isSoftware()).ifPresent(layers::add);
    layers.add(Layer.sprites().bind(Slot.POSITION, Place.class));
    renderer.setLayers(layers);
    renderer.setBackground(Color.srgb(0x03040A));
    renderer.view().frame(style.centre.x, style.centre.y, style.centre.z, style.radius);
    renderer.setControl(CameraControl.orbit(style.centre.x, style.centre.y, style.centre.z));
  }

  @Override
  public int trailFrames() {
    return orbits.length();
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    labels.forEach((entity, name) -> {
      Place place = context.world().get(entity, Place.class);
      renderer
          .view()
          .pixelOf(place.x(), place.y(), place.z())
          .ifPresent(at ->
              renderer.overlay().text((float) at.x + 12, (float) at.y + 4, name, LABEL_COLOUR));
    });
  }

  @Override
  public void finish(SceneContext context, Report report) {
    double energyEnd = DirectSum.energy(context.world());
    report.put("energyStart", energyStart).put("energyEnd", energyEnd);
    context
        .out()
        .println("Energy: " + format(energyStart) + " before, " + format(energyEnd) + " after");
    if (!Double.isFinite(energyEnd)) {
      context
          .out()
          .println(
              "The numbers overflowed. Try a smaller --dt, a larger --softening or other units.");
    }
  }

  private static String format(double energy) {
    boolean moderate = Math.abs(energy) >= 0.01 && Math.abs(energy) < 1e4;
    return String.format(Locale.ROOT, moderate ? "%.9f" : "%.9e", energy);
  }

  @Override
  public double step() {
    return step;
  }

  @Override
  public int defaultFrames() {
    return 100;
  }
}
