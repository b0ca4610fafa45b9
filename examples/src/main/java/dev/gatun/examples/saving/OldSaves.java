package dev.gatun.examples.saving;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Default;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.persist.LoadReport;
import dev.gatun.persist.SaveFile;
import dev.gatun.state.FormerName;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads a save that was written before a component was renamed and changed. */
final class OldSaves {
  private OldSaves() {}

  @Component
  @FormerName("game.Life")
  record Health(@FormerName("hp") int points, float shield, int lives) {
    @Default
    static Health full() {
      return new Health(100, 0, 3);
    }
  }

  static void main() throws IOException {
    Path file = Files.createTempFile("slot", ".gatun");
    try (World first = World.create()) {
      Layout fields =
          Layout.builder().add("hp", FieldType.SHORT).add("percent", FieldType.INT).build();
      // The first release's component, which no longer has a class.
      Struct life = ComponentType.builder("game.Life", fields).build().newStruct();
      first.names().set(first.spawn(life.set("hp", 70).set("percent", 25)), "hero");
      SaveFile.save(first, file);
    }

    try (World world = World.create()) {
      LoadReport report =
          SaveFile.loader()
              .migrate(
                  Health.class, (saved, now) -> now.set("shield", saved.getLong("percent") / 100f))
              .load(world, file);
      IO.println(world.get(world.names().get("hero"), Health.class));
      IO.println(report.losses().size() + " losses");
    } finally {
      Files.delete(file);
    }
  }
}

/* Output:
 * Health[points=70, shield=0.25, lives=3]
 * 0 losses
 */
