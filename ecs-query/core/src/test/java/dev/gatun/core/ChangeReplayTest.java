package dev.gatun.core;

import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Disabled;
import dev.gatun.core.Samples.Aim;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * After a schedule is restored, systems with random filters visit the same rows in the same order.
 */
class ChangeReplayTest {
  private static final List<Object> VALUES =
      List.of(
          Samples.at(1), new Health(1), new Burning(1), new Aim(0), new Frozen(), new Disabled());
  private static final QuerySpec ALL = QuerySpec.builder().including(Disabled.class).build();

  private final List<String> visits = new ArrayList<>();

  @Property(tries = 30, seed = "14")
  void aReplayVisitsWhatTheOriginalDid(@ForAll long seed) {
    try (World world = World.create();
        World other = World.create();
        Schedule schedule = scheduleOf(world, seed);
        Schedule twin = scheduleOf(other, seed);
        Snapshot snapshot = Snapshot.of(schedule)) {
      for (int round = 1; round <= 4; round++) {
        var _ = play(schedule, world, seed - round);
        snapshot.capture(schedule);
        List<String> original = play(schedule, world, seed + round);
        snapshot.restore(schedule);
        assertThat(play(schedule, world, seed + round)).isNotEmpty().isEqualTo(original);
        snapshot.restore(twin);
        assertThat(play(twin, other, seed + round)).isEqualTo(original);
      }
    }
  }

  private Schedule scheduleOf(World world, long seed) {
    Random random = new Random(seed);
    ScheduleBuilder builder = Schedule.builder(world).threads(1);
    for (int i = 0; i < 12; i++) {
      String name = "system" + i;
      QuerySpec spec = randomSpec(random);
      int budget = 1 + random.nextInt(4);
      builder.add(
          random.nextBoolean()
              ? SystemSpec.builder(name).each(spec, (row, _) -> visits.add(name + row.entity()))
              : SystemSpec.builder(name)
                  .query(spec)
                  .once(context -> {
                    int limit = visits.size() + budget;
                    context
                        .query(spec)
                        .forEachWhile(
                            row -> visits.add(name + row.entity()) && visits.size() < limit);
                  }));
    }
    return builder.build();
  }

  private static QuerySpec randomSpec(Random random) {
    List<Kind> filters = List.of(Kind.ADDED, Kind.CHANGED, Kind.REMOVED);
    List<Kind> others = List.of(Kind.WITH, Kind.WITHOUT, Kind.WRITE, Kind.CHANGED, Kind.REMOVED);
    List<Object> values = new ArrayList<>(VALUES.subList(0, VALUES.size() - 1));
    Collections.shuffle(values, random);
    QuerySpec.Builder builder = QuerySpec.builder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      List<Kind> kinds = i == 0 ? filters : others;
      builder.term(
          kinds.get(random.nextInt(kinds.size())), ComponentType.of(values.get(i).getClass()));
    }
    return builder.build();
  }

  /** It ends with changes that no system has run on, as a capture may find them. */
  private List<String> play(Schedule schedule, World world, long seed) {
    Random random = new Random(seed);
    visits.clear();
    for (int tick = 0; tick < 8; tick++) {
      schedule.tick(1);
      world.spawnMany(
          random.nextInt(12), VALUES.stream().filter(_ -> random.nextInt(3) == 0).toList());
      List<Long> entities = visit(world.query(ALL));
      for (int i = 0; !entities.isEmpty() && i < 30; i++) {
        long entity = entities.get(random.nextInt(entities.size()));
        Object value = VALUES.get(random.nextInt(VALUES.size()));
        int kind = random.nextInt(12);
        if (kind == 0 || !world.isAlive(entity)) {
          world.despawn(entity);
        } else if (kind < 6) {
          world.remove(entity, value.getClass());
        } else {
          world.add(entity, value);
        }
      }
    }
    return List.copyOf(visits);
  }
}
