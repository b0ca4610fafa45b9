package dev.gatun.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.FieldType;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.query.Row;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random systems with random access, watched at the cells that they really touch. */
class RandomSchedulesTest {
  private static final Layout ONE_LONG = Layout.builder().add("value", FieldType.LONG).build();
  private static final List<ComponentType<Struct>> TYPES =
      IntStream.range(0, 5)
          .mapToObj(i ->
              ComponentType.builder("random.C" + i, ONE_LONG)
                  .storage(i == 4 ? Storage.SPARSE : i == 3 ? Storage.PACKED : Storage.SPLIT)
                  .build())
          .toList();

  record Shared(long value) {}

  /** Notices two systems at one cell at once, or out of the order of adding, if one writes. */
  private static final class Watch {
    private static final class Cell {
      final Map<Integer, Boolean> inside = new HashMap<>();
      int lastWriter = -1;
      int lastUser = -1;
    }

    final Map<Object, Cell> cells = new HashMap<>();
    final List<String> faults = new ArrayList<>();

    synchronized void enter(int system, Map<Object, Boolean> touched) {
      touched.forEach((key, writes) -> {
        Cell cell = cells.computeIfAbsent(key, _ -> new Cell());
        if (writes ? !cell.inside.isEmpty() : cell.inside.containsValue(true)) {
          faults.add(system + " overlaps " + cell.inside + " at " + key);
        }
        if ((writes ? cell.lastUser : cell.lastWriter) > system) {
          faults.add(system + " is late at " + key);
        }
        cell.inside.put(system, writes);
        cell.lastUser = Math.max(cell.lastUser, system);
        cell.lastWriter = writes ? system : cell.lastWriter;
      });
    }

    synchronized void leave(int system) {
      cells.values().forEach(cell -> cell.inside.remove(system));
    }
  }

  @Property(tries = 60, seed = "20261225")
  void conflictingSystemsNeverOverlapAndTheResultIsThatOfASerialRun(@ForAll long seed) {
    assertThat(run(seed, 4)).isEqualTo(run(seed, 1));
  }

  private static long run(long seed, int threads) {
    SplittableRandom random = new SplittableRandom(seed);
    Watch watch = new Watch();
    try (World world = World.builder().seed(seed).build()) {
      world.setResource(new Shared(1));
      for (int i = 0; i < 200; i++) {
        world.spawn(TYPES.stream().filter(type -> random.nextBoolean()).toArray());
      }
      ScheduleBuilder builder = Fixtures.eager(world, threads);
      for (int system = 0, count = random.nextInt(2, 14); system < count; system++) {
        builder.add(
            switch (random.nextInt(10)) {
              case 0 -> SystemSpec.sync();
              case 1, 2, 3 -> splitSystem(system, random);
              default -> watchedSystem(system, random, watch);
            });
      }
      try (Schedule schedule = builder.build()) {
        for (int tick = 0; tick < 3; tick++) {
          schedule.tick(1);
          watch.cells.clear();
        }
        assertThat(watch.faults).as(schedule.explain()).isEmpty();
        return world.stateHash();
      }
    }
  }

  private static QuerySpec randomQuery(SplittableRandom random) {
    List<Kind> kinds =
        List.of(
            Kind.READ,
            Kind.WRITE,
            Kind.OPTIONAL_READ,
            Kind.OPTIONAL_WRITE,
            Kind.WITH,
            Kind.WITHOUT,
            Kind.WITHOUT,
            Kind.CHANGED,
            Kind.ANY_OF);
    QuerySpec.Builder query = QuerySpec.builder();
    for (ComponentType<?> type : TYPES) {
      if (random.nextBoolean()) {
        query.term(kinds.get(random.nextInt(kinds.size())), type);
      }
    }
    return query.build();
  }

  private static SystemSpec splitSystem(int number, SplittableRandom random) {
    QuerySpec query = randomQuery(random);
    return SystemSpec.builder("split" + number)
        .stateless()
        .sends(Ping.class)
        .each(
            query,
            (row, context) -> {
              long digest = stir(query, row, number);
              switch (context.random().nextInt(30)) {
                case 0 -> context.commands().despawn(row.entity());
                case 1 -> context.commands().spawn(TYPES.get(Math.floorMod(digest, TYPES.size())));
                case 2 -> context.writer(Ping.class).send(new Ping(digest));
                default -> {}
              }
            });
  }

  private static SystemSpec watchedSystem(int number, SplittableRandom random, Watch watch) {
    QuerySpec query = randomQuery(random);
    int extra = random.nextInt(8);
    SystemBuilder builder = SystemSpec.builder("watched" + number).query(query);
    Map<Object, Boolean> beyondRows = new HashMap<>();
    if (extra < 2) {
      builder =
          extra == 0 ? builder.readsResource(Shared.class) : builder.writesResource(Shared.class);
      beyondRows.put(Shared.class, extra == 1);
    } else if (extra < 4) {
      builder = extra == 2 ? builder.receives(Ping.class) : builder.sends(Ping.class);
      beyondRows.put(Ping.class, extra == 3);
    }
    SystemSpec system =
        builder.once(context -> {
          Map<Object, Boolean> touched = new HashMap<>(beyondRows);
          context
              .query(query)
              .forEach(row -> {
                for (ComponentType<Struct> type : TYPES) {
                  if (uses(query, type) && row.has(type)) {
                    touched.put(List.of(row.entity(), type), writes(query, type));
                  }
                }
              });
          watch.enter(number, touched);
          LockSupport.parkNanos(100_000);
          long[] digest = {extra < 2 ? context.resource(Shared.class).value() : number};
          if (extra == 2) {
            context.reader(Ping.class).forEach(ping -> digest[0] = 31 * digest[0] + ping.value());
          }
          context.query(query).forEach(row -> digest[0] = stir(query, row, digest[0]));
          if (extra == 1) {
            context.setResource(Shared.class, new Shared(digest[0]));
          } else if (extra == 3) {
            context.writer(Ping.class).send(new Ping(digest[0]));
          }
          context.commands().spawn(new Level(digest[0]));
          watch.leave(number);
        });
    return random.nextInt(5) == 0 ? system.onCallingThread() : system;
  }

  /** Mixes all that the row shows into all that it may write. */
  private static long stir(QuerySpec query, Row row, long start) {
    long digest = 31 * start + row.entity();
    for (ComponentType<Struct> type : TYPES) {
      if (uses(query, type) && row.has(type)) {
        Struct value = row.get(type);
        digest = 31 * digest + value.getLong("value");
        if (writes(query, type)) {
          row.set(value.set("value", digest));
        }
      }
    }
    return digest;
  }

  private static boolean uses(QuerySpec query, ComponentType<?> type) {
    return writes(query, type) || query.types(Kind.READ, Kind.OPTIONAL_READ).contains(type);
  }

  private static boolean writes(QuerySpec query, ComponentType<?> type) {
    return query.types(Kind.WRITE, Kind.OPTIONAL_WRITE).contains(type);
  }
}
