package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static dev.gatun.core.Samples.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.ComponentType;
import dev.gatun.core.Samples.Frozen;
import dev.gatun.core.Samples.Health;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.query.Rows;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Loops in which other readers run, that fail, or that are never closed. */
class InterruptedLoopTest {
  private static final QuerySpec HURT = QuerySpec.builder().changed(Health.class).build();
  private static final QuerySpec THAWED = QuerySpec.builder().removed(Frozen.class).build();

  @AutoClose private final World world = World.create();

  @Test
  void aReaderThatRunsAtEveryStepOfALoopSeesEachWriteOnce() {
    List<Long> all = List.of(spawnHealthy(), spawnHealthy(), spawnHealthy());
    Query<Row> hurt = world.query(HURT);
    assertThat(visit(hurt)).isEqualTo(all);

    List<Long> seen = new ArrayList<>();
    world
        .query(HealthMut.class)
        .forEach(health -> {
          health.points(1);
          seen.addAll(visit(hurt));
        });
    seen.addAll(visit(hurt));
    assertThat(seen).isEqualTo(all);
  }

  @Test
  void aColumnWrittenAfterAReaderRanIsNewsToIt() {
    long entity = spawnHealthy();
    Query<Row> hurt = world.query(HURT);

    world
        .query(HealthMut.class)
        .forEachChunk(chunk -> {
          assertThat(visit(hurt)).containsExactly(entity);
          chunk.column(ComponentType.of(Health.class), 0).set(ValueLayout.JAVA_INT, 0, 7);
        });
    assertThat(visit(hurt)).containsExactly(entity);
  }

  @Test
  void aLoopThatAnExclusiveSystemLeavesOpenEndsWithTheTick() {
    long first = world.spawn(at(1));
    Query<PositionRef> positions = world.query(PositionRef.class);
    List<Rows<PositionRef>> left = new ArrayList<>();
    try (Schedule schedule =
        Schedule.builder(world)
            .add(SystemSpec.exclusive("careless", _ -> left.add(positions.rows())))
            .build()) {
      schedule.tick(1);
    }

    world.despawn(first);
    long second = world.spawn(at(2), new Frozen());
    assertThat(visit(positions)).containsExactly(second);
    assertThat(left.getFirst().next()).isFalse();
  }

  @Test
  void lookupsFollowRemovalsAndTheReuseOfSlots() {
    Query<Row> thawed = world.query(THAWED);
    long entity = world.spawn(new Frozen());
    assertThat(thawed.contains(entity)).isFalse();
    world.remove(entity, Frozen.class);
    assertThat(thawed.contains(entity)).isTrue();

    world.despawn(entity);
    long successor = world.spawn(new Frozen());
    assertThat(thawed.contains(successor)).isFalse();
    world.remove(successor, Frozen.class);
    thawed.forEach(row -> assertThat(thawed.contains(row.entity())).isTrue());
    assertThat(thawed.contains(successor)).isFalse();
  }

  private long spawnHealthy() {
    return world.spawn(Health.class);
  }
}
