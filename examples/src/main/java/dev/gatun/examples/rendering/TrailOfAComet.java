package dev.gatun.examples.rendering;

import dev.gatun.component.Component;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;

/** Draws a fading line through the places where an entity has been. */
final class TrailOfAComet {
  @Component
  record Comet() {}

  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(64, 64).build()) {
      renderer.setLayers(Layer.sprites(), Layer.trails(64, 4).with(Comet.class).breakAt(5));
      long comet = world.spawn(new Position(-4, 0, 0), new Comet());

      for (int frame = 0; frame < 16; frame++) {
        world.set(comet, new Position(frame / 2f - 4, 0, 0));
        renderer.render();
      }
      IO.println("Its path still glows: " + (renderer.screenshot().rgb(32, 32) != 0));
    }
  }
}

/* Output:
 * Its path still glows: true
 */
