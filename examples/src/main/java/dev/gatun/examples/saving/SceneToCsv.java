package dev.gatun.examples.saving;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.persist.Csv;
import dev.gatun.persist.SceneFile;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.world.World;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads a scene that was written by hand, and exports a query as CSV. */
final class SceneToCsv {
  private SceneToCsv() {}

  @Component
  record Hull(float mass, int crew) {}

  @Component
  record Escort(@EntityId long leader) {}

  private static final String SCENE =
      """
      {
        "entities": [
          {"name": "carrier", "components": {"Hull": {"mass": 900, "crew": 40}}},
          // The crew is left out, so it takes its default.
          {"name": "drone", "components": {"Hull": {"mass": 1.5}, "Escort": {"leader": "carrier"}}},
        ]
      }
      """;

  static void main() throws IOException {
    Path file = Files.writeString(Files.createTempFile("fleet", ".json"), SCENE);
    try (World world = World.create()) {
      SceneFile.load(world, file);

      Query<Row> ships =
          world.query(QuerySpec.builder().read(Hull.class).optionalRead(Escort.class).build());
      StringWriter csv = new StringWriter();
      Csv.write(world, ships, csv, Csv.Text.GUARDED);
      csv.toString().lines().forEach(IO::println);
    } finally {
      Files.delete(file);
    }
  }
}

/* Output:
 * entity,name,"Hull.mass","Hull.crew","Escort.leader"
 * 2147483648,"carrier",900.0,40,
 * 2147483649,"drone",1.5,0,2147483648
 */
