package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.command.Commands;
import dev.gatun.component.Archetype;
import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.memory.Entities;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.relation.Cleanup;
import dev.gatun.relation.Relation;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Link;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Random commands, many of them impossible by their turn, against the same direct calls with each
 * refusal caught. Each row of the system makes some, and stores its last entity through a view.
 */
class CommandModelTest {
  private static final Relation GUARDS = Relation.manyToMany("Guards").withCleanup(Cleanup.REFUSE);
  private static final int ROWS = 12;
  private static final int SHARED = 10;
  private static final int CALLS_PER_ROW = 15;

  @Archetype
  record Runner(Speed speed) {}

  private enum Kind {
    SPAWN,
    SPAWN_CHILD,
    COPY,
    INSTANTIATE,
    SPAWN_TWICE_THE_SAME,
    DESPAWN,
    ADD,
    BECOME,
    SET,
    REMOVE,
    SET_PARENT,
    INSERT_BEFORE,
    REMOVE_PARENT,
    GUARD,
    SET_NAME,
    MAKE_PREFAB
  }

  /** Its entities are counted back from the last that the row knows. */
  private record Call(Kind kind, int first, int second, int value) {
    /** Returns the entity that it makes, if it {@link #spawns}. */
    long record(Commands commands, long a, long b) {
      switch (kind) {
        case SPAWN -> a = commands.spawn(new Level(value));
        case SPAWN_CHILD -> a = commands.spawnChild(a, new Level(value));
        case COPY -> a = commands.copy(a);
        case INSTANTIATE -> a = commands.instantiate(a);
        case SPAWN_TWICE_THE_SAME -> a = commands.spawn(new Level(1), new Level(2));
        case DESPAWN -> commands.despawn(a);
        case ADD -> commands.add(a, new Speed(value, 0));
        case BECOME -> commands.add(a, new Runner(new Speed(0, value)));
        case SET -> commands.set(a, new Speed(value, value));
        case REMOVE -> commands.remove(a, Speed.class);
        case SET_PARENT -> commands.setParent(a, b);
        case INSERT_BEFORE -> commands.insertBefore(a, b);
        case REMOVE_PARENT -> commands.removeParent(a);
        case GUARD -> commands.link(a, GUARDS, b);
        case SET_NAME -> commands.setName(a, "name" + value);
        case MAKE_PREFAB -> commands.makePrefab(a);
      }
      return a;
    }

    long make(World world, long a, long b) {
      switch (kind) {
        case SPAWN -> a = world.spawn(new Level(value));
        case SPAWN_CHILD -> a = world.hierarchy().spawnChild(a, new Level(value));
        case COPY -> a = world.copy(a);
        case INSTANTIATE -> a = world.instantiate(a);
        case SPAWN_TWICE_THE_SAME -> a = world.spawn(new Level(1), new Level(2));
        case DESPAWN -> {
          if (!world.despawn(a)) {
            throw WorldError.DEAD_ENTITY.exception("It was dead.");
          }
        }
        case ADD -> world.add(a, new Speed(value, 0));
        case BECOME -> world.add(a, new Runner(new Speed(0, value)));
        case SET -> world.set(a, new Speed(value, value));
        case REMOVE -> world.remove(a, Speed.class);
        case SET_PARENT -> world.hierarchy().setParent(a, b);
        case INSERT_BEFORE -> world.hierarchy().insertBefore(a, b);
        case REMOVE_PARENT -> world.hierarchy().removeParent(a);
        case GUARD -> world.relations().link(a, GUARDS, b);
        case SET_NAME -> world.names().set(a, "name" + value);
        case MAKE_PREFAB -> world.makePrefab(a);
      }
      return a;
    }

    boolean spawns() {
      return kind.compareTo(Kind.DESPAWN) < 0;
    }
  }

  @FunctionalInterface
  private interface Performer {
    long perform(Call call, long a, long b);
  }

  private record Outcome(long hash, long skipped, List<Long> heard, boolean failed) {}

  /** A world with some entities that all rows use, and an observer that notes spawns. */
  private static final class Run implements AutoCloseable {
    final World world = World.create();
    final List<Long> heard = new ArrayList<>();
    final List<Long> shared = LongStream.range(0, SHARED).mapToObj(_ -> world.spawn()).toList();
    final List<Long> rows =
        IntStream.range(0, ROWS).mapToObj(i -> world.spawn(new Spot(i, 0), Link.class)).toList();

    Run(boolean observerThrows) {
      world
          .observe(Level.class)
          .onAdd((entity, level) -> {
            heard.add(entity);
            if (observerThrows && level.value() == 0) {
              // The code of an impossible command, which must not make it count as one.
              var _ = world.get(entity, Asleep.class);
            }
          });
    }

    /** Returns the last entity that the row has made. */
    long perform(List<Call> calls, Performer performer) {
      List<Long> known = new ArrayList<>(shared).reversed();
      for (Call call : calls) {
        long made = performer.perform(call, known.get(call.first), known.get(call.second));
        if (call.spawns()) {
          known.addFirst(made);
        }
      }
      return known.getFirst();
    }

    Outcome outcome(long skipped, boolean failed) {
      return new Outcome(world.stateHash(), skipped, heard, failed);
    }

    @Override
    public void close() {
      world.close();
    }
  }

  @Property(tries = 150)
  void anImpossibleOrFailingCommandCostsNoOther(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean observerThrows = random.nextInt(3) == 0;
    boolean mistakes = random.nextInt(3) == 0;
    List<List<Call>> script =
        IntStream.range(0, ROWS).mapToObj(_ -> calls(random, mistakes)).toList();

    Outcome direct = byDirectCalls(script, observerThrows);

    assertThat(byCommands(script, observerThrows, 0)).isEqualTo(direct);
    assertThat(byCommands(script, observerThrows, 1 + random.nextInt(4))).isEqualTo(direct);
  }

  private static List<Call> calls(SplittableRandom random, boolean mistakes) {
    return random
        .ints(0, Kind.values().length)
        .mapToObj(i -> Kind.values()[i])
        .filter(kind -> mistakes || kind != Kind.SPAWN_TWICE_THE_SAME)
        .limit(CALLS_PER_ROW)
        .map(kind -> new Call(kind, random.nextInt(SHARED), random.nextInt(4), random.nextInt(3)))
        .toList();
  }

  private static Outcome byDirectCalls(List<List<Call>> script, boolean observerThrows) {
    try (Run run = new Run(false);
        Schedule idle = Fixtures.eager(run.world, 1).build()) {
      idle.tick(1);
      boolean[] failed = {false};
      run.world.observe(Level.class).onAdd((_, l) -> failed[0] |= observerThrows && l.value() == 0);
      long[] skipped = {0};
      Performer caught =
          (call, a, b) -> {
            try {
              return call.make(run.world, a, b);
            } catch (GatunException refused) {
              boolean mistake = refused.code() == WorldError.DUPLICATE_COMPONENT;
              failed[0] |= mistake;
              skipped[0] += mistake ? 0 : 1;
              return Entities.NONE;
            }
          };
      for (int row = 0; row < ROWS; row++) {
        run.world.set(run.rows.get(row), new Link(run.perform(script.get(row), caught)));
      }
      return run.outcome(skipped[0], failed[0]);
    }
  }

  /** With no threads, they are the world's own commands. */
  private static Outcome byCommands(List<List<Call>> script, boolean observerThrows, int threads) {
    try (Run run = new Run(observerThrows);
        Schedule schedule = Fixtures.eager(run.world, Math.max(1, threads)).build()) {
      QuerySpec rows = QuerySpec.builder().read(Spot.class).write(Link.class).build();
      BiConsumer<Row, Commands> recordRow =
          (row, commands) -> {
            List<Call> calls = script.get((int) row.get(Spot.class).x());
            row.set(new Link(run.perform(calls, (call, a, b) -> call.record(commands, a, b))));
          };
      Throwable thrown;
      if (threads == 0) {
        schedule.tick(1);
        run.world.query(rows).forEach(row -> recordRow.accept(row, run.world.commands()));
        thrown = catchThrowable(run.world::flush);
      } else {
        schedule.add(
            SystemSpec.builder("script")
                .stateless()
                .each(rows, (row, context) -> recordRow.accept(row, context.commands())));
        thrown = catchThrowable(() -> schedule.tick(1));
      }
      return run.outcome(run.world.skippedCommands(), thrown != null);
    }
  }
}
