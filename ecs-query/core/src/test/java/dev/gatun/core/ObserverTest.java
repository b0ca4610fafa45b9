package dev.gatun.core;

import static dev.gatun.core.Samples.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.gatun.core.Samples.Burning;
import dev.gatun.core.Samples.Health;
import dev.gatun.core.Samples.Notes;
import dev.gatun.core.Samples.Position;
import dev.gatun.core.Samples.Velocity;
import dev.gatun.entity.Subscription;
import dev.gatun.world.World;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ObserverTest {
  @AutoClose private final World world = World.create();
  private final List<Object> heard = new ArrayList<>();

  @Test
  void waitingCallsTakeNoHeapAndNoBudget() {
    int count = 200_000;
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (World full = World.builder().memoryBudget(9 << 20).build()) {
      full.spawnMany(count, List.of(new Health(1)));
      long[] allocatedByFirstCall = {0};
      long[] points = {0};
      full.observe(Health.class)
          .onRemove((_, health) -> {
            if (points[0] == 0) {
              allocatedByFirstCall[0] = threads.getCurrentThreadAllocatedBytes();
            }
            points[0] += health.points();
          });
      var all = full.query(HealthRef.class);
      long before = threads.getCurrentThreadAllocatedBytes();
      full.despawnAll(all);

      assertThat(points[0]).isEqualTo(count);
      assertThat(allocatedByFirstCall[0] - before).isLessThan(8L * count);
    }
  }

  @Test
  void eachStorageKeepsItsValueWhileCallsWait() {
    List<Object> values =
        List.of(at(1), new Velocity((byte) 2, 3), new Burning(4), new Notes(List.of("five")));
    for (Class<?> type : List.of(Position.class, Velocity.class, Burning.class, Notes.class)) {
      world.observe(type).onRemove((_, value) -> heard.add(value));
    }
    List<Object> expected = new ArrayList<>();
    long root = world.spawn();
    for (int i = 0; i < 100; i++) {
      expected.add(values.get(i % values.size()));
      world.hierarchy().spawnChild(root, expected.getLast());
    }
    world.despawn(root);

    assertThat(heard).isEqualTo(expected);
  }

  @Test
  void anObserverHearsOfTheChangesBetweenItsAddingAndItsClosing() {
    List<Subscription> subscriptions = new ArrayList<>();
    world
        .observe(Health.class)
        .onAdd((_, _) -> {
          if (subscriptions.size() == 1) {
            subscriptions.add(world.observe(Health.class).onAdd((_, late) -> heard.add(late)));
            world.spawn(new Health(2));
          } else {
            subscriptions.getFirst().close();
          }
        });
    subscriptions.add(world.observe(Health.class).onAdd((_, _) -> heard.add("early")));
    world.spawnMany(2, List.of(new Health(1)));

    assertThat(heard).containsExactly("early", new Health(2));
  }

  @Test
  void anErrorInAnObserverCostsNoCommand() {
    world
        .observe(Health.class)
        .onAdd((_, _) -> {
          throw new AssertionError("unwell");
        });
    world.commands().add(world.commands().spawn(new Health(1)), at(1));
    world.commands().spawn(at(2));

    assertThatThrownBy(world::flush).hasMessage("unwell");
    assertThat(world.query(PositionRef.class).count()).isEqualTo(2);
  }

  @Test
  void anObserverMayCloseTheWorldDuringAFlush() {
    world
        .observe(Health.class)
        .onAdd((_, health) -> {
          heard.add(health);
          world.close();
        });
    world.commands().spawn(new Health(1));
    world.commands().spawn(new Health(2));
    world.flush();

    assertThat(heard).containsExactly(new Health(1));
  }
}
