package dev.gatun.examples.rendering;

import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.asset.Sheet;
import dev.gatun.render.component.Image;
import dev.gatun.render.component.Pivot;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;

/** Draws the frames of a sheet, so that whoever stands lower in the picture is in front. */
final class Sprites {
  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(128, 128).build()) {
      Sheet sheet = Sheet.grid(twoFrames(), 16, 16).nearest().withPixelsPerUnit(16);
      Image figures = renderer.assets().image(sheet);
      renderer.setLayers(Layer.images().sortByY());
      renderer.view().planar(0, 0.5, 4).wholePixels(16);

      world.spawn(new Position(0, 0, 0), figures.withFrame(0), Pivot.bottom());
      long hero = world.spawn(new Position(0, 0.25f, 0), figures.withFrame(1), Pivot.bottom());
      renderer.render();
      IO.println("Behind the bush: %06X".formatted(renderer.screenshot().rgb(64, 64)));

      world.set(hero, new Position(0, -0.25f, 0));
      renderer.render();
      IO.println("Before the bush: %06X".formatted(renderer.screenshot().rgb(64, 64)));
    }
  }

  /** A green bush beside a red hero. A game would call {@code Picture.read(file)}. */
  private static Picture twoFrames() {
    return Picture.of(32, 16, (x, _) -> x < 16 ? 0xFF30A040 : 0xFFE04030);
  }
}

/* Output:
 * Behind the bush: 30A040
 * Before the bush: E04030
 */
