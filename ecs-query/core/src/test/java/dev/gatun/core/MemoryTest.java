package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.MemoryError;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Lease;
import dev.gatun.memory.Slab;
import dev.gatun.memory.SlabSource;
import dev.gatun.query.Query;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryTest {
  @Test
  void aSmallWorldHasOneArenaWhichItsCloseEnds() {
    Set<MemorySegment.Scope> scopes = new HashSet<>();
    try (World small = World.create()) {
      for (int i = 0; i < 5_000; i++) {
        small.commands().spawn(Samples.at(i), new Samples.Burning(i));
      }
      small.flush();
      EntityStore store = small.core().store();
      small.memory().slabs().forEach(slab -> scopes.add(slab.memory().scope()));
      store.types().sparse().forEach(type -> scopes.add(type.sparse().memory().scope()));

      assertThat(small.memory().slabs()).hasSizeGreaterThan(1);
      assertThat(scopes).hasSize(1);
    }
    assertThat(scopes).noneMatch(MemorySegment.Scope::isAlive);
  }

  @Test
  void smallWorldsCostKilobytes() {
    try (World world = World.create()) {
      assertThat(world.memory().bytesHeld()).isZero();
      world.spawn(at(1));
      assertThat(world.memory().bytesHeld()).isLessThan(70_000);
    }
  }

  @Test
  void fiveThousandTypesAndTenThousandTablesFit() {
    Layout layout = Layout.builder().add("value", FieldType.INT).build();
    List<ComponentType<Struct>> types =
        IntStream.range(0, 5000)
            .mapToObj(i -> ComponentType.builder("T" + i, layout).build())
            .toList();
    long heapBefore = usedHeap();
    try (World world = World.create()) {
      List<Long> entities = new ArrayList<>();
      for (int i = 0; i < 10_000; i++) {
        entities.add(
            world.spawn(
                types.get(i / 2).newStruct().set("value", i),
                at(i),
                i % 2 == 0 ? Health.class : Velocity.class));
      }
      Set<Long> chunks = new HashSet<>();
      world.query(PositionRef.class).forEachChunk(chunk -> chunks.add(chunk.id()));

      assertThat(chunks).hasSize(10_000);
      assertThat(IntStream.range(0, 10_000))
          .allMatch(i -> world.get(entities.get(i), types.get(i / 2)).getLong("value") == i);
      assertThat(world.memory().bytesHeld() + usedHeap() - heapBefore).isLessThan(100_000_000);
    }
  }

  @Test
  void reachingTheBudgetLeavesTheWorldAsItWas() {
    try (World world = World.builder().memoryBudget(1 << 20).build()) {
      assertRefused(
          MemoryError.BUDGET_EXCEEDED, () -> world.spawnMany(Integer.MAX_VALUE, List.of(at(1))));
      world.spawnMany(20_000, List.of(at(1)));
      long hash = world.stateHash();
      Query<PositionRef> all = world.query(PositionRef.class);

      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> world.spawnMany(20_000, List.of(at(2))));
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> world.addToAll(all, Velocity.class));
      assertThat(world.stateHash()).isEqualTo(hash);

      assertRefused(
          MemoryError.BUDGET_EXCEEDED, () -> Stream.generate(() -> at(3)).forEach(world::spawn));
      assertThat(all.count()).isEqualTo(world.entityCount());
      assertThat(world.memory().bytesHeld()).isLessThanOrEqualTo(1 << 20);
      world.despawnAll(all);
      world.spawnMany(5_000, List.of(Velocity.class));
      assertThat(world.entityCount()).isEqualTo(5_000);
    }
  }

  @Test
  void slabsComeFromTheCallerAndGoBackOnTrim() {
    List<MemorySegment> given = new ArrayList<>();
    SlabSource dirty =
        (bytes, alignment, arena) -> {
          given.add(arena.allocate(bytes, alignment).fill((byte) -1));
          return given.getLast();
        };
    try (World world = World.builder().slabSource(dirty).build();
        World usual = World.create()) {
      for (World each : List.of(world, usual)) {
        each.spawnMany(50_000, List.of(new Velocity((byte) 1, 2)));
      }
      assertThat(world.stateHash()).as("padding is zero").isEqualTo(usual.stateHash());
      assertThat(world.memory().slabs()).hasSameSizeAs(given);

      List<Slab> released = new ArrayList<>();
      world.memory().onSlabRelease(released::add);
      world.despawnAll(world.query(VelocityRef.class));
      world.memory().trim();
      assertThat(released).hasSameSizeAs(given);
      assertThat(given).noneMatch(segment -> segment.scope().isAlive());
    }
  }

  @Test
  void onlyConflictingChangesWaitForALease() {
    World world = World.create();
    long entity = world.spawn(at(1), Health.class);
    Query<PositionRef> reader = world.query(PositionRef.class);
    List<Runnable> conflicts =
        List.of(
            () -> world.set(entity, at(2)),
            () -> world.add(entity, at(3)),
            () -> world.view(entity, PositionMut.class),
            () -> world.lookup(PositionLookup.Mut.class).moveTo(entity),
            () -> world.query(PositionMut.class).forEach(position -> {}),
            () -> world.query(PositionMut.class).get(entity),
            () -> world.spawn(at(4)),
            () -> world.add(entity, new Frozen()),
            () -> world.removeFromAll(reader, Frozen.class),
            () -> world.addToAll(reader, at(5)),
            () -> world.despawn(entity),
            world::close);
    for (Runnable conflict : conflicts) {
      List<MemorySegment> columns = new ArrayList<>();
      reader.forEachChunk(chunk -> columns.add(chunk.columns(PositionColumns.class).x()));
      List<byte[]> before =
          columns.stream().map(column -> column.toArray(ValueLayout.JAVA_BYTE)).toList();
      List<byte[]> whenAwaited = new ArrayList<>();
      Lease lease =
          reader.lease(() ->
              columns.forEach(column -> whenAwaited.add(column.toArray(ValueLayout.JAVA_BYTE))));
      world.query(HealthMut.class).forEach(health -> health.points(1));
      world.spawn(new Frozen());
      assertThat(lease.isHeld()).isTrue();

      conflict.run();
      assertThat(lease.isHeld()).isFalse();
      assertThat(whenAwaited).containsExactlyElementsOf(before);
    }
  }

  @Test
  void aVersionRisesOnlyWithItsComponentOrTheRows() {
    try (World world = World.create()) {
      long entity = world.spawn(at(1), Health.class);
      Query<PositionRef> query = world.query(PositionRef.class);
      List<Long> versions = new ArrayList<>();
      List<Runnable> steps =
          List.of(
              () -> {},
              () -> world.set(entity, new Health(1)),
              () -> world.set(entity, at(2)),
              () -> world.spawn(at(3), Health.class));
      for (Runnable step : steps) {
        step.run();
        query.forEachChunk(chunk -> versions.add(chunk.version(ComponentType.of(Position.class))));
      }
      assertThat(versions.get(1)).isEqualTo(versions.get(0));
      assertThat(versions.subList(1, 4)).isSorted().doesNotHaveDuplicates();
    }
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
