package dev.gatun.demo.scene;

import dev.gatun.render.Renderer;
import dev.gatun.world.World;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a scene is given.
 *
 * @param world has the seed of {@code --seed}
 * @param renderer absent under {@code --no-render}
 * @param requestedEntities the value of {@code --entities}
 * @param out where to tell the user something
 */
public record SceneContext(
    World world, Optional<Renderer> renderer, OptionalInt requestedEntities, PrintWriter out) {

  /** Returns the count that the user asked for, or else the one that suits the device. */
  public int entities(int withoutGpu, int withGpu) {
    boolean gpu = renderer.isPresent() && !renderer.get().isSoftware();
    return requestedEntities.orElse(gpu ? withGpu : withoutGpu);
  }
}
