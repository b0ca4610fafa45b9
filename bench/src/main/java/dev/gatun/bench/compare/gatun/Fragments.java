package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.Inputs;
import dev.gatun.bench.compare.job.Numbers;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Particle;
import dev.gatun.bench.motion.PlainMotionSystems;
import dev.gatun.component.Component;
import dev.gatun.component.ComponentType;
import dev.gatun.component.Struct;
import dev.gatun.memory.Layout;
import dev.gatun.schedule.Schedule;
import dev.gatun.system.Each;
import dev.gatun.world.World;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Iterating entities that are spread over many tables. */
public final class Fragments {
  private static final int MOVE_TABLES = 1000;

  private Fragments() {}

  @Component
  record Data(float value) {}

  @Each
  static void twice(DataMut data) {
    data.value(data.value() * 2);
  }

  public static Trial move(int entities) {
    World world = World.create();
    List<ComponentType<Struct>> tags =
        IntStream.range(0, MOVE_TABLES)
            .mapToObj(i -> ComponentType.builder("Tag" + i, Layout.EMPTY).build())
            .toList();
    long[] ids = new long[entities];
    Arrays.setAll(ids, i -> world.spawn(Body.of(Particle.start(i)), tags.get(i % MOVE_TABLES)));
    return Ticks.of(
        world,
        Schedule.builder(world).threads(1).add(PlainMotionSystems.MOVE),
        () -> Spawning.report(world, ids));
  }

  public static Trial doubling(int entities) {
    World world = World.create();
    List<ComponentType<Struct>> letters =
        IntStream.range(0, Inputs.TABLES).mapToObj(i -> Components.number("Letter" + i)).toList();
    for (int i = 0; i < entities; i++) {
      world.spawn(new Data(i), letters.get(i % Inputs.TABLES));
    }
    return Ticks.of(
        world,
        Schedule.builder(world).threads(1).add(FragmentsSystems.TWICE),
        () -> {
          Numbers numbers = new Numbers();
          world.query(DataRef.class).forEach(data -> numbers.add(data.value()));
          return numbers.sorted();
        });
  }
}
