package dev.gatun.hardening.limits;

import static dev.gatun.error.MemoryError.BUDGET_EXCEEDED;
import static dev.gatun.hardening.limits.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.command.Commands;
import dev.gatun.error.GatunException;
import dev.gatun.event.Events;
import dev.gatun.hardening.AimRef;
import dev.gatun.hardening.HealthRef;
import dev.gatun.hardening.Kinds;
import dev.gatun.hardening.Kinds.Aim;
import dev.gatun.hardening.Kinds.Health;
import dev.gatun.hardening.Kinds.Hit;
import dev.gatun.hardening.Kinds.Mood;
import dev.gatun.hardening.Kinds.Notes;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.spatial.Position;
import dev.gatun.world.World;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The budget runs out at every kind of step, and memory comes back. */
class BudgetTest {
  private static final int COUNT = 3_000;

  /** Budgets from too small for anything to large enough for all. */
  private static final List<Integer> BUDGETS =
      IntStream.range(9, 140).mapToObj(i -> i * 8_000).toList();

  @Test
  void aBulkSpawnHappensWholeOrNotAtAll() {
    Set<Integer> counts = new HashSet<>();
    for (int budget : BUDGETS) {
      try (World world = World.builder().memoryBudget(budget).build()) {
        world.spawn(new Health(0));
        long before = world.stateHash();
        try {
          world.spawnMany(
              2 * COUNT, List.of(new Health(1), new Position(0, 0, 0), new Aim(0), Notes.class));
        } catch (GatunException e) {
          assertThat(e.code()).isEqualTo(BUDGET_EXCEEDED);
          assertThat(world.stateHash()).as("budget %s", budget).isEqualTo(before);
        }
        assertThat(world.query(AimRef.class).count()).isEqualTo(world.entityCount() - 1);
        assertThat(world.memory().bytesHeld()).isLessThanOrEqualTo(budget);
        counts.add(world.entityCount());
      }
    }
    assertThat(counts).containsExactlyInAnyOrder(1, 1 + 2 * COUNT);
  }

  /** Whatever is left must equal a world without a budget that got the calls that fitted. */
  @Test
  void eachCommandAppliesWholeOrNotAtAll() {
    Set<Integer> applied = new HashSet<>();
    for (int budget : BUDGETS) {
      try (World world = World.builder().memoryBudget(budget).build();
          World model = World.create()) {
        long root = world.spawn(new Health(0));
        untilFull(() -> record(world.commands(), root, COUNT));
        untilFull(world::flush);
        int done = world.entityCount() - 1 + world.relations().linkCount(Kinds.LIKES);
        assertThat(model.spawn(new Health(0))).isEqualTo(root);
        for (long child : world.hierarchy().children(root)) {
          int i = world.get(child, Health.class).points();
          model.hierarchy().spawnChild(root, new Health(i), new Position(i, 0, 0), new Aim(root));
          if (world.relations().has(child, Kinds.LIKES, root)) {
            model.relations().link(child, Kinds.LIKES, root);
          }
        }
        assertThat(contents(world)).as("budget %s", budget).isEqualTo(contents(model));
        world.flush();
        assertThat(contents(world)).as("none waits").isEqualTo(contents(model));
        applied.add(done);
      }
    }
    assertThat(applied).contains(COUNT).hasSizeGreaterThan(5);
  }

  @Test
  void aCommandThatDoesNotFitCostsNoOther() {
    try (World world = World.builder().memoryBudget(200_000).build()) {
      long doomed = world.spawn(new Health(0));
      world.commands().spawn(new Position(1, 2, 3));
      world.commands().despawn(doomed);
      untilFull(() -> IntStream.range(0, 200_000).forEach(_ -> world.spawn(new Health(1))));
      untilFull(() -> IntStream.range(0, 200_000).forEach(_ -> world.spawn(new Position(0, 0, 0))));

      assertRefused(BUDGET_EXCEEDED, "budget", world::flush);
      assertThat(world.isAlive(doomed)).isFalse();
    }
  }

  @Test
  void aSystemThatQueuesWithoutEndFailsItsTickAndItsMemoryComesBack() {
    SystemSpec flood =
        SystemSpec.builder("flood")
            .once(context ->
                record(context.commands(), context.commands().spawn(), Integer.MAX_VALUE));
    try (World world = World.builder().memoryBudget(8 << 20).build();
        Schedule schedule = Schedule.builder(world).add(flood).build()) {
      assertRefused(BUDGET_EXCEEDED, "flood", () -> schedule.tick(1));
      assertThat(world.entityCount()).isZero();
      schedule.setEnabled("flood", false);
      world.memory().trim();
      assertThat(world.memory().bytesHeld()).isZero();
      schedule.tick(1);
    }
  }

  @Test
  void aMassDespawnGivesBackAllButTheEntityIndex() {
    int many = 100_000;
    try (World world = World.create()) {
      long root = world.spawn(new Health(0));
      record(world.commands(), root, 10);
      world.flush();
      Events.Reader<Hit> hits = world.reader(Hit.class);
      long doomed = world.spawn();
      record(world.commands(), doomed, 2 * many);
      world.flush();
      IntStream.range(0, many).forEach(i -> world.writer(Hit.class).send(new Hit(i, Mood.CALM)));
      while (hits.next()) {
        assertThat(hits.get().mood()).isSameAs(Mood.CALM);
      }
      long full = world.stateHash();
      try (Snapshot snapshot = Snapshot.of(world)) {
        world.despawn(doomed);
        long few = world.stateHash();
        assertThat(world.memory().bytesHeld()).isGreaterThan(200L * many);

        world.memory().trim();
        assertThat(world.memory().bytesHeld()).isLessThan(20L * many);
        assertThat(world.stateHash()).isEqualTo(few);
        assertThat(world.relations().sources(Kinds.LIKES, root)).hasSize(5);
        world.writer(Hit.class).send(new Hit(7, Mood.ANGRY));
        assertThat(hits.next() ? hits.get().damage() : 0).isEqualTo(7);
        snapshot.restore(world);
        assertThat(world.stateHash()).isEqualTo(full);
      }
    }
  }

  /** Records so many commands, which take turns to spawn a child and to link it. */
  private static void record(Commands commands, long root, int count) {
    long child = 0;
    for (int i = 0; i < count; i++) {
      if (i % 2 == 0) {
        child = commands.spawnChild(root, new Health(i), new Position(i, 0, 0), new Aim(root));
      } else {
        commands.link(child, Kinds.LIKES, root);
      }
    }
  }

  private static List<Object> contents(World world) {
    List<Object> contents = new ArrayList<>(List.of(world.stateHash(), world.entityCount()));
    contents.add(world.query(HealthRef.class).count());
    contents.add(world.query(QuerySpec.builder().with(Aim.class).build()).count());
    return contents;
  }

  private static void untilFull(Runnable work) {
    try {
      work.run();
    } catch (GatunException e) {
      assertThat(e.code()).isEqualTo(BUDGET_EXCEEDED);
    }
  }
}
