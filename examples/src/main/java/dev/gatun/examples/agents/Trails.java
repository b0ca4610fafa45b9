package dev.gatun.examples.agents;

import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.space.Space;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.List;

/** Entities sample a lattice and deposit into it, and their system is still split. */
final class Trails {
  @Component(lattice = true)
  record Scent(float strength) {}

  @Component
  record Ant(float x, float y, float smelled) {}

  @Each
  static void mark(AntMut ant, ScentLattice scent, ScentLattice.Deposits deposits) {
    ant.smelled(scent.sampleStrength(ant.x(), ant.y()));
    deposits.addStrength(scent.space().cellAt(ant.x(), ant.y()), 1);
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(TrailsSystems.MARK).build()) {
      world.createLattice(Scent.class, Space.periodic(8, 8));
      world.spawnMany(100, List.of(new Ant(2.5f, 2.5f, 0)));
      long between = world.spawn(new Ant(3, 2.5f, 0));
      for (int tick = 0; tick < 2; tick++) {
        schedule.tick(1);
        IO.println(world.get(between, Ant.class).smelled());
      }
      ScentLattice scent = world.latticeView(ScentLattice.class);
      IO.println(scent.strength(scent.space().cell(2, 2)));
    }
  }
}

/* Output:
 * 0.0
 * 50.5
 * 200.0
 */
