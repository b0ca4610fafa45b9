package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.component.ArchetypeType;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Transient;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Gravity;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Unit;
import dev.gatun.error.MemoryError;
import dev.gatun.error.StateError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.memory.Entities;
import dev.gatun.memory.Lease;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.space.Space;
import dev.gatun.state.Codec;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SnapshotTest {
  @AutoClose private final World world = World.builder().seed(7).build();
  @AutoClose private final World other = World.create();

  @Transient
  static final class Cache {}

  private static final class TextCodec implements Codec<StringBuilder> {
    boolean broken;

    @Override
    public void write(StringBuilder value, DataOutput out) throws IOException {
      out.writeUTF(value.toString());
    }

    @Override
    public StringBuilder read(DataInput in) throws IOException {
      if (broken) {
        throw new IOException("broken");
      }
      return new StringBuilder(in.readUTF());
    }
  }

  @Test
  void anotherWorldGetsTheSeedAndOutlivesTheFirst() {
    long unit = world.spawn(Unit.class);
    other.spawn(new Burning(3), at(1));
    other.setResource(new Gravity(1));
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.close();
      snapshot.restore(other);
    }
    assertThat(other.seed()).isEqualTo(7);
    assertThat(other.archetypeOf(unit)).contains(ArchetypeType.of(Unit.class));
    assertThat(other.has(unit, Burning.class)).isFalse();
    assertThat(other.resource(Gravity.class)).isEqualTo(Gravity.earth());
  }

  @Test
  void aRestoreRaisesOnlyTheVersionsOfWhatChanged() {
    world.spawnMany(1_000, List.of(at(1), new Health(5)));
    Query<Row> query = world.query(QuerySpec.builder().read(Position.class, Health.class).build());
    long first = visit(query).getFirst();
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.set(first, at(2));
      List<Long> before = versions(query);
      snapshot.restore(world);
      List<Long> after = versions(query);
      assertThat(after.getFirst()).isGreaterThan(before.getFirst());
      assertThat(after.subList(1, after.size()))
          .isEqualTo(before.subList(1, before.size()))
          .hasSizeGreaterThan(3);
      assertThat(world.get(first, Position.class)).isEqualTo(at(1));
    }
  }

  @Test
  void aKeptChangeFilterSeesEverythingOnceAndThenLaterChanges() {
    long a = world.spawn(new Health(1));
    long b = world.spawn(new Health(2));
    Query<Row> changed = world.query(QuerySpec.builder().changed(Health.class).build());
    try (Snapshot snapshot = Snapshot.of(world)) {
      for (int i = 0; i < 5; i++) {
        visit(changed);
      }
      snapshot.restore(world);
    }
    assertThat(visit(changed)).containsExactly(a, b);
    assertThat(visit(changed)).isEmpty();
    world.set(b, new Health(3));
    assertThat(visit(changed)).containsExactly(b);
  }

  @Test
  void readersGoBackToTheirOwnPlaces() {
    Events.Reader<Hit> slow = world.reader(Hit.class);
    Events.Reader<Hit> quick = world.reader(Hit.class);
    Removals<Position> removals = world.removals(Position.class);
    long gone = world.spawn(at(0));
    world.despawn(gone);
    IntStream.range(0, 3).forEach(i -> world.writer(Hit.class).send(new Hit(i, 0)));
    assertThat(quick.next()).isTrue();
    try (Snapshot snapshot = Snapshot.of(world)) {
      assertThat(slow.next() && quick.next() && removals.next()).isTrue();
      IntStream.range(10, 90).forEach(i -> world.writer(Hit.class).send(new Hit(i, 0)));
      snapshot.restore(world);
    }
    assertThat(List.of(slow.pending(), quick.pending())).containsExactly(3, 2);
    assertThat(quick.next() && removals.next()).isTrue();
    assertThat(quick.get().damage()).isEqualTo(1);
    assertThat(removals.entity()).isEqualTo(gone);
  }

  @Test
  void aRetiredSlotComesBack() {
    long last = 0;
    for (int i = 0; i < Entities.LAST_GENERATION; i++) {
      world.despawn(last);
      last = world.spawn();
    }
    try (Snapshot alive = Snapshot.of(world)) {
      world.despawn(last);
      try (Snapshot retired = Snapshot.of(world)) {
        alive.restore(world);
        assertThat(world.isAlive(last)).isTrue();
        retired.restore(world);
      }
    }
    assertThat(world.isAlive(last)).isFalse();
    assertThat(world.entityCount()).isZero();
    assertThat(Entities.index(world.spawn())).isEqualTo(1);
  }

  @Test
  void anObjectNeedsACodecUnlessItIsTransient() {
    Cache cache = new Cache();
    world.setResource(cache);
    world.setResource(new StringBuilder("a"));
    assertRefused(StateError.NO_CODEC, () -> Snapshot.of(world))
        .hasMessageContaining("java.lang.StringBuilder");
    TextCodec codec = new TextCodec();
    world.setCodec(StringBuilder.class, codec);
    try (Snapshot snapshot = Snapshot.of(world)) {
      world.resource(StringBuilder.class).append("b");
      long later = world.spawn(at(1));
      codec.broken = true;
      assertRefused(StateError.CODEC_FAILED, () -> snapshot.restore(world));
      assertThat(world.isAlive(later)).isTrue();
      assertThat(world.resource(StringBuilder.class)).hasToString("ab");
      codec.broken = false;
      snapshot.restore(world);
      assertRefused(StateError.NO_CODEC, () -> snapshot.restore(other));
    }
    assertThat(world.resource(StringBuilder.class)).hasToString("a");
    assertThat(world.resource(Cache.class)).isSameAs(cache);
  }

  record Holder(Collection<Integer> numbers, Map<String, Integer> map) {}

  @Test
  @SuppressWarnings("IdentityHashMapUsage")
  void aContainerThatWouldActDifferentlyAfterARestoreIsRefused() {
    Map.of(
            "takes duplicates", new Holder(Set.of(1), Map.of()),
            "no longer sorts", new Holder(List.of(), new TreeMap<>()),
            "comparator", new Holder(new TreeSet<>(Comparator.<Integer>reverseOrder()), Map.of()),
            "merges equal keys", new Holder(List.of(), new IdentityHashMap<>()),
            "reorders", new Holder(List.of(), new LinkedHashMap<>(4, 1, true)))
        .forEach((cause, holder) -> {
          world.setResource(holder);
          assertRefused(StateError.NO_CODEC, () -> Snapshot.of(world)).hasMessageContaining(cause);
        });

    Holder plain = new Holder(List.of(1, 1), new LinkedHashMap<>(Map.of("a", 2)));
    world.setResource(plain);
    try (Snapshot snapshot = Snapshot.of(world)) {
      plain.map().clear();
      snapshot.restore(world);
    }
    assertThat(world.resource(Holder.class).map()).isEqualTo(Map.of("a", 2));
  }

  @Test
  void aRestorePastTheBudgetChangesNothing() {
    world.spawnMany(100_000, List.of(at(1)));
    try (World small = World.builder().memoryBudget(1 << 20).build();
        Snapshot snapshot = Snapshot.of(world)) {
      small.spawn(at(2), new Burning(1));
      long hash = small.stateHash();
      assertRefused(MemoryError.BUDGET_EXCEEDED, () -> snapshot.restore(small));
      assertThat(small.stateHash()).isEqualTo(hash);
    }
  }

  @Test
  void aRestoreWaitsForLeases() {
    world.spawn(at(1));
    AtomicBoolean waited = new AtomicBoolean();
    try (Snapshot snapshot = Snapshot.of(world)) {
      Lease lease = world.query(PositionRef.class).lease(() -> waited.set(true));
      snapshot.capture(world);
      assertThat(lease.isHeld()).isTrue();
      snapshot.restore(world);
    }
    assertThat(waited).isTrue();
  }

  @Test
  void workInProgressIsRefused() {
    world.spawn(at(1));
    Snapshot snapshot = Snapshot.of(world);
    world
        .query(PositionRef.class)
        .forEach(
            _ -> assertRefused(WorldError.CHANGE_DURING_ITERATION, () -> snapshot.restore(world)));
    world.commands().spawn(at(2));
    assertRefused(StateError.UNSETTLED_WORLD, () -> snapshot.capture(world));
    snapshot.restore(world);
    world.flush();
    assertThat(world.entityCount()).isOne();
    snapshot.close();
    assertRefused(StateError.EMPTY_SNAPSHOT, () -> snapshot.restore(world));
  }

  @Component(lattice = true)
  record Tile(int cell) {}

  @Test
  void reuseAllocatesNothing() {
    world.spawnMany(5_000, List.of(at(1), new Health(5), new Burning(1)));
    long parent = world.spawn(at(1));
    long child = world.hierarchy().spawnChild(parent, at(2));
    world.names().set(parent, "parent");
    world.setResource(new Gravity(1));
    world.createLattice(Tile.class, Space.walled(9, 4));
    world.createPlaces(Tile.class, Space.walled(9, 4));
    Events.Writer<Hit> hits = world.writer(Hit.class);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    try (Snapshot snapshot = Snapshot.of(world)) {
      for (int round = 0; round < 20; round++) {
        world.despawn(child);
        child = world.hierarchy().spawnChild(parent, at(round), new Burning(round));
        hits.send(new Hit(round, child));
        long start = threads.getCurrentThreadAllocatedBytes();
        snapshot.capture(world);
        snapshot.restore(other);
        long bytes = threads.getCurrentThreadAllocatedBytes() - start;
        world.despawn(child);
        start = threads.getCurrentThreadAllocatedBytes();
        snapshot.restore(world);
        least = Math.min(least, bytes + threads.getCurrentThreadAllocatedBytes() - start);
      }
    }
    assertThat(least).isZero();
    assertThat(other.stateHash()).isEqualTo(world.stateHash());
  }

  private static List<Long> versions(Query<Row> query) {
    List<Long> versions = new ArrayList<>();
    query.forEachChunk(chunk -> {
      versions.add(chunk.version(ComponentType.of(Position.class)));
      versions.add(chunk.version(ComponentType.of(Health.class)));
    });
    return versions;
  }
}
