package dev.gatun.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.memory.Entities;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ValuesBySlotTest {
  private static final int ROWS = 1000;

  @Component
  record Stock(byte kind, long amount) {}

  @Component
  record Bystander() {}

  private final World world = World.create();
  private final long[] entities =
      IntStream.range(0, ROWS).mapToLong(i -> world.spawn(new Stock((byte) -1, i))).toArray();
  private final EntityStore store = world.core().store();
  private final ValuesBySlot copy =
      new ValuesBySlot(store, store.types().of(ComponentType.of(Stock.class)));
  private final ValuesBySlot.Reader reader = copy.new Reader();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void itIsUsedOnlyAfterARunThatLookedMuchUp() {
    assertThat(run(ROWS / 10)).isFalse();
    assertThat(run(ROWS / 10)).isFalse();
    assertThat(run(ROWS)).isFalse();
    assertThat(run(ROWS)).isTrue();
    assertThat(run(0)).isTrue();
    assertThat(run(ROWS)).isFalse();
  }

  @Test
  void valuesThatLastAreWorthCopyingForFewerLookups() {
    for (int i = 0; i < 4; i++) {
      world.set(entities[0], new Stock((byte) 0, i));
      assertThat(run(ROWS / 4)).isFalse();
    }
    assertThat(run(ROWS / 4)).isTrue();
  }

  @Test
  void aComponentThatFewEntitiesHaveIsNotCopied() {
    IntStream.range(0, 4 * ROWS).forEach(_ -> world.spawn(new Bystander()));
    assertThat(run(ROWS)).isFalse();
    assertThat(run(ROWS)).isFalse();
  }

  @Test
  void onlyLivingEntitiesWithTheComponentAreFound() {
    run(ROWS);
    assertThat(run(ROWS)).isTrue();
    world.despawn(entities[1]);
    long heir = world.spawn(new Stock((byte) -3, 5L << 32 | 6));
    world.remove(entities[2], Stock.class);
    copy.prepare();
    long[] asked = {
      heir,
      entities[1],
      entities[2],
      Entities.NONE,
      -1,
      Long.MIN_VALUE | heir,
      Entities.provisional(1, 2),
      Entities.of(ROWS, 1),
      Entities.of(Integer.MAX_VALUE, 1)
    };
    long[] found = new long[asked.length];

    assertThat(reader.find(asked, asked.length, found)).isTrue();
    assertThat(IntStream.range(0, asked.length).filter(i -> found[i] >= 0)).containsExactly(0);
    assertThat(Arrays.copyOfRange(reader.words(), (int) found[0], (int) found[0] + 4))
        .containsExactly(Entities.generation(heir), -3, 6, 5);
  }

  /** Returns whether a run with so many lookups has the copy. */
  private boolean run(int lookups) {
    copy.prepare();
    return reader.find(entities, lookups, new long[lookups]);
  }
}
