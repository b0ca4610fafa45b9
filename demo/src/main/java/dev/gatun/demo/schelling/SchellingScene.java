package dev.gatun.demo.schelling;

import dev.gatun.demo.board.Board;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.demo.schelling.Schelling.Agent;
import dev.gatun.demo.schelling.Schelling.Moves;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Material;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Shows {@link Schelling}: a tile for each agent, in its group's colour. */
@Command(name = "schelling", description = "Two groups with mild preferences drift apart.")
public final class SchellingScene extends ModelScene<SchellingRules> {
  private static final String BY_GROUP =
      "piece.color.rgb = Agent_group() == 0 ? vec3(0.76, 0.3, 0.03) : vec3(0.04, 0.22, 0.58);";

  /** Starts with the large case. */
  public SchellingScene() {
    super(new Schelling(), SchellingRules.LARGE);
  }

  @Override
  protected Optional<String> entitiesParameter() {
    return Optional.of("agents");
  }

  @Override
  public int ticksPerSecond() {
    return 3;
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    Board board = new Board(parameters().side());
    board.frame(renderer);
    renderer.setLayers(board.pieces(Agent.class, Material.OWN, BY_GROUP));
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    int moved = context.world().findResource(Moves.class).map(Moves::unhappy).orElse(0);
    Board.legend(context.world(), renderer, new Board.Entry(moved, "Unhappy"));
  }
}
