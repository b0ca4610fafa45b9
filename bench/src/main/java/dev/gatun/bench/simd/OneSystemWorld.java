package dev.gatun.bench.simd;

import dev.gatun.bench.motion.Body;
import dev.gatun.bench.motion.Kernel;
import dev.gatun.bench.motion.WarmUp;
import dev.gatun.bench.simd.Workloads.Attractor;
import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.util.stream.IntStream;

/** A world of bodies with one system on one thread, warmed up. */
final class OneSystemWorld implements AutoCloseable {
  private final World world = World.create();
  private final Schedule schedule;

  OneSystemWorld(SystemDescriptor system, SimdMode mode, int entities) {
    Body.spawnAll(world, entities);
    world.setResource(
        new Workloads.Attractors(
            IntStream.range(0, 4).mapToObj(i -> new Attractor(i * 20, -i, 5, 100)).toList()));
    schedule = Schedule.builder(world).threads(1).simd(mode).add(system).build();
    WarmUp.await(schedule);
    if (mode != SimdMode.OFF && !schedule.systems().getFirst().vectorized()) {
      throw new IllegalStateException(schedule.explain());
    }
  }

  void tick() {
    schedule.tick(Kernel.STEP);
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
