package dev.gatun.codegen.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.codegen.sample.Samples.Counter;
import dev.gatun.codegen.sample.Samples.Marked;
import dev.gatun.codegen.sample.Samples.Vec3;
import dev.gatun.codegen.sample.Samples.Watched;
import dev.gatun.schedule.Schedule;
import dev.gatun.world.World;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoopTest {
  @AutoClose private final World world = World.create();

  @Test
  void staticAndInstanceSystemsVisitEachEntity() {
    long plain = world.spawn(new Watched(0, new Vec3(0, 1, 0)));
    long marked = world.spawn(new Watched(0, new Vec3(0, 2, 0)), new Marked());
    Counter counter = new Counter();

    try (Schedule schedule = Schedule.builder(world).add(CounterSystems.all(counter)).build()) {
      schedule.tick(1);
    }

    assertThat(counter.visits).containsExactly(plain, -marked);
    assertThat(world.get(marked, Watched.class).at().y()).isEqualTo(2 + 9.81f);
  }

  @Test
  void theListOfAllSystemsMakesItsOwnReceiver() {
    long entity = world.spawn(new Watched(0, new Vec3(0, 0, 0)));

    try (Schedule schedule = Schedule.builder(world).add(CounterSystems.ALL).build()) {
      schedule.tick(1);
      schedule.tick(1);
    }

    assertThat(world.get(entity, Watched.class).count()).isEqualTo(2);
  }
}
