package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.error.ScheduleError;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What is left after a tick that failed in an awkward place. */
@Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecoveryTest {
  private static final QuerySpec LEVELS = QuerySpec.builder().read(Level.class).build();

  enum Screen {
    LEVEL,
    MENU
  }

  /** Stands for a heap that is too full to describe a failure. */
  private static final class Indescribable extends Exception {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new OutOfMemoryError("no room for a message");
    }
  }

  @AutoClose private final World world = World.create();
  private final List<String> log = new ArrayList<>();
  private final CountDownLatch onWorker = new CountDownLatch(1);

  /** Occupies the calling thread until a worker has taken the other system. */
  private final SystemSpec hold =
      SystemSpec.builder("hold").once(context -> onWorker.await()).onCallingThread();

  @Test
  void aFailureThatAWorkerCannotDescribeEndsTheTick() {
    AtomicBoolean broken = new AtomicBoolean(true);
    SystemSpec faulty =
        SystemSpec.builder("faulty")
            .once(context -> {
              onWorker.countDown();
              if (broken.getAndSet(false)) {
                throw new Indescribable();
              }
            });
    SystemSpec sower = SystemSpec.builder("sower").once(context -> context.commands().spawn());
    try (Schedule schedule = Fixtures.eager(world, 2).add(hold).chain(sower, faulty).build()) {
      assertThatThrownBy(() -> schedule.tick(1)).isInstanceOf(OutOfMemoryError.class);
      assertThat(world.entityCount()).isOne();
      schedule.tick(1);
      assertThat(world.entityCount()).isEqualTo(2);
    }
  }

  @Test
  void anInterruptStaysSetWhenTheCallerWasHelpingAWorker() {
    world.spawnMany(64, List.of(Level.class), (i, row) -> {});
    Thread caller = Thread.currentThread();
    CountDownLatch onCaller = new CountDownLatch(1);
    SystemSpec split =
        SystemSpec.builder("split")
            .stateless()
            .each(
                LEVELS,
                (row, context) -> {
                  if (Thread.currentThread().equals(caller)) {
                    onCaller.countDown();
                    caller.interrupt();
                    Thread.sleep(Long.MAX_VALUE);
                  }
                  onWorker.countDown();
                  onCaller.await();
                });
    try (Schedule schedule = Fixtures.eager(world, 2).add(hold, split).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .hasCauseInstanceOf(InterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void theWorldsOwnCommandsAreAppliedBeforeAFailedTickThrows() {
    SystemSpec sower = SystemSpec.exclusive("sower", whole -> whole.commands().spawn());
    try (Schedule schedule = Fixtures.eager(world, 1).add(sower, failing("faulty")).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1));
      assertThat(world.entityCount()).isOne();
    }
  }

  @Test
  @SuppressWarnings("MustBeClosedChecker") // The loop is left open on purpose.
  void aLoopThatAFailedSystemLeftOpenCostsNoOtherSystemItsCommands() {
    world.spawn(Level.class);
    SystemSpec sower = SystemSpec.builder("sower").once(context -> context.commands().spawn());
    SystemSpec careless =
        SystemSpec.exclusive(
            "careless",
            whole -> {
              assertThat(whole.query(LEVELS).rows().next()).isTrue();
              throw new IOException("in the loop");
            });
    try (Schedule schedule = Fixtures.eager(world, 1).add(sower, careless).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .hasRootCauseMessage("in the loop");
      assertThat(world.entityCount()).isEqualTo(2);
    }
  }

  @Test
  void leavingAStateCancelsItsFailedEnterSystem() {
    world.setResource(Screen.LEVEL);
    try (Schedule schedule =
        Fixtures.eager(world, 1)
            .add(failing("load").onEnter(Screen.LEVEL))
            .add(Fixtures.logging("unload", log).onExit(Screen.LEVEL))
            .add(Fixtures.logging("menu", log).onEnter(Screen.MENU))
            .build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1));
      world.setResource(Screen.MENU);
      Fixtures.tick(schedule, 2);
    }
    assertThat(log).containsExactly("unload", "menu");
  }

  @Test
  void aFailedSystemSeesItsRemovalsAgainButNotTheEventsThatItRead() {
    long entity = world.spawn(Level.class, Spot.class);
    AtomicBoolean broken = new AtomicBoolean(true);
    SystemSpec mourner =
        SystemSpec.builder("mourner")
            .receives(Ping.class)
            .each(
                QuerySpec.builder().read(Spot.class).removed(Level.class).build(),
                (row, context) -> {
                  log.add("ping " + context.reader(Ping.class).next());
                  assertThat(broken.getAndSet(false)).isFalse();
                });
    try (Schedule schedule = Fixtures.eager(world, 1).add(mourner).build()) {
      world.remove(entity, Level.class);
      world.writer(Ping.class).send(new Ping(1));
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1));
      Fixtures.tick(schedule, 2);
    }
    assertThat(log).containsExactly("ping true", "ping false");
  }

  @Test
  void aWorkersInterruptDoesNotReachTheNextSystem() {
    CountDownLatch finished = new CountDownLatch(1);
    SystemSpec waiter =
        SystemSpec.builder("waiter").once(context -> finished.await()).onCallingThread();
    SystemSpec untidy =
        SystemSpec.builder("untidy").once(context -> Thread.currentThread().interrupt());
    SystemSpec next =
        SystemSpec.builder("next")
            .once(context -> {
              log.add("interrupted " + Thread.currentThread().isInterrupted());
              finished.countDown();
            });
    try (Schedule schedule = Fixtures.eager(world, 2).add(waiter).chain(untidy, next).build()) {
      schedule.tick(1);
    }
    assertThat(log).containsExactly("interrupted false");
  }

  private static SystemSpec failing(String name) {
    return SystemSpec.builder(name)
        .once(context -> {
          throw new IOException(name);
        });
  }
}
