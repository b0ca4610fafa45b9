package dev.gatun.examples.rendering;

import dev.gatun.component.Component;
import dev.gatun.render.ColorMap;
import dev.gatun.render.LatticeLayer;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Picture;
import dev.gatun.space.Space;
import dev.gatun.world.World;

/** Draws a field of a lattice through a colour map, straight from the world's memory. */
final class HeatMap {
  @Component(lattice = true)
  record Heat(float degrees) {}

  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(50, 30).build()) {
      world.createLattice(Heat.class, Space.walled(5, 3)).fill(cell -> new Heat(25f * (cell % 5)));
      renderer.setLattices(
          LatticeLayer.of(Heat.class, "degrees").colors(ColorMap.INFERNO).range(0, 100));
      renderer.view().orthographic(3, 0, 20).moveTo(2.5, 1.5, 10);

      renderer.render();
      Picture picture = renderer.screenshot();
      IO.println("Cold: %06X, hot: %06X".formatted(picture.rgb(5, 15), picture.rgb(45, 15)));
    }
  }
}

/* Output:
 * Cold: 000004, hot: FCFFA4
 */
