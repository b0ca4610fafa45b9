package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.error.GatunException;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.persist.SaveFile;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pinned stable id outlasts a rename, and no two types may share one. */
final class PinnedIds {
  @Component(stableId = 7002)
  record Purse(int coins) {}

  static void main() throws IOException {
    Layout fields = Layout.builder().add("coins", FieldType.INT).build();
    ComponentType<Struct> earlier = ComponentType.builder("Wallet", fields).stableId(7002).build();
    Path file = Files.createTempFile("wallet", ".gatun");
    try (World before = World.create();
        World after = World.create()) {
      long hero = before.spawn(earlier.newStruct().set("coins", 12));
      SaveFile.save(before, file);
      SaveFile.load(after, file);
      IO.println(after.get(hero, Purse.class));

      try {
        after.register(earlier);
      } catch (GatunException e) {
        IO.println(e.code());
      }
    } finally {
      Files.delete(file);
    }
  }
}

/* Output:
 * Purse[coins=12]
 * TYPE_COLLISION
 */
