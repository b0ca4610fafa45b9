package dev.gatun.demo.rts;

import dev.gatun.demo.rts.Player.Gesture;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.query.QuerySpec;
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
import dev.gatun.spatial.Rotation;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The controls of a strategy game, each a small system over resources. */
@Command(name = "rts", description = "Click or drag to select units, and right-click to send them.")
public final class RtsScene implements Scene {
  private static final int WITHOUT_GPU = 100;
  private static final int WITH_GPU = 2_500;
  private static final float SPACING = 2.1f;
  private static final List<Color> TEAMS =
      Stream.of(0xD8483C, 0x3F84DC, 0xE8B838, 0xD8DCE0).map(Color::srgb).toList();
  private static final List<Record> KINDS =
      List.of(
          new Vehicles.Scout(), new Vehicles.Tank(), new Vehicles.Tank(), new Vehicles.Launcher());
  private static final String HELP =
      "Click or drag: select   Shift: add   Right click: move   WASD, arrows, wheel: camera";

  private float reach;

  @Override
  public void configure(RendererBuilder renderer) {
    renderer.shadows(1536);
  }

  @Override
  public void populate(SceneContext context) {
    World world = context.world();
    int count = context.entities(WITHOUT_GPU, WITH_GPU);
    int side = (int) Math.ceil(Math.sqrt(count));
    reach = Math.max(side, 4) * SPACING / 2 + Landscape.ROAD_REACH;
    var random = new SplittableRandom(world.seed());
    for (int i = 0; i < count; i++) {
      // Each team has one corner of the crossroads and faces it, with its launchers at the back.
      float column = i % side - (side - 1) / 2f;
      float row = Math.floorDiv(i, side) - (side - 1) / 2f;
      float x = besideRoad(column) + random.nextFloat(-0.25f, 0.25f);
      float z = besideRoad(row) + random.nextFloat(-0.25f, 0.25f);
      float rank = (Math.abs(column) + Math.abs(row)) / side;
      world.spawn(
          new Position(x, Vehicles.HEIGHT, z),
          Rotation.about(0, 1, 0, (float) StrictMath.atan2(x, z) + random.nextFloat(-0.2f, 0.2f)),
          new Destination(x, z),
          KINDS.get((int) (rank * KINDS.size() + 0.3f * (1 - rank))),
          TEAMS.get((column < 0 ? 0 : 1) + (row < 0 ? 0 : 2)));
    }
    Landscape.spawn(world, reach, random);
    world.spawn(
        new DirectionalLight(-1.35f, -1, -0.15f, 1.65f, 1.5f, 1.25f, 4 * reach),
        new AmbientLight(0.25f, 0.3f, 0.4f));
    world.setResource(new Gesture());
  }

  private static float besideRoad(float place) {
    return place * SPACING + Math.copySign(Landscape.ROAD_REACH, place);
  }

  /** The units of earlier saves are plain meshes that face no way. */
  @Override
  public void loaded(SceneContext context) {
    World world = context.world();
    QuerySpec unturned =
        QuerySpec.builder().with(Destination.class).without(Rotation.class).build();
    world.addToAll(world.query(unturned), Rotation.none());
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
    List<Layer> layers = new ArrayList<>(Vehicles.layers(renderer.assets()));
    layers.addAll(Landscape.layers(renderer.assets()));
    layers.add(Layer.meshes().with(Mesh.class));
    renderer.setLayers(layers);
    renderer.setBackground(Color.srgb(0x9DB8D0));
    renderer.view().moveTo(0, 1.5 * reach, 1.75 * reach).lookAt(0, 0, 0.22 * reach);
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
