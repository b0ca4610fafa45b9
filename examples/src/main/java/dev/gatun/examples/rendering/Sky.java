package dev.gatun.examples.rendering;

import dev.gatun.render.Environment;
import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Surface;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Mesh;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;

/** Lights a world from its surroundings, with no light entity, and lets bright things glow. */
final class Sky {
  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(64, 64).build()) {
      Material chrome =
          renderer.assets().material(Surface.builder().metallic(1).roughness(0.1f).build());
      world.spawn(new Position(0, 0, 0), Mesh.SPHERE, Scale.of(6), chrome);

      renderer.setEnvironment(Environment.sky().asBackground());
      renderer.setBloom(0.05f);
      renderer.render();

      Color top = Color.srgb(renderer.screenshot().rgb(32, 24));
      IO.println("The ball mirrors a blue sky: " + (top.blue() > top.red()));
    }
  }
}

/* Output:
 * The ball mirrors a blue sky: true
 */
