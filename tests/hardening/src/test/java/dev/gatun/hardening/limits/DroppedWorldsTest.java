package dev.gatun.hardening.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.world.World;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** A dropped world takes next to no heap, so nothing else here would run the collector. */
class DroppedWorldsTest {
  @Test
  void worldsThatAreNeverClosedDoNotPileUp() {
    Layout kibibyte = Layout.builder().array("data", FieldType.LONG, 128).build();
    ComponentType<?> wide = ComponentType.builder("Wide", kibibyte).build();
    long heap = Runtime.getRuntime().maxMemory();
    int rows = (int) (heap / 8 / kibibyte.byteSize());
    AtomicLong held = new AtomicLong();

    for (int i = 0; i < 24; i++) {
      World world = World.create();
      world.spawnMany(rows, List.of(wide));
      world.memory().slabs().forEach(slab -> held.addAndGet(slab.memory().byteSize()));
      var _ = world.memory().onSlabRelease(slab -> held.addAndGet(-slab.memory().byteSize()));

      assertThat(held.get()).isLessThan(heap * 3 / 2);
    }
  }
}
