package dev.gatun.examples.systems;

import dev.gatun.component.Component;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Max;
import dev.gatun.system.Sum;
import dev.gatun.world.World;
import java.util.List;

/** Random numbers and sums have the same bits on any number of threads. */
final class Reductions {
  @Component
  record Molecule(float speed) {}

  record Energy(double total) {}

  record Fastest(long entity, float speed) {}

  static final class Gas {
    private Gas() {}

    @Each
    static void heat(MoleculeMut molecule, EntityRandom random) {
      molecule.speed(molecule.speed() + random.nextGaussianFloat());
    }

    @Each
    static void measure(MoleculeRef molecule, Sum<Energy> energy, Max<Fastest> fastest) {
      energy.add(0.5 * molecule.speed() * molecule.speed());
      fastest.offer(molecule.speed());
    }
  }

  static void main() {
    for (int threads : new int[] {1, 8}) {
      try (World world = World.builder().seed(42).build();
          Schedule schedule =
              Schedule.builder(world).threads(threads).add(GasSystems.ALL).build()) {
        world.spawnMany(100_000, List.of(Molecule.class));
        schedule.tick(1);
        IO.println(world.resource(Energy.class) + ", " + world.resource(Fastest.class).speed());
      }
    }
  }
}

/* Output:
 * Energy[total=50321.858263328715], 4.308225
 * Energy[total=50321.858263328715], 4.308225
 */
