package dev.gatun.examples.rendering;

import dev.gatun.render.Renderer;
import dev.gatun.render.asset.Picture;
import dev.gatun.render.component.AmbientLight;
import dev.gatun.render.component.Color;
import dev.gatun.render.component.DirectionalLight;
import dev.gatun.render.component.Mesh;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Scale;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Draws lit shapes off screen, and asks which entity is under a pixel. */
final class FirstPicture {
  static void main() throws IOException {
    Path file = Files.createTempFile("shapes", ".png");
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(320, 180).shadows(512).build()) {
      long ball = world.spawn(new Position(0, 0.5f, 0), Mesh.SPHERE, Color.srgb(0xE04030));
      world.spawn(new Position(0, 0, 0), Mesh.PLANE, Scale.of(8));
      world.spawn(
          new DirectionalLight(-1, -2, -1, 1, 1, 1, 10), new AmbientLight(0.2f, 0.2f, 0.3f));
      renderer.view().moveTo(0, 2, 4).lookAt(0, 0.5, 0);

      renderer.render();
      renderer.screenshot().write(file);
      IO.println("The ball is in the middle: " + (renderer.pick(160, 90).orElseThrow() == ball));
    }
    IO.println("The picture is " + Picture.read(file).width() + " pixels wide");
    Files.delete(file);
  }
}

/* Output:
 * The ball is in the middle: true
 * The picture is 320 pixels wide
 */
