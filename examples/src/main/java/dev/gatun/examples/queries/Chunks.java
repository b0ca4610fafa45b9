package dev.gatun.examples.queries;

import dev.gatun.component.Component;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works on whole columns, as memory segments. */
final class Chunks {
  @Component
  record Heat(float degrees) {}

  static void main() {
    try (World world = World.create()) {
      world.spawnMany(10_000, List.of(new Heat(20)));

      world
          .query(HeatMut.class)
          .forEachChunk(chunk -> {
            MemorySegment degrees = chunk.columns(HeatColumns.Mut.class).degrees();
            for (int row = 0; row < chunk.size(); row++) {
              degrees.setAtIndex(ValueLayout.JAVA_FLOAT, row, 100);
            }
          });

      Set<Heat> values = new HashSet<>();
      world.query(HeatRef.class).forEach(heat -> values.add(heat.get()));
      IO.println(values);
    }
  }
}

/* Output:
 * [Heat[degrees=100.0]]
 */
