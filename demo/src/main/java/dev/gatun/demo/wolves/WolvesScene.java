package dev.gatun.demo.wolves;

import dev.gatun.demo.board.Board;
import dev.gatun.demo.scene.ModelScene;
import dev.gatun.demo.scene.SceneContext;
import dev.gatun.demo.wolves.Wolves.Grass;
import dev.gatun.demo.wolves.Wolves.Sheep;
import dev.gatun.demo.wolves.Wolves.Wolf;
import dev.gatun.query.QuerySpec;
import dev.gatun.render.ColorMap;
import dev.gatun.render.ColorMap.Stop;
import dev.gatun.render.LatticeLayer;
import dev.gatun.render.Renderer;
import dev.gatun.render.component.Color;
import dev.gatun.world.World;
import java.util.List;
import picocli.CommandLine.Command;

/** Shows {@link Wolves}: the animals on their grass. */
@Command(name = "wolves", description = "Wolves hunt sheep, and sheep graze on a lattice of grass.")
public final class WolvesScene extends ModelScene<WolfRules> {
  /** Starts with the large case. */
  public WolvesScene() {
    super(new Wolves(), WolfRules.LARGE);
  }

  @Override
  public int ticksPerSecond() {
    return 10;
  }

  @Override
  public void show(SceneContext context, Renderer renderer) {
    Board board = new Board(parameters().side());
    board.frame(renderer);
    int regrowth = parameters().regrowth();
    // Only grown grass feeds a sheep, so it stands apart from grass that has a step left.
    ColorMap meadow =
        ColorMap.gradient(
            List.of(
                new Stop(0, Color.srgb(0x5FA84A)),
                new Stop(Math.max(0.001, 1.0 / regrowth), Color.srgb(0x7E9A4C)),
                new Stop(1, Color.srgb(0x96744A))));
    renderer.setLattices(
        LatticeLayer.of(Grass.class, "stepsLeft").colors(meadow).range(0, regrowth));
    renderer.setLayers(
        board.pieces(Sheep.class, AnimalPictures.sheep(renderer.assets()), ""),
        board.pieces(Wolf.class, AnimalPictures.wolf(renderer.assets()), "piece.size = 1.15;"));
  }

  @Override
  public void beforeDrawing(SceneContext context, Renderer renderer) {
    World world = context.world();
    Board.legend(
        world,
        renderer,
        new Board.Entry(count(world, Sheep.class), "Sheep"),
        new Board.Entry(count(world, Wolf.class), "Wolves"));
  }

  private static int count(World world, Class<?> animal) {
    return world.query(QuerySpec.builder().with(animal).build()).count();
  }
}
