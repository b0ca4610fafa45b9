package dev.gatun.demo.cloth;

import dev.gatun.demo.cloth.Fabric.Obstacles;
import dev.gatun.demo.cloth.Fabric.Shape;
import dev.gatun.demo.scene.Report;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Assets;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.asset.Geometry;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Mesh;
import dev.gatun.render.component.PointLight;
import dev.gatun.render.component.Slot;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import picocli.CommandLine.Command;

/** A tablecloth drops onto a ball. Each spring is an entity that moves its two ends. */
@Command(name = "cloth", description = "A sheet of springs falls over a ball.")
public final class ClothScene implements Scene {
  private static final int WITHOUT_GPU = 6_400;
  private static final int WITH_GPU = 14_400;
  private static final int LEAST_SIDE = 8;

  /** The slight excess closes the cracks that rounding would leave between facets. */
  private static final float[] TRIANGLE = {
    -0.005f, -0.005f, 0, 1.01f, -0.005f, 0, -0.005f, 1.01f, 0
  };

  private static final String SHADER =
      """
      void shade(inout Entity facet) {
        vec3 u = vec3(Shape_ux(), Shape_uy(), Shape_uz());
        vec3 v = vec3(Shape_vx(), Shape_vy(), Shape_vz());
        facet.basis = mat3(u, v, normalize(cross(u, v)) * length(u));
      }
      """;

  private float width;

  @Override
  public void configure(RendererBuilder renderer) {
    // Folds show by their shadows.
    renderer.samples(4).shadows(2048);
  }

  @Override
  public void populate(SceneContext context) {
    World world = context.world();
    int side = (int) Math.round(Math.sqrt(context.entities(WITHOUT_GPU, WITH_GPU)));
    side = Math.max(side, LEAST_SIDE);
    width = side * Sheet.SPACING;
    Obstacles obstacles = new Obstacles(0.23f * width, -0.23f * width);
    world.setResource(obstacles);
    Sheet.spawn(world, side, 0.35f * width);
    spawnRoom(world, obstacles);
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    schedule.fixedStep(step()).substeps(Fabric.SUBSTEPS).add(FabricSystems.ALL);
  }

  @Override
  public void start(SceneContext context, Schedule schedule) {
    schedule.tick(0); // Shapes the facets, and takes no fixed step.
  }

  /** Each facet is one triangle, which the GPU stretches to its shape. */
  @Override
  public void show(SceneContext context, Renderer renderer) {
    Obstacles obstacles = context.world().resource(Obstacles.class);
    Assets assets = renderer.assets();
    Surface cotton = Surface.builder().metallic(0).roughness(0.9f).doubleSided(true).build();
    renderer.setLayers(
        Layer.meshes().with(Mesh.class),
        Layer.meshes()
            .bind(Slot.POSITION, Shape.class, "x", "y", "z")
            .mesh(assets.mesh(Geometry.of(Geometry.Topology.TRIANGLES, TRIANGLE, 0, 1, 2), cotton))
            .reads(Shape.class)
            .shader("facet", SHADER));
    renderer.setBackground(Color.srgb(0x141824));
    double radius = obstacles.radius();
    renderer
        .view()
        .perspective(0.55, radius / 2, 400 * radius)
        .moveTo(1.8 * radius, 2.4 * radius, 6.5 * radius)
        .lookAt(0, -0.05 * radius, 0);
    renderer.setControl(CameraControl.orbit(0, -0.05 * radius, 0));
  }

  @Override
  public void finish(SceneContext context, Report report) {
    report
        .put("vertices", context.world().query(BeforeRef.class).count())
        .put("springs", context.world().query(SpringRef.class).count());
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

  private static void spawnRoom(World world, Obstacles obstacles) {
    // The solids are drawn a little smaller than they act, so that no facet cuts through them.
    float radius = 0.985f * obstacles.radius() - 0.2f * Sheet.SPACING;
    float floor = obstacles.floor() - 0.01f * radius;
    world.spawn(new Position(0, 0, 0), Scale.of(2 * radius), Mesh.SPHERE, Color.srgb(0x2F8F9D));
    world.spawn(
        new Position(0, floor, 0), Scale.of(400 * radius), Mesh.PLANE, Color.srgb(0x46546B));
    world.spawn(
        new DirectionalLight(0.9f, -0.9f, -0.45f, 0.95f, 0.88f, 0.78f, 16 * radius),
        new AmbientLight(0.14f, 0.15f, 0.19f));
    float lamp = 9 * radius * radius;
    world.spawn(
        new Position(3.5f * radius, 2 * radius, 4 * radius),
        new PointLight(0.8f * lamp, 0.85f * lamp, lamp, 0));
  }
}
