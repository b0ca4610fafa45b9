package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Event;
import dev.gatun.event.Events;
import dev.gatun.persist.error.FileError;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.schedule.SystemBuilder;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.state.FormerName;
import dev.gatun.state.Stateful;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads a schedule's save into a program whose systems have changed. */
class ChangedScheduleTest {
  @AutoClose private final World old = World.create();
  @AutoClose private final World world = World.create();
  private final List<Schedule> schedules = new ArrayList<>();
  private final List<Object> heard = new ArrayList<>();
  @TempDir private Path folder;

  @Event
  record Ping(int n) {}

  @Event
  record Pong(int n) {}

  enum Screen {
    MENU
  }

  enum Page {
    MENU
  }

  @FormerName("Game")
  static final class Level {
    private Level() {}

    @Once
    @FormerName("setUp")
    static void build(World world) {
      world.spawn();
    }
  }

  static final class Tally implements Stateful {
    int runs;

    @Once
    void count() {
      runs++;
    }

    @Once
    void countAgain() {
      runs++;
    }

    @Override
    public void save(DataOutput out) throws IOException {
      out.writeInt(runs);
    }

    @Override
    public void restore(DataInput in) throws IOException {
      runs = in.readInt();
    }
  }

  @AfterEach
  void closeSchedules() {
    schedules.forEach(Schedule::close);
  }

  @Test
  void aStartUpSystemThatMayHaveBeenRenamedIsRefused() {
    Path file = save(ticked(startUp("Game.setUp")));
    Schedule now = schedule(world, startUp("Level.setUp"));
    refused(now, file).hasMessageContainingAll("Game.setUp", "Level.setUp", "renamedSystem");
    assertThat(SaveFile.loader().acceptLosses().load(now, file).losses()).hasSize(1);
    now.tick(1);
    assertThat(world.entityCount()).isEqualTo(2);
  }

  @Test
  void aRenamedStartUpSystemDoesNotRunAgain() {
    Path file = save(ticked(startUp("Game.setUp"), startUp("spawn")));
    Schedule now =
        schedule(
            world, SystemSpec.of(LevelSystems.ALL.getFirst()).inPhase(Phase.STARTUP), startUp("b"));
    SaveFile.loader().renamedSystem("spawn", "b").renamedSystem("x", "y").load(now, file);
    now.tick(1);
    assertThat(world.entityCount()).isEqualTo(2);
  }

  @Test
  void aNewStartUpSystemRunsThoughAnOrdinaryOneIsGone() {
    Path file =
        save(
            ticked(
                startUp("first"),
                startUp("unused").disabled(),
                SystemSpec.exclusive("a", _ -> {})));
    Schedule now = schedule(world, startUp("first"), startUp("second"));
    SaveFile.load(now, file);
    now.tick(1);
    assertThat(world.entityCount()).isEqualTo(2);
  }

  @Test
  void aStartUpSystemMaySimplyGo() {
    assertThat(SaveFile.load(schedule(world), save(ticked(startUp("first")))).losses()).isEmpty();
  }

  @Test
  void theFirstSavesDoNotSayWhichSystemsStartedUp() {
    try (Archive archive = Archive.empty()) {
      Path file = Path.of("src/test/resources/saves/version-1.gatun");
      archive.schedule().add(startUp("new"));
      SaveFile.load(archive.schedule(), file);
      archive.schedule().remove("never");
      refused(archive.schedule(), file).hasMessageContainingAll("never", "new");
    }
  }

  @Test
  void aStateThatMayHaveBeenRenamedIsRefused() {
    old.setResource(Screen.MENU);
    world.setResource(Page.MENU);
    Path file = save(ticked(SystemSpec.exclusive("show", World::spawn).onEnter(Screen.MENU)));
    refused(schedule(world, SystemSpec.exclusive("show", World::spawn).onEnter(Page.MENU)), file)
        .hasMessageContainingAll("Screen", "@FormerName");
  }

  @Test
  void anObjectsStateIsLostOnlyWithItsLastSystem() {
    Schedule before = Schedule.builder(old).threads(1).add(TallySystems.all(new Tally())).build();
    schedules.add(before);
    before.tick(1);
    Path file = save(before);
    Tally tally = new Tally();
    SaveFile.load(schedule(world, SystemSpec.of(TallySystems.all(tally).getFirst())), file);
    assertThat(tally.runs).isEqualTo(2);
    refused(schedule(world), file).hasMessageContainingAll("Tally.count ", "Tally.countAgain");
  }

  @Test
  void readersKeepTheirPlacesWhenTheyAreReordered() {
    Schedule before = schedule(old, listener("a", Ping.class, Pong.class));
    old.reader(Ping.class);
    for (int n = 1; n <= 3; n++) {
      old.writer(Ping.class).send(new Ping(n));
    }
    before.tick(1);
    old.writer(Ping.class).send(new Ping(4));
    old.writer(Pong.class).send(new Pong(5));
    heard.clear();

    Schedule now = schedule(world, listener("a", Pong.class, Ping.class));
    SaveFile.load(now, save(before));
    now.tick(1);
    assertThat(heard).containsExactly(new Pong(5), new Ping(4));
  }

  @Test
  void eventsThatWouldBeReadTwiceOrNeverAreRefused() {
    Schedule before = schedule(old, listener("early", Ping.class), listener("late", Ping.class));
    before.setEnabled("late", false);
    old.writer(Ping.class).send(new Ping(1));
    before.tick(1);
    Path file = save(before);

    refused(schedule(world, listener("early", Ping.class)), file)
        .hasMessageContainingAll("late", "never gets the 1");
    Schedule renamed = schedule(world, listener("first", Ping.class), listener("late", Ping.class));
    refused(renamed, file).hasMessageContainingAll("early", "gets 1 that it had read");
    SaveFile.loader().renamedSystem("early", "first").load(renamed, file);
    renamed.tick(1);
    assertThat(heard).containsExactly(new Ping(1));
  }

  private SystemSpec listener(String name, Class<?>... events) {
    SystemBuilder builder = SystemSpec.builder(name);
    List.of(events).forEach(builder::receives);
    return builder.once(context -> {
      for (Class<?> event : events) {
        Events.Reader<?> reader = context.reader(event);
        while (reader.next()) {
          heard.add(reader.get());
        }
      }
    });
  }

  private static SystemSpec startUp(String name) {
    return SystemSpec.exclusive(name, World::spawn).inPhase(Phase.STARTUP);
  }

  private Schedule ticked(SystemSpec... systems) {
    Schedule schedule = schedule(old, systems);
    schedule.tick(1);
    return schedule;
  }

  private Schedule schedule(World of, SystemSpec... systems) {
    ScheduleBuilder builder = Schedule.builder(of).threads(1);
    List.of(systems).forEach(builder::add);
    schedules.add(builder.build());
    return schedules.getLast();
  }

  private Path save(Schedule schedule) {
    Path file = folder.resolve("save");
    SaveFile.save(schedule, file);
    return file;
  }

  private static AbstractThrowableAssert<?, ?> refused(Schedule schedule, Path file) {
    return assertRefused(FileError.MIGRATION_FAILED, () -> SaveFile.load(schedule, file));
  }
}
