package dev.gatun.bench.compare.gatun;

import dev.gatun.bench.compare.job.RepeatedTrial;
import dev.gatun.bench.compare.job.Trial;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.schedule.Schedule;
import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;
import java.util.function.Supplier;

/** Makes a trial of a schedule's tick. */
final class Ticks {
  private Ticks() {}

  static Trial of(World world, ScheduleBuilder systems, Supplier<float[]> report) {
    Schedule schedule = systems.build();
    WarmUp.await(schedule);
    return new RepeatedTrial(
        () -> schedule.tick(Kernel.STEP),
        report,
        () -> {
          schedule.close();
          world.close();
        });
  }
}
