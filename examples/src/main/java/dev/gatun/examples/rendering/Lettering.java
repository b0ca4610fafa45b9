package dev.gatun.examples.rendering;

import dev.gatun.render.Renderer;
import dev.gatun.render.view.Font;
import dev.gatun.render.view.Overlay;
import dev.gatun.world.World;
import java.nio.file.Path;

/** Writes over the picture in any script that a TrueType font covers. */
final class Lettering {
  static void main() {
    Path file = Path.of("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(160, 80).build()) {
      Overlay overlay = renderer.overlay();
      Font font = Font.read(file, 16);
      overlay.text(8, 8, "Γειά σου", 0xFFFFFFFF, font);
      overlay.text(8, 8 + overlay.lineHeight(font), "مرحبا", 0xFFFFD080, font.withSize(32));
      renderer.render();

      IO.println("Has Greek: " + font.covers('Γ'));
      IO.println("Has Chinese: " + font.covers('好'));
    }
  }
}

/* Output:
 * Has Greek: true
 * Has Chinese: false
 */
