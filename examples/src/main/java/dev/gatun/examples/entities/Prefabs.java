package dev.gatun.examples.entities;

import dev.gatun.component.Component;
import dev.gatun.world.World;

/** Makes many entities, children included, from one template. */
final class Prefabs {
  @Component
  record Armour(int plates) {}

  @Component
  record Gun(int rounds) {}

  static void main() {
    try (World world = World.create()) {
      long prefab = world.spawn(new Armour(10));
      world.names().set(world.hierarchy().spawnChild(prefab, new Gun(40)), "gun");
      world.makePrefab(prefab);

      long light = world.instantiate(prefab);
      long heavy = world.instantiate(prefab, new Armour(99));
      world.set(world.names().get(heavy, "gun"), new Gun(5));

      for (long tank : new long[] {light, heavy}) {
        long gun = world.names().get(tank, "gun");
        IO.println(world.get(tank, Armour.class) + " " + world.get(gun, Gun.class));
      }
      IO.println("Guns that queries see: " + world.query(GunRef.class).count());
    }
  }
}

/* Output:
 * Armour[plates=10] Gun[rounds=40]
 * Armour[plates=99] Gun[rounds=5]
 * Guns that queries see: 2
 */
