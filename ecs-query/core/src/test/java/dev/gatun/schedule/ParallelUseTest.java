package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.eager;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Once;
import dev.gatun.system.Parallel;
import dev.gatun.system.SystemContext;
import dev.gatun.world.World;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a system was given works in its parallel loops, or throws on any number of threads. */
class ParallelUseTest {
  private static final int COUNT = 2000;

  record Total(double value) {}

  record Tally(long count) {}

  record Least(long entity, double value) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Spread(long... bins) {}

  record Knob(int turns) {}

  @AutoClose private final World world = World.create();
  private final long[] entities =
      IntStream.range(0, COUNT).mapToLong(i -> world.spawn(new Level(i), new Spot(0, 0))).toArray();

  static Stream<Named<ObjLongConsumer<SystemContext>>> confined() {
    return Stream.of(
        named("commands", (context, entity) -> context.commands().disable(entity)),
        named("spawns", (context, _) -> context.commands().spawn(new Level(0))),
        named("writer", (context, entity) -> context.writer(Ping.class).send(new Ping(entity))),
        named("reader", (context, _) -> context.reader(Ping.class).next()),
        named("removals", (context, _) -> context.removals(Spot.class).next()),
        named("sum", (context, _) -> context.sum(Total.class).add(1)),
        named("count", (context, _) -> context.count(Tally.class).increment()),
        named("min", (context, entity) -> context.min(Least.class).offer(entity, 1)),
        named("histogram", (context, _) -> context.histogram(Spread.class).add(0)),
        named("random", (context, _) -> context.random().nextLong()),
        named("scratch", (context, _) -> context.scratch().allocate(8)),
        named("reset", (context, _) -> context.scratch().reset()),
        named("resource", (context, _) -> context.setResource(Knob.class, new Knob(1))),
        named("move", (context, entity) -> context.lookup(LevelLookup.class).moveTo(entity)),
        named("try", (context, entity) -> context.lookup(LevelLookup.class).tryMoveTo(entity)),
        named("Mut view", (context, entity) -> context.lookup(SpotLookup.Mut.class).view(entity)),
        named("Mut query", (context, _) -> context.query(SpotMut.class).forEach(_ -> {})));
  }

  @ParameterizedTest
  @MethodSource("confined")
  void whatIsForOneThreadThrowsInABlockAndWorksAfterIt(ObjLongConsumer<SystemContext> use) {
    world.setResource(new Knob(0));
    for (int threads : List.of(1, 3)) {
      int[] runs = {0};
      SystemSpec system =
          everything()
              .once(context -> {
                Parallel.Block block = (from, _) -> use.accept(context, entities[from]);
                assertThatThrownBy(() -> context.parallel().forEach(8, 1, block))
                    .hasMessageStartingWith("E317");
                assertThatThrownBy(
                        CompletableFuture.runAsync(() -> block.run(0, 1), Thread.ofVirtual()::start)
                            ::join)
                    .hasMessageContaining("E317");
                block.run(0, 1);
                runs[0]++;
              });
      try (Schedule schedule = eager(world, threads).add(system).build()) {
        schedule.tick(1);
      }
      assertThat(runs).containsExactly(1);
    }
  }

  @Test
  void whatOnlyReadsIsRightInEveryBlock() {
    world.setResource(new Knob(7));
    world.hierarchy().setParent(entities[1], entities[0]);
    LongAdder wrong = new LongAdder();
    LongAdder total = new LongAdder();
    SystemSpec system =
        everything()
            .once(context ->
                context
                    .parallel()
                    .forEach(
                        COUNT,
                        100,
                        (from, to) -> {
                          LevelLookup levels = context.lookup(LevelLookup.class);
                          for (int i = from; i < to; i++) {
                            wrong.add(Math.abs(levels.get(entities[i]).value() - i));
                            wrong.add(Math.abs(levels.view(entities[i]).value() - i));
                            wrong.add(
                                Math.abs(
                                    context.query(LevelRef.class).get(entities[i]).value() - i));
                          }
                          assertThat(context.resource(Knob.class).turns()).isEqualTo(7);
                          assertThat(context.hierarchy().children(entities[0])).hasSize(1);
                          context.query(LevelRef.class).forEach(level -> total.add(level.value()));
                        }));
    try (Schedule schedule = eager(world, 4).add(system).build()) {
      Fixtures.tick(schedule, 20);
    }

    assertThat(wrong.sum()).isZero();
    assertThat(total.sum()).isEqualTo(20L * (COUNT / 100) * COUNT * (COUNT - 1) / 2);
  }

  @Test
  void oneLanesLoopLeavesTheOtherLanesTheirArguments() {
    SystemSpec system =
        SystemSpec.builder("nested")
            .stateless()
            .count(Tally.class)
            .each(
                QuerySpec.builder().read(Level.class).build(),
                (_, context) -> {
                  Parallel parallel = context.parallel();
                  parallel.forEach(3, 1, (_, _) -> parallel.forEach(2, 1, (_, _) -> {}));
                  context.count(Tally.class).increment();
                });
    try (Schedule schedule = eager(world, 4).add(system).build()) {
      schedule.tick(1);
    }

    assertThat(world.resource(Tally.class).count()).isEqualTo(COUNT);
  }

  static final class Alone {
    @Once
    static void spawnInBlocks(World world, Parallel parallel) {
      assertThatThrownBy(() -> parallel.forEach(8, 1, (_, _) -> world.spawn()))
          .hasMessageStartingWith("E307");
      world.spawn();
    }
  }

  @Test
  void anExclusiveSystemHasTheWorldOnlyOutsideItsLoops() {
    for (int threads : List.of(1, 3)) {
      try (Schedule schedule = eager(world, threads).add(AloneSystems.ALL).build()) {
        schedule.tick(1);
      }
    }

    assertThat(world.entityCount()).isEqualTo(COUNT + 2);
  }

  private static SystemBuilder everything() {
    return SystemSpec.builder("everything")
        .links()
        .sends(Ping.class)
        .receives(Ping.class)
        .removals(Spot.class)
        .sum(Total.class)
        .count(Tally.class)
        .min(Least.class)
        .histogram(Spread.class, 2)
        .writesResource(Knob.class)
        .lookup(LevelLookup.class)
        .lookup(SpotLookup.Mut.class)
        .query(LevelRef.class)
        .query(SpotMut.class);
  }
}
