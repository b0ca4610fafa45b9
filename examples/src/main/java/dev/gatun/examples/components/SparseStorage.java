package dev.gatun.examples.components;

import dev.gatun.component.Component;
import dev.gatun.memory.Storage;
import dev.gatun.world.World;

/** A sparse component comes and goes without moving its entity. */
final class SparseStorage {
  @Component
  record Runner(int number) {}

  @Component(storage = Storage.SPARSE)
  record Stunned(int ticks) {}

  static void main() {
    try (World world = World.create()) {
      long first = world.spawn(new Runner(1));
      world.spawn(new Runner(2));

      world.add(first, new Stunned(3));

      world
          .query(RunnerRef.class)
          .forEachChunk(chunk -> IO.println(chunk.size() + " in one chunk"));
      IO.println(world.query(StunnedRef.class).single().get());
    }
  }
}

/* Output:
 * 2 in one chunk
 * Stunned[ticks=3]
 */
