package dev.gatun.demo.galaxy;

import dev.gatun.demo.galaxy.Disc.Population;
import dev.gatun.demo.scene.Scene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.RendererBuilder;
import dev.gatun.render.ToneMap;
import dev.gatun.render.component.Color;
import dev.gatun.render.view.CameraControl;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.spatial.Position;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Two spiral galaxies fall together, and the tides draw their arms into tails. */
@Command(name = "galaxy", description = "Two disc galaxies collide.")
public final class GalaxyScene implements Scene {
  private static final int STARS_WITHOUT_GPU = 20_000;
  private static final int STARS_WITH_GPU = 1_000_000;
  private static final int MAX_DISTANT_STARS = 3_000;
  private static final float SKY_RADIUS = 400;
  private static final float STAR_SIZE = 0.03f;
  private static final float LIGHT = 15;
  private static final float BLOOM_WITH_GPU = 0.25f;

  @Option(
      names = "--bloom",
      paramLabel = "SHARE",
      description =
          "How much of the light spreads as a glow, from 0 to 1. Default: 0.25, and 0 without a GPU.")
  @Nullable Float bloom;

  @Override
  public void configure(RendererBuilder renderer) {
    // Glows have no edges to smooth.
    renderer.toneMap(ToneMap.FILMIC).samples(1);
  }

  @Override
  public void populate(SceneContext context) {
    int count = context.entities(STARS_WITHOUT_GPU, STARS_WITH_GPU);
    Cores cores = Cores.start();
    context.world().setResource(cores);
    SplittableRandom random = new SplittableRandom(context.world().seed());
    Disc first = new Disc(cores.first(), 1, 0.2f, 0, count / 2, random);
    Disc second = new Disc(cores.second(), 0.9, 0.5f, 1, count / 2, random);
    int distant = Math.min(count / 10, MAX_DISTANT_STARS);
    int bound = count - distant;
    Stars stars = Stars.in(context.world());
    stars.spawn(bound, (i, star) -> place(star, (i % 2 == 0 ? first : second).next(), bound));
    stars.spawn(distant, (_, star) -> placeFarAway(star, random));
  }

  /** The sky behind: stars at rest, so far out that the cores hardly stir them. */
  private static void placeFarAway(StarMut star, SplittableRandom random) {
    Vector3d at = new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    star.position().set(Position.of(new Vector3f().set(at.normalize(SKY_RADIUS))));
    star.sprite().size(SKY_RADIUS * (float) (0.002 + 0.0012 * random.nextExponential()));
    float warmth = random.nextFloat();
    Color tint = Color.of(0.5f + warmth / 2, 0.7f, 1 - warmth / 2);
    star.color().set(tint.times((float) random.nextExponential()));
  }

  /** More stars are smaller and fainter, so that the galaxies are as bright at any count. */
  private static void place(StarMut star, Disc.Draw draw, int count) {
    star.position().set(Position.of(draw.position()));
    star.velocity().set(new Velocity(draw.velocity().x, draw.velocity().y, draw.velocity().z));
    Population kind = draw.population();
    float size =
        STAR_SIZE * kind.size * (float) Math.sqrt(Math.sqrt((double) STARS_WITHOUT_GPU / count));
    float light = LIGHT * draw.light() / (count * size * size);
    star.sprite().size(size);
    star.color().set(Color.of(kind.red, kind.green, kind.blue).times(light));
  }

  @Override
  public void addSystems(SceneContext context, ScheduleBuilder schedule) {
    schedule
        .add(GravitySystems.PULL_STARS)
        .add(GravitySystems.MOVE_STARS)
        .add(GravitySystems.MOVE_CORES);
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    renderer.setLayers(Layer.sprites());
    renderer.setBackground(Color.srgb(0x03040A));
    renderer.setBloom(bloom != null ? bloom : renderer.isSoftware() ? 0 : BLOOM_WITH_GPU);
    renderer.view().moveTo(1.55, 6.2, 0.62).lookAt(0, 0, 0);
    renderer.setControl(CameraControl.orbit(0, 0, 0));
  }

  @Override
  public double step() {
    return 1 / 40.0;
  }

  /** The tails are at their best about now. */
  @Override
  public int defaultFrames() {
    return 360;
  }
}
