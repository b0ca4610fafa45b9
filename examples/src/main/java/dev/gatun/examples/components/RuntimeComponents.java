package dev.gatun.examples.components;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.world.World;

/** Defines a component from a list of fields, and handles it by field name. */
final class RuntimeComponents {

  static void main() {
    try (World world = World.create()) {
      Layout layout = Layout.builder().add("points", FieldType.INT).string("school", 8).build();
      ComponentType<Struct> mana = ComponentType.builder("game.Mana", layout).build();
      long wizard = world.spawn(mana.newStruct().set("points", 40).set("school", "fire"));

      Struct value = world.get(wizard, mana);
      world.set(wizard, value.set("points", value.getLong("points") - 15));

      IO.println(world.get(wizard, world.componentType("Mana")));
    }
  }
}

/* Output:
 * Mana[points=25, school="fire"]
 */
