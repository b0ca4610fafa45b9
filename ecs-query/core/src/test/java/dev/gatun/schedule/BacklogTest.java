package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static dev.gatun.schedule.Fixtures.eager;
import static dev.gatun.schedule.Fixtures.tick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Event;
import dev.gatun.component.Transient;
import dev.gatun.error.MemoryError;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Backlog;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.Row;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.world.World;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BacklogTest {
  private static final int MANY = Event.DEFAULT_BACKLOG + 10;

  @Event(backlog = Event.DEFAULT_BACKLOG)
  record Chatter() {}

  @Transient
  @Event
  record Keystroke(int key) {}

  @AutoClose private final World world = World.create();
  private long received;

  private final SystemSpec flood =
      SystemSpec.builder("flood")
          .sends(Ping.class)
          .once(context -> send(context.writer(Ping.class), MANY));

  private final SystemSpec count =
      SystemSpec.builder("count")
          .receives(Ping.class)
          .once(context -> received += drain(context.reader(Ping.class)));

  @Test
  void aSystemThatRunsInEachTickLosesNothingAndAnIdleOneThrowsOnce() {
    try (Schedule schedule = eager(world, 2).add(count).add(flood).build()) {
      tick(schedule, 2);
      assertThat(received).isEqualTo(MANY);

      schedule.setEnabled("count", false);
      tick(schedule, 2);
      schedule.setEnabled("count", true);
      schedule.setEnabled("flood", false);
      try (Snapshot behind = Snapshot.of(schedule)) {
        for (int run = 0; run < 2; run++) {
          received = 0;
          assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
              .hasMessageContaining("E319")
              .hasMessageContaining(String.valueOf(3 * MANY - Event.DEFAULT_BACKLOG));
          schedule.tick(1);
          assertThat(received).isEqualTo(Event.DEFAULT_BACKLOG);
          behind.restore(schedule);
        }
      }
    }
  }

  @Test
  void aBacklogAsksForDroppingEvenIfItIsTheUsualOne() {
    Events.Reader<Chatter> reader = world.reader(Chatter.class);
    Events.Writer<Chatter> writer = world.writer(Chatter.class);
    for (int i = 0; i < MANY; i++) {
      writer.send(new Chatter());
    }

    assertThat(reader.pending()).isEqualTo(Event.DEFAULT_BACKLOG);
    assertThat(reader.missed()).isEqualTo(10);
  }

  @Test
  void removalsReachReadersAndFiltersWholeAndAnIdleFilterThrowsOnce() {
    long[] matches = {0};
    SystemSpec filter =
        SystemSpec.builder("filter")
            .each(QuerySpec.builder().removed(Asleep.class).build(), (row, _) -> matches[0]++);
    Query<Row> idle = world.query(QuerySpec.builder().removed(Asleep.class).build());
    Removals<Asleep> reader = world.removals(Asleep.class);
    try (Schedule schedule = eager(world, 1).add(filter).build()) {
      world.spawnMany(MANY, List.of(new Asleep()));
      schedule.tick(1);
      world.removeFromAll(world.query(AsleepRef.class), Asleep.class);
      schedule.tick(1);
    }

    assertThat(matches[0]).isEqualTo(MANY);
    assertThat(drain(reader)).isEqualTo(MANY);

    world.remove(world.spawn(new Asleep()), Asleep.class);
    assertFails(WorldError.READER_FELL_BEHIND, () -> idle.forEach(_ -> {}));
    assertThat(idle.count()).isEqualTo(Event.DEFAULT_BACKLOG);
    assertThat(world.despawn(world.spawn())).isTrue();
  }

  @Test
  void pastTheBudgetASendIsRefusedAndASystemSendsNothing() {
    try (World small = World.builder().memoryBudget(1 << 20).build()) {
      Events.Reader<Ping> reader = small.reader(Ping.class);
      send(small.writer(Ping.class), 60_000);
      SystemSpec more =
          SystemSpec.builder("more")
              .sends(Ping.class)
              .once(context -> send(context.writer(Ping.class), 10_000));
      try (Schedule schedule = eager(small, 1).add(more).build()) {
        assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
            .hasMessageContaining("E101");
      }
      assertThat(reader.pending()).isEqualTo(60_000);

      assertFails(MemoryError.BUDGET_EXCEEDED, () -> send(small.writer(Ping.class), 10_000));
      assertThat(drain(reader)).isEqualTo(1 << 16);
    }
  }

  @Test
  void pastTheBudgetADespawnWorksAndItsReaderThrowsOnce() {
    try (World small = World.builder().memoryBudget(1 << 20).build()) {
      Removals<Level> reader = small.removals(Level.class);
      long last = 0;
      for (int i = 0; i < 200_000; i++) {
        last = small.spawn(new Level(i));
        small.despawn(last);
      }

      assertFails(WorldError.READER_FELL_BEHIND, reader::next);
      List<Long> rest = new ArrayList<>();
      reader.forEach(rest::add);
      assertThat(rest).endsWith(last).isSorted();
      assertThat(rest.size() + reader.missed()).isEqualTo(200_000);
    }
  }

  @Test
  void droppedReadersAreCollectedAndChangeNoHash() {
    Events.Reader<Ping> kept = world.reader(Ping.class);
    WeakReference<?> events = new WeakReference<>(world.reader(Ping.class));
    WeakReference<?> removals = new WeakReference<>(world.removals(Level.class));
    world.despawn(world.spawn(new Level(1)));
    send(world.writer(Ping.class), 3);
    assertThat(drain(kept)).isEqualTo(3);
    long hash = world.stateHash();

    System.gc();
    world.memory().trim();

    assertThat(events.get()).isNull();
    assertThat(removals.get()).isNull();
    assertThat(world.stateHash()).isEqualTo(hash);
    long held = world.memory().bytesHeld();
    for (int i = 0; i < 10_000; i++) {
      world.despawn(world.spawn(new Level(i)));
    }
    assertThat(world.memory().bytesHeld() - held).isLessThan(10_000 * Long.BYTES);
  }

  @Test
  void transientEventsAreNoState() {
    List<Integer> keys = new ArrayList<>();
    SystemSpec type =
        SystemSpec.builder("type")
            .receives(Keystroke.class)
            .once(context -> context.reader(Keystroke.class).forEach(each -> keys.add(each.key())));
    Events.Writer<Keystroke> keyboard = world.writer(Keystroke.class);
    try (Schedule schedule = eager(world, 1).add(type).build()) {
      long quiet = world.stateHash();
      keyboard.send(new Keystroke(1));
      assertThat(world.stateHash()).isEqualTo(quiet);
      try (Snapshot snapshot = Snapshot.of(schedule)) {
        schedule.tick(1);
        keyboard.send(new Keystroke(2));
        snapshot.restore(schedule);
        schedule.tick(1);
      }
    }

    assertThat(keys).containsExactly(1, 2);
  }

  private static void send(Events.Writer<Ping> writer, int count) {
    for (int i = 0; i < count; i++) {
      writer.send(new Ping(i));
    }
  }

  private static long drain(Backlog reader) {
    long count = 0;
    while (reader.next()) {
      count++;
    }
    return count;
  }
}
