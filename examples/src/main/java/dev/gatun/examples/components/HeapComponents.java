package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.component.Default;
import dev.gatun.memory.Storage;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;

/** A heap component is an ordinary object, for what has no fixed layout. */
final class HeapComponents {
  @Component(storage = Storage.HEAP)
  static final class Inventory {
    final List<String> items = new ArrayList<>();

    @Default
    static Inventory empty() {
      return new Inventory();
    }
  }

  static void main() {
    try (World world = World.create()) {
      long hero = world.spawn(Inventory.class);
      long squire = world.spawn(Inventory.class);

      world.get(hero, Inventory.class).items.add("sword");
      world.query(InventoryMut.class).forEach(inventory -> inventory.get().items.add("bread"));

      IO.println(world.get(hero, Inventory.class).items);
      IO.println(world.get(squire, Inventory.class).items);
    }
  }
}

/* Output:
 * [sword, bread]
 * [bread]
 */
