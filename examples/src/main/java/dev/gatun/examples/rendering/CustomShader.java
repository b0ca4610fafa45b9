package dev.gatun.examples.rendering;

import dev.gatun.component.Component;
import dev.gatun.render.Layer;
import dev.gatun.render.Renderer;
import dev.gatun.render.ToneMap;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.Material;
import dev.gatun.render.component.Slot;
import dev.gatun.world.World;

/** Draws components of your own, coloured by a shader, with no packing code. */
final class CustomShader {
  @Component
  record Probe(double x, double y, float vx, float vy) {}

  private static final String BY_SPEED =
      """
      void shade(inout Entity entity) {
        float speed = length(vec2(Probe_vx(), Probe_vy()));
        entity.color.rgb = mix(vec3(0, 0, 1), vec3(1, 0, 0), min(speed / 5.0, 1.0));
      }
      """;

  static void main() {
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(40, 20).toneMap(ToneMap.NONE).build()) {
      renderer.setLayers(
          Layer.billboards(Material.OWN)
              .bind(Slot.POSITION, Probe.class, "x", "y")
              .shader("speed.glsl", BY_SPEED)
              .reads(Probe.class));
      renderer.view().orthographic(2, 0, 20);
      world.spawn(new Probe(-1, 0, 0, 0));
      world.spawn(new Probe(1, 0, 3, 4));

      renderer.render();
      Picture picture = renderer.screenshot();
      IO.println("Slow: %06X, fast: %06X".formatted(picture.rgb(10, 10), picture.rgb(30, 10)));
    }
  }
}

/* Output:
 * Slow: 0000FF, fast: FF0000
 */
