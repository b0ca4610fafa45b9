package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.Capacity;
import dev.gatun.component.Component;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.ComponentError;
import dev.gatun.error.MemoryError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Storage;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The engine remembers how it made a change, and reuses memory. Neither may show. */
class RepeatedChangeTest {
  @Archetype
  record Sign(Position position, Optional<Label> label, Optional<Frozen> frozen) {}

  @Component(storage = Storage.SPARSE)
  record Cargo(@Capacity(2000) String manifest) {}

  @AutoClose private final World world = World.create();

  @Test
  void aRowThatFillsAHoleBringsItsStampsAndRaisesVersions() {
    List<Long> all = IntStream.range(0, 200).mapToObj(i -> world.spawn(at(i))).toList();
    EntityStore store = world.core().store();
    TableChunk head = store.index().chunk(store.locate(all.getFirst()));
    var _ = store.takeStamps(1);
    world.set(all.getLast(), at(-1));
    long version = head.version(0);
    assertThat(head.changedStamp(0)).isLessThan(store.stamp());

    world.despawn(all.getFirst());

    assertThat(head.entity(0)).isEqualTo(all.getLast());
    assertThat(store.index().chunk(store.locate(all.getLast()))).isSameAs(head);
    assertThat(head.changedStamp(0)).isEqualTo(store.stamp());
    assertThat(head.version(0)).isGreaterThan(version);
  }

  @Test
  void aSpawnThatIsRefusedForItsValueEndsNoViewAndTakesNoMemory() {
    Runnable bad = () -> world.spawn(at(2), new Label("far too long"));
    assertRefused(ComponentError.BAD_VALUE, bad);
    assertThat(world.memory().bytesHeld()).isZero();

    PositionRef view = world.view(world.spawn(at(1), new Label("short")), PositionRef.class);
    assertRefused(ComponentError.BAD_VALUE, bad);
    assertThat(view.x()).isEqualTo(1);
  }

  @Test
  void aViewOfASetThatGrewForARefusedCallWritesNothingInSilence() {
    try (World small = World.builder().memoryBudget(8 << 20).build()) {
      long entity = small.spawn(new Samples.Burning(1));
      BurningMut view = small.view(entity, BurningMut.class);

      assertRefused(
          MemoryError.BUDGET_EXCEEDED,
          () -> small.spawnMany(20_000, List.of(Samples.Burning.class, Cargo.class)));
      assertRefused(WorldError.STALE_VIEW, () -> view.heat(2));
    }
  }

  @Test
  void aSpawnLikeAnEarlierOneIsStillCheckedAndObserved() {
    world.spawn(at(1), new Label("short"));
    List<String> seen = new ArrayList<>();
    world.observe(Label.class).onAdd((_, label) -> seen.add(label.text()));
    long hash = world.stateHash();

    assertRefused(ComponentError.BAD_VALUE, () -> world.spawn(at(2), new Label("far too long")));
    assertRefused(
        WorldError.DUPLICATE_COMPONENT, () -> world.spawn(at(2), new Label("a"), new Label("b")));
    assertThat(world.stateHash()).isEqualTo(hash);

    world.spawn(at(3), new Label("next"));
    assertThat(seen).containsExactly("next");
  }

  @Test
  void recordsOfOneArchetypeMayDifferInTheirOptionalParts() {
    Signs signs = Signs.in(world);
    for (int i = 0; i < 12; i++) {
      Sign sign =
          new Sign(
              at(i),
              i % 2 == 0 ? Optional.of(new Label("n" + i)) : Optional.empty(),
              i % 3 == 0 ? Optional.of(new Frozen()) : Optional.empty());
      assertThat(signs.get(signs.spawn(sign))).isEqualTo(sign);
    }
  }

  @Test
  void whatAnotherTableLeftInAChunkNeverShows() {
    try (World tidy = World.create()) {
      world.spawnMany(30_000, List.of(new Position(-1.1f, -1.1f, -1.1f)));
      tidy.spawnMany(30_000, List.of(at(0)));
      for (World each : List.of(world, tidy)) {
        each.despawnAll(each.query(PositionRef.class));
        for (int i = 0; i < 5_000; i++) {
          each.spawn(new Velocity((byte) 1, 2));
          each.spawn(new Label("ab"));
        }
      }
      assertThat(world.stateHash()).isEqualTo(tidy.stateHash());
    }
  }

  @Test
  void entitiesInAnyOrderAcrossThePagesOfTheIndexAreFound() {
    List<Long> entities = new ArrayList<>();
    Bodies.in(world).spawn(140_000, body(0), (_, body) -> entities.add(body.entity()));
    Collections.shuffle(entities, new Random(1));
    entities.subList(0, 70_000).forEach(world::despawn);
    entities.subList(0, 70_000).clear();
    Bodies.in(world).spawn(140_000, body(0), (_, body) -> entities.add(body.entity()));
    for (int i = 0; i < entities.size(); i++) {
      world.set(entities.get(i), at(i));
    }

    world.addToAll(world.query(PositionRef.class), new Frozen());
    try (Snapshot snapshot = Snapshot.of(world);
        World other = World.create()) {
      snapshot.restore(other);
      for (World each : List.of(world, other)) {
        assertThat(
                IntStream.range(0, 210_000)
                    .filter(i -> each.get(entities.get(i), Position.class).x() != i))
            .isEmpty();
      }
    }
  }
}
