package dev.gatun.persist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Event;
import dev.gatun.component.Struct;
import dev.gatun.component.Transient;
import dev.gatun.event.Events;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.world.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedQueuesTest {
  private static final int MANY = Event.DEFAULT_BACKLOG + 5;

  @Event
  record Drop(byte size) {}

  @Transient
  @Event
  record Click(int button) {}

  @TempDir Path folder;

  /** Three readers: one that keeps up, one that is idle, and one that has asked for dropping. */
  private static final class Game implements AutoCloseable {
    final World world = World.create();
    final List<String> log = new ArrayList<>();
    final Schedule schedule =
        Schedule.builder(world)
            .add(reading("keen", false))
            .add(reading("lossy", true))
            .add(reading("idle", false))
            .build();

    private SystemSpec reading(String name, boolean asks) {
      return SystemSpec.builder(name)
          .receives(Drop.class)
          .once(context -> {
            Events.Reader<Drop> reader = context.reader(Drop.class);
            long count = 0;
            while (reader.next()) {
              count++;
            }
            log.add(name + " " + count + (asks ? " missed " + reader.missed() : ""));
          })
          .onCallingThread();
    }

    void rain(int drops) {
      Events.Writer<Drop> writer = world.writer(Drop.class);
      for (int i = 0; i < drops; i++) {
        writer.send(new Drop((byte) i));
      }
    }

    List<String> playOn() {
      log.clear();
      rain(2);
      schedule.setEnabled("idle", true);
      log.add(String.valueOf(catchThrowable(() -> schedule.tick(1))));
      schedule.tick(1);
      log.add("hash " + world.stateHash());
      return log;
    }

    @Override
    public void close() {
      schedule.close();
      world.close();
    }
  }

  @Test
  void aLoadedGameKeepsAndLosesTheSameEvents() {
    Path file = folder.resolve("rain.gatun");
    try (Game original = new Game();
        Game loaded = new Game()) {
      original.schedule.setEnabled("idle", false);
      original.schedule.tick(1);
      original.schedule.tick(1);
      original.rain(MANY);
      SaveFile.save(original.schedule, file);

      assertThat(SaveFile.load(loaded.schedule, file).losses()).isEmpty();
      assertThat(loaded.world.stateHash()).isEqualTo(original.world.stateHash());
      assertThat(loaded.playOn())
          .containsExactlyInAnyOrderElementsOf(original.playOn())
          .contains(
              "keen " + (MANY + 2),
              "lossy " + Event.DEFAULT_BACKLOG + " missed 7",
              "idle " + Event.DEFAULT_BACKLOG)
          .anyMatch(line -> line.contains("E319"));
    }
  }

  @Test
  void aLoadLeavesTransientEventsAloneEvenIfTheSaveHasSome() {
    ComponentType<Click> click = ComponentType.of(Click.class);
    ComponentType<Struct> unmarked =
        ComponentType.builder(click.name(), click.layout()).event(16).build();
    Path file = folder.resolve("clicks.gatun");
    try (World earlier = World.create()) {
      earlier.writer(unmarked).send(unmarked.newStruct().set("button", 1));
      SaveFile.save(earlier, file);
    }

    try (World world = World.create();
        World other = World.create()) {
      Events.Reader<Click> reader = world.reader(Click.class);
      world.writer(Click.class).send(new Click(2));
      assertThat(SaveFile.load(world, file).losses()).isEmpty();
      SaveFile.save(world, file);
      SaveFile.load(other, file);

      List<Click> clicks = new ArrayList<>();
      reader.forEach(clicks::add);
      assertThat(clicks).containsExactly(new Click(2));
      assertThat(other.reader(Click.class).pending()).isZero();
    }
  }
}
