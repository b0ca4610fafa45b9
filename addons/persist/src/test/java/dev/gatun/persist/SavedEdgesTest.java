package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.EntityId;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.At;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No save holds the groups of edges, and those that a schedule kept must not outlive a load. */
class SavedEdgesTest {
  @Component
  record Knot(int value) {}

  @Component
  record Strand(@EntityId long a, @EntityId long b) {}

  /** Any other order of the edges gives other values. */
  @Each
  static void mix(StrandRef strand, @At("a") KnotMut a, @At("b") KnotMut b) {
    a.value(31 * a.value() + b.value());
    b.value(17 * b.value() + (a.value() >>> 3));
  }

  @Test
  void aLoadedNetGoesOnAsTheSavedOneDid(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("net.gatun");
    try (World saved = net(1);
        World other = net(2);
        Schedule first = Schedule.builder(saved).threads(1).add(SavedEdgesTestSystems.MIX).build();
        Schedule second =
            Schedule.builder(other).threads(2).add(SavedEdgesTestSystems.MIX).build()) {
      run(first);
      run(second);
      SaveFile.save(first, file);
      var _ = SaveFile.load(second, file);
      long atSave = saved.stateHash();
      run(first);
      run(second);

      assertThat(other.stateHash()).isEqualTo(saved.stateHash()).isNotEqualTo(atSave);
    }
  }

  /** All seeds give the same ids and chunks, so only the ends tell two nets apart. */
  private static World net(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    World world = World.create();
    long[] knots = IntStream.range(0, 1000).mapToLong(i -> world.spawn(new Knot(i))).toArray();
    for (int i = 0; i < 3000; i++) {
      world.spawn(
          new Strand(knots[random.nextInt(knots.length)], knots[random.nextInt(knots.length)]));
    }
    world.despawn(knots[7]);
    return world;
  }

  private static void run(Schedule schedule) {
    for (int tick = 0; tick < 5; tick++) {
      schedule.tick(1);
    }
  }
}
