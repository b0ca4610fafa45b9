package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Hit;
import dev.gatun.core.Samples.Position;
import dev.gatun.memory.Lease;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A count of slabs refers to nothing, so it shows what a world still holds without keeping it. */
class UnclosedWorldTest {
  private final List<AtomicInteger> slabsHeld = new ArrayList<>();
  private long hero;

  @Test
  void aWorldStaysWhileAnythingReachesItAndIsThenFreed() throws InterruptedException {
    useWhatOutlivesItsWorld();

    assertThat(slabsHeld).hasSize(10);
    collectUntil(() -> slabsHeld.stream().allMatch(held -> held.get() == 0));
  }

  @Test
  void aSlabsSourceAndListenersLearnOfItsEndThoughTheyHoldTheWorld() throws InterruptedException {
    AtomicInteger open = new AtomicInteger();
    AtomicInteger readable = new AtomicInteger();
    int slabs = dropWorldOfOwnSlabs(open, readable);

    collectUntil(() -> open.get() == 0);
    assertThat(readable).hasValue(slabs);
  }

  private void useWhatOutlivesItsWorld() throws InterruptedException {
    Query<PositionRef> query = keep(world -> world.query(PositionRef.class));
    PositionRef view = keep(world -> world.view(hero, PositionRef.class));
    BurningLookup lookup = keep(world -> world.lookup(BurningLookup.class));
    MemorySegment slice = keep(world -> columnOfX(world).asSlice(0, 4));
    ByteBuffer buffer = keep(world -> columnOfX(world).asByteBuffer());
    MemorySegment slab = keep(world -> world.memory().slabs().getFirst().memory());
    Snapshot snapshot = keep(Snapshot::of);
    AtomicInteger visits = new AtomicInteger();
    Schedule schedule = keep(world -> counting(world, visits));
    Lease lease = keep(world -> world.query(PositionRef.class).lease(() -> {}));
    AtomicInteger leased = slabsHeld.getLast();
    var _ = keep(world -> counting(world, new AtomicInteger()).threads());
    AtomicInteger dropped = slabsHeld.getLast();

    collectUntil(() -> dropped.get() == 0);

    assertThat(query.count()).isEqualTo(2);
    assertThat(view.x()).isEqualTo(7);
    assertThat(lookup.get(hero).heat()).isEqualTo(3);
    assertThat(slice.get(JAVA_FLOAT_UNALIGNED, 0)).isEqualTo(7);
    assertThat(buffer.order(ByteOrder.nativeOrder()).getFloat(0)).isEqualTo(7);
    assertThat(slab.scope().isAlive()).isTrue();
    assertThat(leased).hasValue(1);
    assertThat(lease.isHeld()).isTrue();
    schedule.tick(1);
    assertThat(visits).hasValue(4);
    try (World other = World.create()) {
      snapshot.restore(other);
      assertThat(other.get(hero, Position.class)).isEqualTo(at(7));
    }
  }

  /** Makes a world that uses each kind of memory, and returns only a part of it. */
  private <T> T keep(Function<World, T> part) {
    World world = World.create();
    hero = world.spawn(at(7), new Burning(3));
    world.hierarchy().setParent(world.spawn(at(8)), hero);
    world.commands().spawn();
    world.flush();
    world.writer(Hit.class).send(new Hit(1, hero));
    AtomicInteger held = new AtomicInteger(world.memory().slabs().size());
    var _ = world.memory().onSlabRelease(_ -> held.decrementAndGet());
    slabsHeld.add(held);
    return part.apply(world);
  }

  private static MemorySegment columnOfX(World world) {
    List<MemorySegment> columns = new ArrayList<>();
    world
        .query(PositionRef.class)
        .forEachChunk(chunk -> columns.add(chunk.column(ComponentType.of(Position.class), "x")));
    return columns.getFirst();
  }

  private static Schedule counting(World world, AtomicInteger visits) {
    QuerySpec all = QuerySpec.builder().read(Position.class).build();
    Schedule schedule =
        Schedule.builder(world)
            .threads(2)
            .inlineBelow(Duration.ZERO)
            .add(SystemSpec.builder("count").each(all, (_, _) -> visits.incrementAndGet()))
            .add(SystemSpec.builder("beside").each(all, (_, _) -> {}))
            .build();
    schedule.tick(1);
    return schedule;
  }

  private static int dropWorldOfOwnSlabs(AtomicInteger open, AtomicInteger readable) {
    List<World> self = new ArrayList<>();
    World world =
        World.builder()
            .slabSource((bytes, alignment, arena) -> {
              open.addAndGet(self.size());
              return arena.allocate(bytes, alignment);
            })
            .build();
    self.add(world);
    var _ =
        world
            .memory()
            .onSlabRelease(slab -> {
              readable.addAndGet(slab.memory().scope().isAlive() ? 1 : 0);
              open.addAndGet(-self.size());
            });
    world.spawnMany(20_000, List.of(at(1)));
    return world.memory().slabs().size();
  }

  /** A leak keeps this going until the test times out. */
  private static void collectUntil(BooleanSupplier done) throws InterruptedException {
    while (!done.getAsBoolean()) {
      System.gc();
      Thread.sleep(10);
    }
  }
}
