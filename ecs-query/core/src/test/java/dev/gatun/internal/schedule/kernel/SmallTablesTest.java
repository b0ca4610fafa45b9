package dev.gatun.internal.schedule.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.component.Archetype;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.EntityId;
import dev.gatun.component.Struct;
import dev.gatun.memory.Layout;
import dev.gatun.memory.Storage;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.Each;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each scalar loop visits every row once, while tables of all sizes grow, shrink and empty. */
class SmallTablesTest {
  @Component(tracked = true)
  record Score(int value, byte last) {}

  @Component(storage = Storage.PACKED)
  record Pace(int step, int runs) {}

  @Archetype
  record Player(Score score, Pace pace) {}

  private static int next(int value, int step, long entity) {
    return value * 31 + step + (int) entity;
  }

  /** These all do the same. */
  static final class Scoring {
    private Scoring() {}

    @Each
    static void onBuffers(@EntityId long self, ScoreMut score, PaceMut pace) {
      score.set(new Score(next(score.value(), pace.get().step(), self), (byte) pace.runs()));
      pace.runs(pace.runs() + 1);
    }

    @Each
    static void besideAViewThatEscapes(@EntityId long self, ScoreMut score, PaceMut pace) {
      score.value(next(score.value(), pace.step(), self));
      pace.runs(pace.runs() + 1);
      PaceRef[] held = {pace};
      score.last((byte) (held[0].runs() - 1));
    }

    /** Its lookup gives it a loop that works in place, and takes small chunks, from the start. */
    @Each
    static void inPlace(@EntityId long self, ScoreMut score, PaceMut pace, GaugeLookup gauges) {
      score.value(next(score.value(), pace.step(), gauges.has(self) ? 0 : self));
      score.last((byte) pace.runs());
      pace.runs(pace.runs() + 1);
    }
  }

  static final class Players {
    private Players() {}

    @Each
    static void ofArchetype(PlayerMut player) {
      ScoreMut score = player.score();
      score.value(next(score.value(), player.get().pace().step(), player.entity()));
      score.last((byte) player.pace().runs());
      player.pace().runs(player.pace().runs() + 1);
    }
  }

  static Stream<SystemDescriptor> systems() {
    return Stream.concat(ScoringSystems.ALL.stream(), PlayersSystems.ALL.stream());
  }

  @ParameterizedTest
  @MethodSource("systems")
  void aModelAgrees(SystemDescriptor system) {
    for (int threads = 1; threads <= 2; threads++) {
      try (World world = World.create();
          Schedule schedule =
              Schedule.builder(world)
                  .threads(threads)
                  .inlineBelow(Duration.ZERO)
                  .simd(SimdMode.OFF)
                  .add(system)
                  .build()) {
        play(world, schedule, new SplittableRandom(threads));
      }
    }
  }

  private static void play(World world, Schedule schedule, SplittableRandom random) {
    List<ComponentType<Struct>> tags =
        IntStream.range(0, 12)
            .mapToObj(i -> ComponentType.builder("Team" + i, Layout.EMPTY).build())
            .toList();
    Map<Long, Player> model = new HashMap<>();
    List<Long> alive = new ArrayList<>();
    for (int tick = 0; tick < 40; tick++) {
      int spawns = random.nextInt(3) == 0 ? random.nextInt(900) : 0;
      for (int i = 0; i < spawns; i++) {
        Player player = new Player(new Score(i, (byte) 0), new Pace(random.nextInt(), 0));
        int team = Math.min(Integer.numberOfTrailingZeros(random.nextInt()), tags.size() - 1);
        alive.add(world.spawn(player, tags.get(team * 5 % tags.size())));
        model.put(alive.getLast(), player);
      }
      for (int i = random.nextInt(4) == 0 ? alive.size() * 9 / 10 : 0; i > 0; i--) {
        long entity = alive.remove(random.nextInt(alive.size()));
        model.remove(entity);
        world.despawn(entity);
      }
      schedule.tick(1);
      model.replaceAll((entity, old) ->
          new Player(
              new Score(
                  next(old.score().value(), old.pace().step(), entity), (byte) old.pace().runs()),
              new Pace(old.pace().step(), old.pace().runs() + 1)));
      model.forEach((entity, expected) ->
          assertThat(new Player(world.get(entity, Score.class), world.get(entity, Pace.class)))
              .isEqualTo(expected));
    }
  }
}
