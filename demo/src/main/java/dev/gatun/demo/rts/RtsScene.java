package dev.gatun.demo.rts;

import dev.gatun.demo.rts.Player.Gesture;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.view.Overlay;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The controls of a strategy game, each a small system over resources. */
@Command(name = "rts", description = "Click or drag to select units, and right-click to send them.")
public final class RtsScene implements Scene {
  private static final int WITHOUT_GPU = 100;
  private static final int WITH_GPU = 2_500;
  private static final float SPACING = 2.5f;
  private static final List<Mesh> SHAPES =
      List.of(Mesh.CUBE, Mesh.CONE, Mesh.CYLINDER, Mesh.SPHERE);
  private static final List<Color> COLORS =
      Stream.of(0xD9534F, 0x4A90D9, 0xF0F0E8, 0x9B59B6).map(Color::srgb).toList();
  private static final String HELP =
      "Click or drag: select   Shift: add   Right click: move   WASD, arrows, wheel: camera";
  private static final String MARKER =
      """
      void shade(inout Entity entity) {
        entity.position.y = 0.0;
        entity.basis = mat3(1.8, 0, 0, 0, 0.1, 0, 0, 0, 1.8);
        entity.color = vec4(1.0, 0.8, 0.1, 1.0);
        entity.mesh = draw.mesh;
      }
      """;

  private float reach;

  @Override
  public void configure(RendererBuilder renderer) {
    renderer.shadows(2048);
  }

  @Override
  public void populate(SceneContext context) {
    World world = context.world();
    int count = context.entities(WITHOUT_GPU, WITH_GPU);
    int side = (int) Math.ceil(Math.sqrt(count));
    reach = Math.max(side, 4) * SPACING / 2;
    var random = new SplittableRandom(world.seed());
    for (int i = 0; i < count; i++) {
      float x = (i % side - (side - 1) / 2f) * SPACING + random.nextFloat(-0.5f, 0.5f);
      float z =
          (Math.floorDiv(i, side) - (side - 1) / 2f) * SPACING + random.nextFloat(-0.5f, 0.5f);
      int kind = random.nextInt(SHAPES.size());
      world.spawn(
          new Position(x, 0.5f, z), new Destination(x, z), SHAPES.get(kind), COLORS.get(kind));
    }
    world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(20 * reach), Color.srgb(0x5C7F4A));
    world.spawn(
        new DirectionalLight(-0.8f, -1, -0.3f, 1.2f, 1.1f, 1, 5 * reach),
        new AmbientLight(0.25f, 0.3f, 0.4f));
    world.setResource(new Gesture());
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    context
        .renderer()
        .ifPresent(renderer ->
            schedule
                .add(PlayerSystems.READ_MOUSE)
                .add(
                    SystemSpec.exclusive("Player.select", world -> Player.select(world, renderer))
                        .runIf(Gesture.class, gesture -> gesture.state == Gesture.State.SELECT),
                    SystemSpec.of(PlayerSystems.ORDER)
                        .runIf(Gesture.class, gesture -> gesture.state == Gesture.State.ORDER))
                .add(PlayerSystems.PAN, PlayerSystems.ZOOM));
    schedule.add(MarchingSystems.WALK);
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    // A second layer over the same columns draws a disc under each selected unit.
    Layer markers =
        Layer.meshes().with(Selected.class).mesh(Mesh.CYLINDER).shader("marker", MARKER);
    renderer.setLayers(Layer.meshes().with(Mesh.class), markers);
    renderer.setBackground(Color.srgb(0x9DB8D0));
    renderer.view().moveTo(0, 1.8 * reach, 1.8 * reach).lookAt(0, 0, 0.15 * reach);
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    Overlay overlay = renderer.overlay();
    Gesture g = context.world().resource(Gesture.class);
    if (g.state == Gesture.State.DRAGGING && g.isBox()) {
      overlay.rectangle(g.fromX, g.fromY, g.x - g.fromX, g.y - g.fromY, 0x20FFFFFF);
      overlay.outline(g.fromX, g.fromY, g.x - g.fromX, g.y - g.fromY, 0xFFFFFFFF);
    }
    overlay.text(8, renderer.view().height() - 1.5f * overlay.lineHeight(), HELP, 0xFFFFFFFF);
  }

  @Override
  public int defaultFrames() {
    return 1;
  }
}
