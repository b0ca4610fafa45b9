package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ScheduleError;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Asleep;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.SystemContext;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest {
  private static final QuerySpec LEVELS = QuerySpec.builder().write(Level.class).build();

  @AutoClose private final World world = World.create();

  @Test
  void independentSystemsOverlap() {
    CyclicBarrier meeting = new CyclicBarrier(3);
    SystemSpec.Action<SystemContext> meet = context -> meeting.await(30, TimeUnit.SECONDS);
    QuerySpec awake =
        QuerySpec.builder().write(Spot.class).read(Speed.class).without(Asleep.class).build();
    QuerySpec asleep =
        QuerySpec.builder().write(Spot.class).read(Speed.class).with(Asleep.class).build();
    try (Schedule schedule =
        Fixtures.eager(world, 3)
            .add(SystemSpec.builder("awake").query(awake).once(meet))
            .add(SystemSpec.builder("asleep").query(asleep).once(meet))
            .add(SystemSpec.builder("levels").query(LEVELS).once(meet).onCallingThread())
            .build()) {
      Fixtures.tick(schedule, 20);

      assertThat(schedule.systems()).allMatch(system -> system.runs() == 20);
    }
  }

  @Test
  void aSystemStartsOnceThoseBeforeItAreDoneWhileOthersStillRun() {
    CountDownLatch secondRan = new CountDownLatch(1);
    try (Schedule schedule =
        Schedule.builder(world)
            .threads(2)
            .add(
                SystemSpec.builder("slow")
                    .once(context -> assertThat(secondRan.await(30, TimeUnit.SECONDS)).isTrue()))
            .add(SystemSpec.builder("first").query(LEVELS).once(context -> {}))
            .add(SystemSpec.builder("second").query(LEVELS).once(context -> secondRan.countDown()))
            .build()) {
      schedule.tick(1);
    }
  }

  @Test
  void aSmallTableIsSplitOnceItsRowsProveCostly() {
    world.spawnMany(64, List.of(Level.class));
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    SystemSpec slow =
        SystemSpec.builder("slow")
            .stateless()
            .each(
                LEVELS,
                (row, context) -> {
                  threads.add(Thread.currentThread());
                  Thread.sleep(1);
                  if (context.time().tick() > 1) {
                    while (threads.size() < 2) {
                      Thread.sleep(1);
                    }
                  }
                });
    try (Schedule schedule = Schedule.builder(world).threads(2).add(slow).build()) {
      schedule.tick(1);
      assertThat(threads).containsExactly(Thread.currentThread());

      // A row takes at least its sleep, and now waits until a second thread has joined in.
      schedule.tick(1);
      assertThat(threads).hasSize(2);
    }
  }

  @Test
  void smallWorkStaysOnTheCallingThread() {
    world.spawnMany(1000, List.of(Level.class));
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Schedule schedule =
        Schedule.builder(world)
            .threads(4)
            .inlineBelow(Duration.ofHours(1))
            .add(
                SystemSpec.builder("rows")
                    .stateless()
                    .each(LEVELS, (row, context) -> threads.add(Thread.currentThread())))
            .add(SystemSpec.builder("other").once(context -> threads.add(Thread.currentThread())))
            .build()) {
      Fixtures.tick(schedule, 50);
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void systemsThatAreSkippedDoNotCountAsWork() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    SystemSpec skipped =
        SystemSpec.builder("skipped")
            .once(context -> {})
            .runIf(() -> {
              threads.add(Thread.currentThread());
              LockSupport.parkNanos(1_000_000);
              return false;
            });
    try (Schedule schedule = Schedule.builder(world).threads(2).add(skipped, skipped).build()) {
      schedule.tick(1);
      threads.clear();
      Fixtures.tick(schedule, 20);
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void pinnedAndExclusiveSystemsRunOnTheCallingThread() {
    world.spawnMany(1000, List.of(Level.class));
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Schedule schedule =
        Fixtures.eager(world, 4)
            .add(SystemSpec.builder("busy").once(context -> Thread.sleep(1)))
            .add(SystemSpec.builder("before").query(LEVELS).once(context -> {}))
            .add(
                SystemSpec.builder("pinned")
                    .stateless()
                    .each(LEVELS, (row, context) -> threads.add(Thread.currentThread()))
                    .onCallingThread())
            .add(SystemSpec.exclusive("alone", whole -> threads.add(Thread.currentThread())))
            .build()) {
      Fixtures.tick(schedule, 30);
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 8})
  void nestedLoopsRunEachIndexOnce(int threads) {
    AtomicIntegerArray visits = new AtomicIntegerArray(20 * 101);
    SystemSpec nested =
        SystemSpec.builder("nested")
            .once(context ->
                context
                    .parallel()
                    .forEach(
                        20,
                        1,
                        (outer, _) ->
                            context
                                .parallel()
                                .forEach(
                                    101,
                                    10,
                                    (from, to) -> {
                                      assertThat(to).isEqualTo(Math.min(from + 10, 101));
                                      IntStream.range(from, to)
                                          .forEach(i -> visits.incrementAndGet(101 * outer + i));
                                    })));
    try (Schedule schedule = Fixtures.eager(world, threads).add(nested, nested).build()) {
      Fixtures.tick(schedule, 10);
    }
    assertThat(IntStream.range(0, visits.length()).map(visits::get)).containsOnly(20);
  }

  @Test
  void aLoopRethrowsAndWorksAgain() {
    try (WorkerPool pool = WorkerPool.of(4)) {
      assertThatThrownBy(() -> pool.forEach(100, 1, (from, to) -> Objects.checkIndex(from, 40)))
          .isInstanceOf(IndexOutOfBoundsException.class)
          .hasMessageContaining("Index 40");

      AtomicLong covered = new AtomicLong();
      pool.forEach(Integer.MAX_VALUE, 1 << 28, (from, to) -> covered.addAndGet((long) to - from));
      assertThat(covered).hasValue(Integer.MAX_VALUE);
      assertFails(ScheduleError.BAD_SETTING, () -> pool.forEach(1, 0, (from, to) -> {}));
    }
  }

  @Test
  void manyWorldsShareOnePool() {
    long[] hashes = new long[16];
    try (WorkerPool pool = WorkerPool.of(4)) {
      pool.forEach(
          hashes.length,
          1,
          (run, _) -> {
            try (World own = World.builder().seed(run % 2).build();
                Schedule schedule =
                    Fixtures.eager(own, 1)
                        .pool(pool)
                        .add(SwarmSystems.JOSTLE, SwarmSystems.MOVE, SwarmSystems.MEASURE)
                        .build()) {
              own.spawnMany(2000, List.of(Spot.class, Speed.class));
              Fixtures.tick(schedule, 5);
              hashes[run] = own.stateHash();
            }
          });
    }
    assertThat(hashes[0]).isNotEqualTo(hashes[1]);
    for (int run = 2; run < hashes.length; run++) {
      assertThat(hashes[run]).isEqualTo(hashes[run % 2]);
    }
  }

  @Test
  void aScheduleClosesOnlyAPoolOfItsOwn() {
    try (WorkerPool shared = WorkerPool.of(2)) {
      Schedule own = Schedule.builder(world).threads(2).build();
      Schedule guest = Schedule.builder(world).pool(shared).build();
      own.close();
      guest.close();

      assertThat(List.of(own, guest))
          .extracting("context.pool.closed")
          .containsExactly(true, false);
    }
  }
}
