package dev.gatun.examples.systems;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.gatun.component.Component;
import dev.gatun.query.Chunk;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.EachChunk;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;

/** A system takes whole columns, for a loop of your own. */
final class ChunkSystems {
  @Component
  record Glow(float strength) {}

  @EachChunk
  static void fade(Chunk chunk, GlowColumns.Mut glow) {
    MemorySegment strengths = glow.strength();
    for (int row = 0; row < chunk.size(); row++) {
      strengths.setAtIndex(JAVA_FLOAT, row, strengths.getAtIndex(JAVA_FLOAT, row) / 2);
    }
  }

  static void main() {
    try (World world = World.create();
        Schedule schedule = Schedule.builder(world).add(ChunkSystemsSystems.FADE).build()) {
      long ember = world.spawn(new Glow(8));
      schedule.tick(1);
      IO.println(world.get(ember, Glow.class));
    }
  }
}

/* Output:
 * Glow[strength=4.0]
 */
