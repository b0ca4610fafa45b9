package dev.gatun.core;

import static dev.gatun.core.Samples.assertRefused;
import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Gravity;
import dev.gatun.core.Samples.Knight;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.relation.Relation;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Between ticks any number of threads may read a world, and a change that overlaps is refused. */
class SharedWorldTest {
  private static final int ENTITIES = 40;
  private static final int THREADS = 4;
  private static final Relation KNOWS = Relation.manyToMany("Knows");

  static LongStream seeds() {
    return LongStream.range(0, 8);
  }

  /** The threads get a world of their own, so that they race for each first use. */
  @ParameterizedTest
  @MethodSource("seeds")
  void readersGetWhatOneThreadGets(long seed) {
    try (World alone = World.create();
        World shared = World.create()) {
      long[] entities = populate(alone);
      populate(shared);
      List<List<Object>> expected = new ArrayList<>();
      for (LongFunction<Object> read : reads(alone)) {
        expected.add(Arrays.stream(entities).mapToObj(read).toList());
      }
      List<LongFunction<Object>> reads = reads(shared);
      together(thread -> {
        SplittableRandom random = new SplittableRandom(seed * THREADS + thread);
        for (int i = 0; i < 1500; i++) {
          int read = random.nextInt(reads.size());
          int place = random.nextInt(ENTITIES);
          assertThat(reads.get(read).apply(entities[place]))
              .as("read %s", read)
              .isEqualTo(expected.get(read).get(place));
        }
      });
      shared.despawn(entities[0]);
      assertThat(shared.entityCount()).isZero();
    }
  }

  @Test
  void callsOfOtherThreadsAreRefusedDuringAChange() {
    try (World world = World.create();
        Snapshot snapshot = Snapshot.of(world)) {
      long[] entities = populate(world);
      long entity = entities[1];
      List<Runnable> calls = new ArrayList<>();
      reads(world).forEach(read -> calls.add(() -> assertThat(read.apply(entity)).isNotNull()));
      calls.add(() -> world.set(entity, at(1)));
      calls.add(() -> world.spawn(at(1)));
      calls.add(() -> world.despawn(entity));
      calls.add(() -> world.names().set(entity, "other"));
      calls.add(() -> world.setResource(new Gravity(1)));
      calls.add(() -> snapshot.restore(world));
      calls.add(world::close);
      int[] tried = {0};
      world
          .observe(Frozen.class)
          .onAdd((_, _) ->
              together(_ -> {
                calls.forEach(call -> assertRefused(WorldError.CONCURRENT_CHANGE, call));
                tried[0] = calls.size();
              }));

      world.add(entity, new Frozen());

      assertThat(tried[0]).isPositive();
      together(_ -> assertThat(world.get(entity, Position.class)).isEqualTo(at(1)));
    }
  }

  @Test
  void aReadThatOverlapsChangesIsRightOrRefused() {
    try (World world = World.create()) {
      long[] entities = IntStream.range(0, 4).mapToLong(i -> world.spawn(at(i))).toArray();
      together(thread -> {
        for (int i = 0; i < 200_000; i++) {
          int place = i % entities.length;
          if (thread > 0) {
            try {
              assertThat(world.get(entities[place], Position.class).x() == place).isTrue();
            } catch (GatunException e) {
              assertThat(e.code()).isEqualTo(WorldError.CONCURRENT_CHANGE);
              i += 200;
            }
          } else if (!world.remove(entities[place], Frozen.class)) {
            world.add(entities[place], new Frozen());
          }
        }
      });
      assertThat(world.query(PositionRef.class).count()).isEqualTo(entities.length);
    }
  }

  @Test
  void aLookupIsHandedFromThreadToThread() {
    try (World world = World.create();
        ExecutorService other = Executors.newSingleThreadExecutor()) {
      long[] entities = populate(world);
      PositionLookup.Mut positions = world.lookup(PositionLookup.Mut.class);
      NotesLookup notes = world.lookup(NotesLookup.class);
      for (int place = 0; place < 20; place++) {
        int turn = place;
        Runnable task =
            () -> {
              positions.moveTo(entities[turn]);
              positions.x(-positions.x() - 1);
              assertThat(notes.tryMoveTo(entities[turn])).isTrue();
              assertThat(notes.get()).isEqualTo(new Notes(List.of("n" + turn)));
            };
        CompletableFuture.runAsync(task, turn % 3 == 0 ? Runnable::run : other).join();
        assertThat(world.get(entities[turn], Position.class).x()).isEqualTo(-turn - 1);
        if (turn % 5 == 4) {
          world.spawn();
          assertRefused(WorldError.STALE_VIEW, positions::x);
        }
      }
    }
  }

  @Test
  void aLookupNeverShowsWhereAnotherThreadHasMovedItSince() {
    try (World world = World.create()) {
      long[] entities = populate(world);
      PositionLookup lookup = world.lookup(PositionLookup.class);
      lookup.moveTo(entities[1]);
      together(thread -> {
        for (int round = 0; round < 20_000; round++) {
          lookup.moveTo(entities[thread]);
          try {
            assertThat(lookup.x()).isEqualTo(thread);
          } catch (GatunException refused) {
            assertThat(refused.code()).isEqualTo(WorldError.CONCURRENT_CHANGE);
          }
        }
      });
      assertRefused(WorldError.CONCURRENT_CHANGE, lookup::x);

      world.spawn();
      together(thread -> {
        if (thread == 0) {
          lookup.moveTo(entities[2]);
        }
      });
      assertThat(lookup.x()).isEqualTo(2);
    }
  }

  private static long[] populate(World world) {
    world.observe(Label.class).onAdd((_, _) -> {});
    long[] entities = new long[ENTITIES];
    for (int i = 0; i < ENTITIES; i++) {
      entities[i] = world.spawn(body(i), new Burning(i), new Notes(List.of("n" + i)));
      world.names().set(entities[i], "e" + i);
      if (i > 0) {
        world.hierarchy().setParent(entities[i], entities[i / 3]);
        world.relations().link(entities[i], KNOWS, entities[i / 2]);
      }
    }
    return entities;
  }

  private static List<LongFunction<Object>> reads(World world) {
    Query<PositionRef> query = world.query(PositionRef.class);
    PositionLookup lookup = world.lookup(PositionLookup.class);
    Bodies bodies = Bodies.in(world);
    return List.of(
        entity -> world.get(entity, Position.class),
        entity -> world.find(entity, Burning.class),
        entity -> world.get(entity, Notes.class),
        entity -> world.getStruct(entity, ComponentType.of(Position.class)).toString(),
        entity -> world.has(entity, Knight.class),
        entity -> world.find(entity, Aim.class),
        entity -> world.view(entity, PositionRef.class).x(),
        world::componentsOf,
        world::describe,
        lookup::get,
        entity -> lookup.view(entity).x(),
        entity -> {
          BurningLookup own = world.lookup(BurningLookup.class);
          own.moveTo(entity);
          return own.heat();
        },
        entity -> query.get(entity).x(),
        _ -> visit(query),
        _ -> query.count(),
        _ -> visit(world.query(QuerySpec.builder().changed(Position.class).build())),
        _ -> visit(world.query(QuerySpec.builder().removed(Burning.class).build())),
        bodies::get,
        entity -> Bodies.in(world).find(entity),
        _ -> visit(bodies.query()),
        entity -> Arrays.toString(world.hierarchy().tree(entity)),
        entity -> {
          List<Long> sources = new ArrayList<>();
          world.relations().forEachSource(KNOWS, entity, sources::add);
          return sources;
        },
        entity -> world.names().get(world.names().pathOf(entity).orElseThrow()),
        _ -> world.resource(Gravity.class),
        _ -> world.stateHash());
  }

  /** Starts the threads at once, and rethrows what one of them threw. */
  private static void together(IntConsumer task) {
    Phaser start = new Phaser(THREADS);
    CompletableFuture.allOf(
            IntStream.range(0, THREADS)
                .mapToObj(thread ->
                    CompletableFuture.runAsync(
                        () -> {
                          start.arriveAndAwaitAdvance();
                          task.accept(thread);
                        },
                        Thread.ofPlatform()::start))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
