package dev.gatun.demo.slime;

import dev.gatun.demo.board.Board;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.demo.slime.Slime.Trail;
import dev.gatun.render.ColorMap;
import dev.gatun.render.ColorMap.Stop;
import dev.gatun.render.LatticeLayer;
import dev.gatun.render.Renderer;
import java.util.Optional;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/** Shows {@link Slime}: the trail, without the agents that lay it. */
@Command(name = "slime", description = "A slime mould's agents weave a network out of their trail.")
public final class SlimeScene extends ModelScene<SlimeRules> {
  /** How many times the mean strength the brightest veins have. */
  private static final double BRIGHTEST = 14;

  /** Inferno over the square root of the strength, so that faint trails show beside the veins. */
  private static final ColorMap GLOW =
      ColorMap.gradient(
          IntStream.rangeClosed(0, 32)
              .mapToObj(i -> new Stop(i * i / 1024.0, ColorMap.INFERNO.at(i / 32.0)))
              .toList());

  /** Starts with as many agents as a laptop moves at the display's rate. */
  public SlimeScene() {
    super(new Slime(), laptopSized(SlimeRules.LARGE));
  }

  private static SlimeRules laptopSized(SlimeRules rules) {
    return new SlimeRules(512, 100_000, rules.reach(), rules.angle(), rules.turn(), rules.decay());
  }

  @Override
  protected Optional<String> entitiesParameter() {
    return Optional.of("agents");
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    SlimeRules rules = parameters();
    new Board(rules.side()).frame(renderer);
    // Each agent's deposits fade as a geometric series. The bounds keep a range at decay 0 and 1.
    double perAgent = Math.clamp((1 - rules.decay()) / rules.decay(), 0.01, 200);
    double mean = perAgent * Math.max(0.05, rules.agents() / Math.pow(rules.side(), 2));
    renderer.setLayers();
    renderer.setLattices(
        LatticeLayer.of(Trail.class, "strength").colors(GLOW).range(0, BRIGHTEST * mean).smooth());
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    Board.legend(context.world(), renderer, new Board.Entry(parameters().agents(), "Agents"));
  }
}
