package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.body;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.gatun.command.Commands;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.EntityId;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Knight;
import dev.gatun.core.Samples.Label;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Unit;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.error.GatunException;
import dev.gatun.error.MemoryError;
import dev.gatun.event.Removals;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Runs of like commands, against the same calls made on a world one by one. */
class CommandBatchTest {
  @Component
  record Leader(short rank, @EntityId long entity, boolean proud) {}

  @Component(requires = {Health.class, Frozen.class})
  record Armour(double weight) {}

  private static final List<Class<?>> TYPES =
      List.of(
          Position.class,
          Velocity.class,
          Health.class,
          Frozen.class,
          Burning.class,
          Label.class,
          Leader.class,
          Armour.class);

  @Property(tries = 150, seed = "1")
  void runsEndAsCallsOneByOneDo(@ForAll long seed) {
    Random random = new Random(seed);
    long setUp = random.nextLong();
    boolean strict = random.nextInt(5) == 0;
    try (Side batched = new Side(setUp, strict);
        Side direct = new Side(setUp, strict)) {
      for (int round = 0; round < 8; round++) {
        List<Call> calls = new ArrayList<>();
        for (int run = random.nextInt(1, 4); run > 0; run--) {
          addRun(calls, random, visit(direct.all));
        }

        assertThat(batched.flush(calls)).isEqualTo(direct.call(calls, strict));
        assertThat(batched.world.skippedCommands()).isEqualTo(direct.skipped);
        assertThat(batched.heard).isEqualTo(direct.heard);
        assertThat(batched.look()).isEqualTo(direct.look());
      }
    }
  }

  @Test
  void rowsTakeAlongTheStampsThatEarlierFillersBroughtToTheirChunk() {
    List<List<Long>> changed = new ArrayList<>();
    for (boolean deferred : new boolean[] {true, false}) {
      try (World world = World.create()) {
        List<Long> all = IntStream.range(0, 2000).mapToObj(i -> world.spawn(at(i))).toList();
        Query<?> filter = world.query(QuerySpec.builder().changed(Position.class).build());
        var _ = visit(filter);
        world.set(all.getLast(), at(-1));
        for (long entity : all.subList(0, 8)) {
          if (deferred) {
            world.commands().add(entity, new Frozen());
          } else {
            world.add(entity, new Frozen());
          }
        }
        world.flush();
        changed.add(visit(filter));
      }
    }
    assertThat(changed.getFirst()).isEqualTo(changed.getLast());
  }

  @Test
  void aBudgetRunsOutAtTheSameCommand() {
    for (long budget = 700_000; budget < 2_000_000; budget += 170_000) {
      List<Long> hashes = new ArrayList<>();
      for (boolean interrupted : new boolean[] {false, true}) {
        try (World world = World.builder().memoryBudget(budget).build()) {
          if (interrupted) {
            // An observer has each command applied alone.
            var _ = world.observe(Position.class).onAdd((_, _) -> {});
          }
          Throwable refusal = null;
          for (int i = 0; refusal == null; i++) {
            for (int row = 0; row < 1500; row++) {
              world.commands().spawn(at(i), new Burning(row));
            }
            refusal = catchThrowable(world::flush);
          }
          assertThat(((GatunException) refusal).code()).isEqualTo(MemoryError.BUDGET_EXCEEDED);
          hashes.add(world.stateHash());
        }
      }
      assertThat(hashes.getFirst()).isEqualTo(hashes.getLast());
    }
  }

  @Test
  void recordingAndApplyingMakeNoObjects() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Object[] parts = {at(1), new Velocity((byte) 1, 2), Frozen.class};
    Object[] whole = {body(2)};
    Health health = new Health(3);
    try (World world = World.create()) {
      long before = 0;
      for (int round = 0; round < 3; round++) {
        before = threads.getCurrentThreadAllocatedBytes();
        Commands commands = world.commands();
        for (int i = 0; i < 20_000; i++) {
          long entity = commands.spawn(i % 2 == 0 ? parts : whole);
          commands.add(entity, health);
          commands.set(entity, health);
          commands.remove(entity, Health.class);
          commands.despawn(entity);
        }
        world.flush();
      }
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
    }
  }

  private enum Kind {
    SPAWN,
    ADD,
    SET,
    REMOVE,
    DESPAWN
  }

  /**
   * The values are made from the id of the last spawn before, which each side knows differently.
   */
  private record Call(Kind kind, long entity, LongFunction<Object[]> values) {}

  private static void addRun(List<Call> calls, Random random, List<Long> alive) {
    Kind kind = alive.size() < 50 ? Kind.SPAWN : Kind.values()[random.nextInt(5)];
    int length =
        random.nextInt(4) == 0 ? random.nextInt(1500) : random.nextInt(1 << random.nextInt(3, 8));
    int choice = random.nextInt(TYPES.size());
    int shape = random.nextInt(8);
    boolean byDefault = kind == Kind.ADD && random.nextInt(4) == 0;
    IntFunction<Long> entities = kind == Kind.SPAWN ? _ -> 0L : order(random, alive);
    for (int i = 0; i < length; i++) {
      int n = random.nextInt(1000);
      calls.add(
          new Call(
              kind,
              entities.apply(i),
              last ->
                  kind == Kind.SPAWN
                      ? spawnValues(shape, n, n % 5 == 0 ? last : 0)
                      : new Object[] {
                        kind == Kind.REMOVE || byDefault
                            ? TYPES.get(choice)
                            : value(choice, n, last)
                      }));
    }
  }

  /** In the order of rows, backwards, with gaps, with repeats, or at random. */
  private static IntFunction<Long> order(Random random, List<Long> alive) {
    List<Long> order = new ArrayList<>(alive.subList(random.nextInt(alive.size()), alive.size()));
    switch (random.nextInt(6)) {
      case 0 -> Collections.reverse(order);
      case 1 -> order.removeIf(_ -> random.nextInt(3) == 0);
      case 2 -> IntStream.range(0, 9).forEach(_ -> repeatOne(random, order));
      case 3 -> Collections.shuffle(order, random);
      default -> order.addAll(alive);
    }
    return i -> order.isEmpty() ? 0 : order.get(i % order.size());
  }

  private static void repeatOne(Random random, List<Long> order) {
    int place = random.nextInt(order.size());
    order.add(Math.min(order.size(), place + random.nextInt(4)), order.get(place));
  }

  private static Object[] spawnValues(int shape, int n, long last) {
    return switch (shape) {
      case 0 -> new Object[] {body(n)};
      case 1 -> new Object[] {at(n), new Leader((short) n, last, true), Frozen.class};
      case 2 -> new Object[] {new Armour(n), at(n), new Label("l" + n)};
      case 3 -> new Object[] {at(n), new Burning(n), new Aim(last)};
      case 4 -> new Object[] {new Knight(), Position.class};
      case 5 ->
          new Object[] {
            new Unit(body(n), new Health(n), Optional.of(new Aim(last)).filter(_ -> n % 2 == 0))
          };
      default -> new Object[] {at(n), new Health(n)};
    };
  }

  private static Object value(int choice, int n, long last) {
    return List.of(
            at(n),
            new Velocity((byte) n, n),
            new Health(n),
            new Frozen(),
            new Burning(n),
            new Label("v" + n),
            new Leader((short) n, last, n % 2 == 0),
            new Armour(n))
        .get(choice);
  }

  /** A world, with all that shows the order and the stamps of its changes. */
  private static final class Side implements AutoCloseable {
    final World world;
    final Query<?> all;
    final List<String> heard = new ArrayList<>();
    final List<Query<?>> filters = new ArrayList<>();
    final List<Removals<?>> removals = new ArrayList<>();
    final Random random;
    long skipped;

    Side(long seed, boolean strict) {
      random = new Random(seed);
      world = World.builder().strictCommands(strict).build();
      all = world.query(QuerySpec.builder().build());
      for (Class<?> type : TYPES) {
        for (QuerySpec.Kind kind : List.of(QuerySpec.Kind.CHANGED, QuerySpec.Kind.ADDED)) {
          if (random.nextBoolean()) {
            filters.add(
                world.query(QuerySpec.builder().term(kind, ComponentType.of(type)).build()));
          }
        }
        switch (random.nextInt(24)) {
          case 0 -> removals.add(world.removals(type));
          case 1 -> world.observe(type).onAdd((entity, value) -> hear("add", entity, value));
          case 2 -> world.observe(type).onSet((entity, value) -> hear("set", entity, value));
          case 3 -> world.observe(type).onRemove((entity, value) -> hear("lose", entity, value));
          default -> {}
        }
      }
    }

    /** Returns the codes of what was thrown. */
    List<Object> flush(List<Call> calls) {
      Commands commands = world.commands();
      long last = 0;
      for (Call call : calls) {
        Object[] values = call.values.apply(last);
        switch (call.kind) {
          case SPAWN -> last = commands.spawn(values);
          case ADD -> commands.add(call.entity, values[0]);
          case SET -> commands.set(call.entity, values[0]);
          case REMOVE -> commands.remove(call.entity, (Class<?>) values[0]);
          case DESPAWN -> commands.despawn(call.entity);
        }
      }
      try {
        world.flush();
        return List.of();
      } catch (GatunException e) {
        return List.of(e.code());
      }
    }

    List<Object> call(List<Call> calls, boolean strict) {
      long last = 0;
      for (Call call : calls) {
        Object[] values = call.values.apply(last);
        try {
          switch (call.kind) {
            case SPAWN -> last = world.spawn(values);
            case ADD -> world.add(call.entity, values[0]);
            case SET -> world.set(call.entity, values[0]);
            case REMOVE -> world.remove(call.entity, (Class<?>) values[0]);
            case DESPAWN -> {
              var _ = world.componentsOf(call.entity);
              world.despawn(call.entity);
            }
          }
        } catch (GatunException impossible) {
          if (strict) {
            return List.of(impossible.code());
          }
          skipped++;
        }
      }
      return List.of();
    }

    /** Returns what a program could see, and then writes and links some entities. */
    List<Object> look() {
      List<Long> alive = visit(all);
      List<Object> seen = new ArrayList<>(List.of(alive, world.stateHash()));
      filters.forEach(filter -> seen.add(visit(filter)));
      for (Removals<?> lost : removals) {
        while (lost.next()) {
          seen.add(lost.entity());
        }
      }
      // The stamps of a table's last chunk travel with the rows that fill holes.
      for (int i = 0; i < alive.size(); i++) {
        boolean endsTable =
            i + 1 == alive.size()
                || !world.componentsOf(alive.get(i)).equals(world.componentsOf(alive.get(i + 1)));
        if (endsTable && world.has(alive.get(i), Position.class) && random.nextBoolean()) {
          world.set(alive.get(i), at(i));
        }
      }
      for (int i = random.nextInt(-8, 4); i > 0 && alive.size() > 2; i--) {
        int parent = random.nextInt(alive.size() - 1);
        long child = alive.get(random.nextInt(parent + 1, alive.size()));
        if (world.hierarchy().childCount(child) == 0) {
          world.hierarchy().setParent(child, alive.get(parent));
        }
      }
      return seen;
    }

    private void hear(String what, long entity, Object value) {
      heard.add("%s %s %s among %s".formatted(what, entity, value, world.entityCount()));
    }

    @Override
    public void close() {
      world.close();
    }
  }
}
