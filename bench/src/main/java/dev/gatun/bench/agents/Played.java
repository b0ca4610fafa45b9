package dev.gatun.bench.agents;

import dev.gatun.experiment.Model;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;

/** One run of a model, whose vector loops are warm unless they are forced. */
final class Played implements AutoCloseable {
  final World world;
  final Schedule schedule;

  <P extends Record> Played(Model<P> model, P parameters, long seed, int threads, SimdMode simd)
      throws InterruptedException {
    world = World.builder().seed(seed).build();
    world.setResource(parameters);
    model.populate(parameters, world);
    ScheduleBuilder builder = Schedule.builder(world).threads(threads).simd(simd);
    model.addSystems(parameters, world, builder);
    schedule = builder.build();
    if (simd == SimdMode.AUTO && !schedule.awaitWarmUp(Duration.ofMinutes(2))) {
      throw new IllegalStateException("The vector loops did not get warm.");
    }
  }

  void step() {
    schedule.tick(1);
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
