package dev.gatun.schedule;

import static dev.gatun.schedule.Fixtures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.error.WorldError;
import dev.gatun.event.Events;
import dev.gatun.internal.schedule.pool.Pool;
import dev.gatun.memory.block.Budget;
import dev.gatun.query.QuerySpec;
import dev.gatun.schedule.Fixtures.Level;
import dev.gatun.schedule.Fixtures.Ping;
import dev.gatun.schedule.Fixtures.Speed;
import dev.gatun.schedule.Fixtures.Spot;
import dev.gatun.system.Each;
import dev.gatun.system.Phase;
import dev.gatun.system.Time;
import dev.gatun.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static final QuerySpec LEVELS = QuerySpec.builder().write(Level.class).build();

  record Gravity(float pull) {}

  static final class Needy {
    private Needy() {}

    @Each
    static void fall(SpeedMut speed, Gravity gravity) {
      speed.y(speed.y() - gravity.pull());
    }
  }

  @AutoClose private final World world = World.create();
  private final AtomicBoolean broken = new AtomicBoolean(true);
  private final List<String> log = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aFailureKeepsFinishedCommandsDropsItsOwnAndLeavesTheScheduleWorking(int threads) {
    world.spawnMany(1000, List.of(Level.class), (i, row) -> row.set(new Level(i)));
    SystemSpec faulty =
        SystemSpec.builder("faulty")
            .stateless()
            .sends(Ping.class)
            .each(
                LEVELS,
                (row, context) -> {
                  context.commands().spawn(Speed.class);
                  context.writer(Ping.class).send(new Ping(0));
                  if (broken.get() && row.get(Level.class).value() >= 700) {
                    throw new IOException("row " + row.get(Level.class).value());
                  }
                });
    SystemSpec before =
        SystemSpec.builder("before").once(context -> context.commands().spawn(Spot.class));
    try (Events.Reader<Ping> pings = world.reader(Ping.class);
        Schedule schedule =
            Fixtures.eager(world, threads)
                .chain(before, faulty, Fixtures.logging("after", log))
                .build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .hasMessageContaining("system faulty")
          .hasCauseInstanceOf(IOException.class)
          .hasRootCauseMessage("row 700");
      assertThat(world.entityCount()).isEqualTo(1001);
      assertThat(pings.pending()).isZero();
      assertThat(log).isEmpty();

      broken.set(false);
      schedule.tick(1);
      assertThat(world.entityCount()).isEqualTo(2002);
      assertThat(pings.pending()).isEqualTo(1000);
      assertThat(log).containsExactly("after");
    }
  }

  @Test
  void runningSystemsFinishAndAllFailuresAreReported() {
    CountDownLatch started = new CountDownLatch(2);
    Function<String, SystemSpec> failing =
        name ->
            SystemSpec.builder(name)
                .once(context -> {
                  started.countDown();
                  assertThat(started.await(30, TimeUnit.SECONDS)).isTrue();
                  Thread.sleep(name.equals("slow") ? 50 : 0);
                  throw new AssertionError(name);
                });
    try (Schedule schedule =
        Fixtures.eager(world, 2).add(failing.apply("slow"), failing.apply("fast")).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
          .hasRootCauseMessage("slow")
          .satisfies(e -> assertThat(e.getSuppressed()[0]).hasRootCauseMessage("fast"));
    }
  }

  @Test
  void aFailedSystemIsStillDueAndSeesItsChangesAgain() {
    world.spawn(Level.class);
    QuerySpec changed = QuerySpec.builder().changed(Level.class).build();
    SystemSpec start =
        SystemSpec.builder("start")
            .each(
                changed,
                (row, context) -> {
                  log.add("try");
                  assertThat(broken.getAndSet(false)).isFalse();
                });
    try (Schedule schedule = Fixtures.eager(world, 1).add(start.inPhase(Phase.STARTUP)).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1));
      Fixtures.tick(schedule, 3);
    }
    assertThat(log).containsExactly("try", "try");
  }

  @Test
  void aFailingCommandNamesItsSystemAndSparesOtherSystems() {
    try (World strict = World.builder().strictCommands(true).build()) {
      long dead = strict.spawn();
      strict.despawn(dead);
      try (Schedule schedule =
          Fixtures.eager(strict, 2)
              .add(
                  SystemSpec.builder("reaper")
                      .once(context -> context.commands().despawn(dead))
                      .runIf(broken::get))
              .add(SystemSpec.builder("sower").once(context -> context.commands().spawn()))
              .build()) {
        assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1))
            .hasMessageContaining("system reaper")
            .hasMessageContaining("E301");
        broken.set(false);
        schedule.tick(1);
      }
      assertThat(strict.entityCount()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void anInterruptEndsTheTickAndStaysSet(int threads) {
    Thread caller = Thread.currentThread();
    SystemSpec interrupter =
        SystemSpec.builder("interrupter")
            .once(context -> {
              context.commands().spawn();
              if (broken.getAndSet(false)) {
                caller.interrupt();
              }
            });
    try (Schedule schedule =
        Fixtures.eager(world, threads)
            .add(SystemSpec.builder("idle").once(context -> {}))
            .chain(interrupter, Fixtures.logging("after", log))
            .build()) {
      assertFails(ScheduleError.INTERRUPTED, () -> schedule.tick(1));
      assertFails(ScheduleError.INTERRUPTED, () -> schedule.tick(1));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(log).isEmpty();
      assertThat(world.entityCount()).isOne();

      schedule.tick(1);
      assertThat(log).containsExactly("after");
      assertThat(world.resource(Time.class).tick()).isEqualTo(2);
    }
  }

  @Test
  void anInterruptWhileTheCallerWaitsLetsTheWorkerFinish() {
    Thread caller = Thread.currentThread();
    CountDownLatch onWorker = new CountDownLatch(1);
    SystemSpec hold =
        SystemSpec.builder("hold").once(context -> onWorker.await()).onCallingThread();
    SystemSpec slow =
        SystemSpec.builder("slow")
            .once(context -> {
              onWorker.countDown();
              while (!(LockSupport.getBlocker(caller) instanceof Pool)) {
                Thread.sleep(1);
              }
              caller.interrupt();
              Thread.sleep(50);
              log.add("finished");
            });
    try (Schedule schedule =
        Fixtures.eager(world, 2).add(hold).chain(slow, Fixtures.logging("after", log)).build()) {
      assertFails(ScheduleError.INTERRUPTED, () -> schedule.tick(1));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(log).containsExactly("finished");
    }
  }

  @Test
  void onlyAnExclusiveSystemMayCallTheWorld() {
    try (Schedule schedule = Fixtures.eager(world, 1).build()) {
      schedule.add(
          SystemSpec.builder("ordinary")
              .once(context -> assertFails(WorldError.WORLD_BUSY, world::entityCount)),
          SystemSpec.exclusive(
              "exclusive",
              whole -> {
                whole.spawn();
                CompletableFuture.runAsync(
                        () -> {
                          assertFails(WorldError.WORLD_BUSY, whole::spawn);
                          assertFails(WorldError.WORLD_BUSY, () -> schedule.tick(1));
                        })
                    .join();
                assertFails(WorldError.WORLD_BUSY, () -> schedule.tick(1));
                assertFails(WorldError.WORLD_BUSY, whole::close);
                assertFails(ScheduleError.SCHEDULE_BUSY, () -> schedule.remove("ordinary"));
                assertFails(ScheduleError.SCHEDULE_BUSY, schedule::close);
              }));
      Fixtures.tick(schedule, 2);
    }
    assertThat(world.entityCount()).isEqualTo(2);
  }

  @Test
  void aFailureIsNotTakenForTheSystemsOwnByItsWording() {
    GatunException lookalike =
        WorldError.MISSING_RESOURCE.exception("The system load needs a file.");
    SystemSpec load =
        SystemSpec.builder("load")
            .once(context -> {
              throw lookalike;
            });
    try (Schedule schedule = Fixtures.eager(world, 1).add(load).build()) {
      assertFails(ScheduleError.SYSTEM_FAILED, () -> schedule.tick(1)).cause().isSameAs(lookalike);
    }
  }

  @Test
  void aMissingResourceNamesTheSystemThatAsked() {
    long entity = world.spawn(Speed.class);
    try (Schedule schedule = Fixtures.eager(world, 2).add(NeedySystems.FALL).build()) {
      assertFails(WorldError.MISSING_RESOURCE, () -> schedule.tick(1))
          .hasMessageContaining("Needy.fall")
          .hasMessageContaining("Gravity");

      world.setResource(new Gravity(2));
      schedule.tick(1);
      world.setResource(new Gravity(3));
      schedule.tick(1);
    }
    assertThat(world.get(entity, Speed.class).y()).isEqualTo(-5);
  }

  @Test
  void parametersThrowOutsideTheirRun() {
    world.spawn(Level.class);
    List<Runnable> uses = new ArrayList<>();
    SystemSpec leak =
        SystemSpec.builder("leak")
            .sends(Ping.class)
            .query(LEVELS)
            .lookup(LevelLookup.class)
            .each(
                LEVELS,
                (row, context) ->
                    uses.addAll(
                        List.of(
                            row.view(LevelMut.class)::value,
                            context.commands()::spawn,
                            context.query(LEVELS)::count,
                            context::time,
                            () -> context.lookup(LevelLookup.class).moveTo(1),
                            () -> context.scratch().allocate(1),
                            () -> context.writer(Ping.class).send(new Ping(1)))));
    try (Schedule schedule = Fixtures.eager(world, 1).add(leak).build()) {
      schedule.tick(1);
      assertThat(uses).hasSize(7).allSatisfy(use -> assertFails(WorldError.STALE_VIEW, use::run));
    }
  }

  @Test
  void aLambdaGetsOnlyWhatItDeclared() {
    SystemSpec system =
        SystemSpec.builder("modest")
            .readsResource(Gravity.class)
            .once(context -> {
              assertFails(
                  WorldError.UNDECLARED_ACCESS,
                  () -> context.setResource(Gravity.class, new Gravity(1)));
              assertFails(WorldError.UNDECLARED_ACCESS, () -> context.query(LEVELS));
              assertFails(WorldError.UNDECLARED_ACCESS, () -> context.writer(Ping.class))
                  .hasMessageContaining("sends()");
              log.add("ran " + context.findResource(Gravity.class).isPresent());
            });
    try (Schedule schedule = Fixtures.eager(world, 1).add(system).build()) {
      schedule.tick(1);
    }
    assertThat(log).containsExactly("ran false");
    assertFails(
        ScheduleError.BAD_SYSTEM, () -> SystemSpec.builder("confused").writesResource(Level.class));
  }

  @Test
  void closingFreesMemoryInEitherOrder() {
    SystemSpec user =
        SystemSpec.builder("user").once(context -> context.scratch().allocate(1 << 20));
    Schedule first = Fixtures.eager(world, 1).add(user).build();
    Schedule second = Fixtures.eager(world, 1).add(user).build();
    first.tick(1);
    second.tick(1);
    Budget budget = world.core().store().budget();
    assertThat(budget.held()).isEqualTo(2 << 20);

    first.close();
    first.close();
    assertThat(budget.held()).isEqualTo(1 << 20);
    assertFails(ScheduleError.SCHEDULE_CLOSED, () -> first.tick(1));

    world.close();
    assertThat(budget.held()).isZero();
    assertFails(WorldError.CLOSED, () -> second.tick(1));
    second.close();
  }
}
