package dev.gatun.persist;

import static dev.gatun.persist.Samples.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.command.Commands;
import dev.gatun.component.EntityId;
import dev.gatun.error.StateError;
import dev.gatun.event.Events;
import dev.gatun.event.Removals;
import dev.gatun.persist.Samples.Aim;
import dev.gatun.persist.Samples.Frozen;
import dev.gatun.persist.Samples.Health;
import dev.gatun.persist.Samples.Hit;
import dev.gatun.persist.Samples.Label;
import dev.gatun.persist.Samples.Mood;
import dev.gatun.persist.Samples.Position;
import dev.gatun.persist.Samples.Score;
import dev.gatun.persist.error.FileError;
import dev.gatun.query.Changed;
import dev.gatun.query.Removed;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.SystemSpec;
import dev.gatun.snapshot.Snapshot;
import dev.gatun.state.Stateful;
import dev.gatun.system.Each;
import dev.gatun.system.EntityRandom;
import dev.gatun.system.Once;
import dev.gatun.system.Phase;
import dev.gatun.system.SimdMode;
import dev.gatun.system.Time;
import dev.gatun.world.ResourceMut;
import dev.gatun.world.World;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A schedule whose every memory shows in the state hash, stopped and resumed at random ticks. */
class ReplayTest {
  static final class Game implements Stateful {
    long seen;

    @Once
    @Phase(Phase.STARTUP)
    static void begin(World world) {
      world.spawnMany(300, List.of(new Position(0, 0, 0), Health.class));
    }

    /** Runs first, so that each tick leaves events, removals and changes unread. */
    @Once
    void count(Events.Reader<Hit> hits, Removals<Health> removals, ResourceMut<Score> score) {
      while (hits.next()) {
        seen = 31 * seen + hits.get().damage();
      }
      while (removals.next()) {
        seen = 31 * seen + removals.entity();
      }
      score.set(new Score(Long.hashCode(seen)));
    }

    @Each
    @Changed(Health.class)
    static void flinch(PositionMut position) {
      position.y(position.y() + 1);
    }

    @Each
    @Removed(Aim.class)
    static void relax(PositionMut position) {
      position.z(position.z() + 1);
    }

    @Each
    @Phase(Phase.FIXED)
    static void drift(PositionMut position, Time time) {
      position.x(position.x() + (float) time.elapsed());
    }

    @Each
    static void fight(
        @EntityId long self,
        HealthMut health,
        EntityRandom random,
        Commands commands,
        Events.Writer<Hit> hits) {
      switch (random.nextInt(40)) {
        case 0 -> commands.despawn(self);
        case 1 -> commands.spawn(new Position(0, 0, 0), Health.class);
        case 2 -> hits.send(new Hit(health.points(), self));
        case 3 -> health.points(health.points() - 1);
        case 4, 5 -> commands.add(self, new Aim(self));
        case 6, 7 -> commands.remove(self, Aim.class);
        case 8 -> commands.add(self, Frozen.class);
        default -> {}
      }
    }

    @Override
    public void save(DataOutput out) throws IOException {
      out.writeLong(seen);
    }

    @Override
    public void restore(DataInput in) throws IOException {
      seen = in.readLong();
    }
  }

  static final class Forgetful {
    int runs;

    @Once
    void run() {
      runs++;
    }
  }

  private record Run(World world, Schedule schedule) implements AutoCloseable {
    static Run start(long seed) {
      World world = World.builder().seed(seed).build();
      world.setResource(Mood.CALM);
      SystemSpec enter =
          SystemSpec.exclusive("enter", inside -> inside.spawn(new Label("calm")))
              .onEnter(Mood.CALM);
      return new Run(
          world,
          Schedule.builder(world)
              .threads(1)
              .simd(SimdMode.OFF)
              .add(GameSystems.ALL)
              .add(enter)
              .build());
    }

    long play(long seed, int ticks) {
      Random random = new Random(seed);
      for (int i = 0; i < ticks; i++) {
        schedule.tick(random.nextDouble(0.04));
        switch (random.nextInt(8)) {
          case 0 -> world.setResource(random.nextBoolean() ? Mood.CALM : Mood.ANGRY);
          case 1 -> schedule.setEnabled(GameSystems.FLINCH, random.nextBoolean());
          case 2 -> schedule.setTimeScale(random.nextDouble(2));
          case 3 -> schedule.setPaused(random.nextInt(3) == 0);
          default -> {}
        }
      }
      return world.stateHash();
    }

    @Override
    public void close() {
      schedule.close();
      world.close();
    }
  }

  @Property(tries = 20, seed = "8")
  void aSnapshotAndASaveLeadToTheSameFuture(@ForAll long seed) throws IOException {
    Path file = Files.createTempFile("replay", ".gatun");
    try (Run run = Run.start(seed);
        Run restored = Run.start(0);
        Run loaded = Run.start(0)) {
      run.play(seed, Math.floorMod(seed, 20));
      restored.play(1, 3);
      SaveFile.save(run.schedule(), file);
      try (Snapshot snapshot = Snapshot.of(run.schedule())) {
        long future = run.play(~seed, 15);
        snapshot.restore(run.schedule());
        snapshot.restore(restored.schedule());
        SaveFile.loader().strict().load(loaded.schedule(), file);
        assertThat(Stream.of(run, restored, loaded).map(each -> each.play(~seed, 15)))
            .containsOnly(future);
      }
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void noStateOfAScheduleIsLostInSilence(@TempDir Path folder) {
    try (Run run = Run.start(1);
        Snapshot worldAlone = Snapshot.of(run.world())) {
      assertRefused(StateError.EMPTY_SNAPSHOT, () -> worldAlone.restore(run.schedule()));
      SaveFile.save(run.schedule(), folder.resolve("save"));
      assertRefused(
          FileError.MIGRATION_FAILED, () -> SaveFile.load(run.world(), folder.resolve("save")));
      assertThat(
              SaveFile.loader().acceptLosses().load(run.world(), folder.resolve("save")).losses())
          .singleElement()
          .asString()
          .contains("schedule");
      run.schedule().add(ForgetfulSystems.ALL.getFirst());
      assertRefused(StateError.NO_CODEC, () -> Snapshot.of(run.schedule()))
          .hasMessageContainingAll("Forgetful", "runs");
      run.schedule().add(SystemSpec.exclusive("inside", world -> Snapshot.of(world).close()));
      assertThatThrownBy(() -> run.schedule().tick(0))
          .hasMessageContaining(StateError.UNSETTLED_WORLD.label());
    }
  }
}
