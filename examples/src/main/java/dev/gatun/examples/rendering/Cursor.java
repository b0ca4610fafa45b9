package dev.gatun.examples.rendering;

import dev.gatun.render.Renderer;
import dev.gatun.render.input.Input;
import dev.gatun.render.view.View;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import org.joml.Vector2d;

/** A 2D camera follows the player, and turns the cursor into a place in the world. */
final class Cursor {
  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(512, 384).build()) {
      View view = renderer.view();
      Input input = world.resource(Input.class);
      Position player = new Position(20, 5, 0);

      view.planar(player.x(), player.y(), 12).wholePixels(16);
      Vector2d aim = view.placeAt(input.cursorX(), input.cursorY());
      // Without a window, the cursor rests in the top left corner.
      IO.println("Aiming at " + Math.round(aim.x) + ", " + Math.round(aim.y));
    }
  }
}

/* Output:
 * Aiming at 12, 11
 */
