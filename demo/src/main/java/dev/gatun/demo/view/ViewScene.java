package dev.gatun.demo.view;

import dev.gatun.demo.cubes.Spin;
import dev.gatun.demo.cubes.SpinningSystems;
import dev.gatun.demo.scene.BadInputException;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Environment;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Bounds;
import dev.gatun.render.asset.Model;
import dev.gatun.render.component.Hidden;
import dev.gatun.render.gltf.Gltf;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import dev.gatun.spatial.Transforms;
import dev.gatun.spatial.WorldTransform;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Frames one model, or a field of turning copies. */
@Command(
    name = "view",
    description = "Shows a glTF model; with --entities, that many moving copies.")
public final class ViewScene implements Scene {
  // A sharp horizon would cut through the model.
  private static final float SKY_BLUR = 0.2f;

  @Option(
      names = "--input",
      paramLabel = "MODEL",
      required = true,
      description = "A .gltf or .glb file.")
  Path input = Path.of("");

  @Option(
      names = "--allow",
      paramLabel = "FOLDER",
      description = "Where the model's files may lie. Default: its own folder.")
  @Nullable Path allowed;

  @Option(
      names = "--fly",
      description = "Fly with W, A, S, D, Q, E and the right button, rather than orbit.")
  boolean fly;

  @Option(
      names = "--environment",
      paramLabel = "FILE",
      description = "An .hdr panorama that lights the model. Default: a sky.")
  @Nullable Path panorama;

  private @Nullable Environment environment;
  private Model model = new Model(List.of());
  private Bounds shown = model.bounds();

  @Override
  public void prepare() {
    model = allowed == null ? Gltf.read(input) : Gltf.read(input, allowed);
    if (model.nodes().stream().allMatch(node -> node.parts().isEmpty())) {
      throw new BadInputException(
          input + " has no mesh in its scene, so there is nothing to show.");
    }
    shown = model.bounds();
    environment =
        panorama == null
            ? Environment.sky().asBackground(SKY_BLUR)
            : Environment.read(panorama).asBackground();
  }

  @Override
  public void populate(SceneContext context) {
    Renderer renderer =
        context
            .renderer()
            .orElseThrow(
                () -> new BadInputException("The view scene only draws. Leave out --no-render."));
    World world = context.world();
    // Joints and other named nodes would multiply the entities of a crowd.
    long prefab =
        renderer
            .assets()
            .prefab(context.requestedEntities().isEmpty() ? model : model.withoutNames());
    if (context.requestedEntities().isEmpty()) {
      world.instantiate(prefab);
      return;
    }
    int count = context.requestedEntities().getAsInt();
    int side = (int) Math.ceil(Math.sqrt(count));
    float radius = shown.radius();
    Position centered = Position.of(shown.center().negate());
    var random = new SplittableRandom(world.seed());
    for (int i = 0; i < count; i++) {
      // Each copy hangs from a pivot at its middle, so that it turns on the spot.
      var at =
          new Position(
              (2 * (i % side) + 1 - side) * radius,
              0,
              (2 * Math.floorDiv(i, side) + 1 - Math.ceilDiv(count, side)) * radius);
      long pivot =
          world.spawn(
              at,
              Rotation.about(0, 1, 0, random.nextFloat(7)),
              new Spin(0, random.nextFloat(0.5f, 2), 0),
              new Hidden(),
              WorldTransform.identity());
      world.hierarchy().setParent(world.instantiate(prefab, centered), pivot);
    }
    var corner = new Vector3f(side * radius, radius, side * radius).mul(0.8f);
    shown = new Bounds(corner.negate(new Vector3f()), corner);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    schedule.add(SpinningSystems.TURN).add(Transforms.systems());
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    Transforms.update(context.world());
    Vector3f center = shown.center();
    float radius = shown.radius() > 0 ? shown.radius() : 1;
    boolean flat = shown.max().z() - shown.min().z() < radius / 10;
    double above = context.requestedEntities().isPresent() ? 1.5 : 0.5;
    renderer
        .view()
        .moveTo(flat ? 0 : 1, flat ? 0 : above, 2)
        .lookAt(0, 0, 0)
        .frame(center.x, center.y, center.z, radius);
    renderer.setEnvironment(environment);
    renderer.setControl(
        fly ? CameraControl.fly(radius) : CameraControl.orbit(center.x, center.y, center.z));
  }

  @Override
  public int defaultFrames() {
    return 1;
  }
}
