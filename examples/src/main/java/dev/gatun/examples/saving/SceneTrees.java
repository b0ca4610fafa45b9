package dev.gatun.examples.saving;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.persist.SceneFile;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A scene holds names, archetypes, children and links. */
final class SceneTrees {
  @Component
  record Berth(float x, float y, float z) {}

  @Component
  record Plating(int points) {}

  @Component
  record Quarry(@EntityId long entity) {}

  @Component
  record Stowed() {}

  @Archetype
  record Cruiser(Plating plating, Optional<Quarry> quarry) {}

  private static final String SCENE =
      """
      {
        "relations": {"DockedAt": {"exclusive": true, "cleanup": "REFUSE"}},
        "entities": [
          {"name": "station", "components": {"Berth": [0, 10, 0]}},
          {
            "name": "ship",
            "archetype": "Cruiser",
            "components": {"Plating": {"points": 70}, "Quarry": {"entity": "station"}},
            "links": {"DockedAt": ["station"]},
            "children": [{"name": "turret", "components": {"Stowed": {}}}]
          }
        ]
      }
      """;

  static void main() throws IOException {
    Path file = Files.writeString(Files.createTempFile("dock", ".json"), SCENE);
    try (World world = World.create()) {
      SceneFile.load(world, file);
      IO.println(world.describe(world.names().get("ship")));
    } finally {
      Files.delete(file);
    }
  }
}

/* Output:
 * Entity 1v1 "ship" (Cruiser)
 *   Plating[points=70]
 *   Quarry[entity=0v1]
 *   children: 2v1 "turret"
 *   DockedAt -> 0v1 "station"
 */
