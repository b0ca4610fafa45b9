package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.error.WorldError;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.world.World;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Calls for many entities are refused whole, and leave the world as usable as it was. */
class RefusalTest {
  private static final int BUDGET = 4 << 20;

  @AutoClose private final World world = World.builder().memoryBudget(BUDGET).build();

  @Test
  void addingToAllPastTheBudgetChangesNoEntityAndUsesUpNoChange() {
    world.spawnMany(20_000, List.of(at(1)));
    Query<Row> fresh = world.query(QuerySpec.builder().added(Position.class).build());
    long before = world.stateHash();

    for (Storage storage : List.of(Storage.SPARSE, Storage.SPLIT)) {
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> world.addToAll(fresh, wide(storage)));
      assertThat(world.stateHash()).isEqualTo(before);
    }
    assertThat(world.addToAll(fresh, new Burning(1))).isEqualTo(20_000);
    assertThat(visit(fresh)).isEmpty();
  }

  @Test
  void removingFromAllPastTheBudgetChangesNoEntity() {
    ComponentType<?> wide = wide(Storage.SPLIT);
    world.spawnMany(8_000, List.of(wide, Frozen.class));
    world.spawnMany(8_000, List.of(at(1), Frozen.class, new Burning(1)));
    Query<Row> fresh = world.query(QuerySpec.builder().added(Frozen.class).build());
    long before = world.stateHash();

    assertRefused(MemoryError.BUDGET_EXCEEDED, () -> world.removeFromAll(fresh, Frozen.class));
    assertThat(world.stateHash()).isEqualTo(before);
  }

  @Test
  void aRefusedBulkSpawnKeepsNoMemory() {
    world.spawnMany(50_000, List.of(at(1)));
    long held = world.memory().bytesHeld();

    assertRefused(MemoryError.BUDGET_EXCEEDED, () -> world.spawnMany(140_000, List.of(at(1))));
    assertThat(world.memory().bytesHeld()).isLessThanOrEqualTo(held);
    for (int i = 0; i < 10_000; i++) {
      world.commands().spawn(at(2));
    }
    world.flush();
    assertThat(world.entityCount()).isEqualTo(60_000);
  }

  @Test
  void aMissingDefaultUsesUpNoIdsAndNoChanges() {
    long entity = world.spawn(at(1));
    Query<Row> fresh = world.query(QuerySpec.builder().added(Position.class).build());
    long before = world.stateHash();

    assertRefused(ComponentError.NO_DEFAULT, () -> world.spawnMany(3, List.of(at(2), Notes.class)));
    assertRefused(ComponentError.NO_DEFAULT, () -> world.addToAll(fresh, Notes.class));
    assertThat(world.stateHash()).isEqualTo(before);
    assertThat(visit(fresh)).containsExactly(entity);
  }

  @Test
  void observersThatMultiplyTheirCallsAreStopped() {
    long entity = world.spawn(new Health(0));
    for (int i = 0; i < 2; i++) {
      world.observe(Health.class).onSet((changed, health) -> world.set(changed, health));
    }

    assertRefused(WorldError.OBSERVER_LOOP, () -> world.set(entity, new Health(1)))
        .hasMessageContaining("were waiting");
    assertThat(world.despawn(entity)).isTrue();
  }

  /** Returns a component of 256 bytes. */
  private static ComponentType<?> wide(Storage storage) {
    Layout.Builder layout = Layout.builder();
    for (int i = 0; i < 32; i++) {
      layout.add("f" + i, FieldType.LONG);
    }
    return ComponentType.builder("Wide" + storage, layout.build()).storage(storage).build();
  }
}
