package dev.gatun.demo.cubes;

import dev.gatun.component.Archetype;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Rotation;
import java.util.SplittableRandom;
import picocli.CommandLine.Command;

/** A block of cubes, each turning about an axis of its own. */
@Command(name = "cubes", description = "Lit cubes, all rotating, as a stress test.")
public final class CubesScene implements Scene {
  private static final int WITHOUT_GPU = 4_096;
  private static final int WITH_GPU = 1_000_000;
  private static final float SPACING = 2;

  @Archetype
  record Cube(Position position, Rotation rotation, Spin spin, Color color, Mesh mesh) {}

  private float reach;

  @Override
  public void populate(SceneContext context) {
    int count = context.entities(WITHOUT_GPU, WITH_GPU);
    int side = Math.max(1, (int) Math.ceil(StrictMath.cbrt(count)));
    reach = side * SPACING / 2;
    var random = new SplittableRandom(context.world().seed());
    Cubes.in(context.world())
        .spawn(
            count,
            (i, cube) -> {
              float x = (i % side + 0.5f) / side;
              float z = (i / side % side + 0.5f) / side;
              float y = (Math.floorDiv(i, side * side) + 0.5f) / side;
              cube.position()
                  .set(new Position((2 * x - 1) * reach, (2 * y - 1) * reach, (2 * z - 1) * reach));
              cube.color().set(Color.of(x * x, y * y, z * z));
              cube.spin()
                  .set(
                      new Spin(
                          random.nextFloat(-2, 2),
                          random.nextFloat(-2, 2),
                          random.nextFloat(-2, 2)));
            });
    float lamp = reach * reach;
    context
        .world()
        .spawn(
            new DirectionalLight(-0.4f, -1, -0.6f, 1, 0.95f, 0.9f, 0),
            new AmbientLight(0.1f, 0.12f, 0.16f));
    context
        .world()
        .spawn(
            new Position(2 * reach, -reach / 2, reach),
            new PointLight(lamp, 0.7f * lamp, 0.4f * lamp, 0));
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    schedule.add(SpinningSystems.TURN);
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    renderer.setBackground(Color.srgb(0x10131A));
    renderer.view().moveTo(5, 3, 8).lookAt(0, 0, 0).frame(0, 0, 0, 1.65 * reach);
    renderer.setControl(CameraControl.orbit(0, 0, 0));
  }
}
