package dev.gatun.examples.rendering;

import dev.gatun.render.Renderer;
import dev.gatun.render.gltf.Gltf;
import dev.gatun.spatial.Position;
import dev.gatun.spatial.Transforms;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A glTF model becomes a prefab, of which there can be any number of instances. */
final class Models {
  private static final String TRIANGLE =
      """
      {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
       "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
       "bufferViews": [{"buffer": 0, "byteLength": 36}],
       "buffers": [{"byteLength": 36,
         "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
      """;

  static void main() throws IOException {
    Path file = Files.writeString(Files.createTempFile("triangle", ".gltf"), TRIANGLE);
    try (World world = World.create();
        Renderer renderer = Renderer.builder(world).size(64, 64).build()) {
      long prefab = renderer.assets().prefab(Gltf.read(file));
      world.instantiate(prefab, new Position(-2, 0, 0));
      world.instantiate(prefab, new Position(2, 0, 0));
      Transforms.update(world); // Or have Transforms.systems() in the schedule.

      renderer.render();
      IO.println(renderer.visibleMeshes() + " meshes are in view");
    } finally {
      Files.delete(file);
    }
  }
}

/* Output:
 * 2 meshes are in view
 */
