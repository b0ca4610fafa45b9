package dev.gatun.bench.motion;

import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;
import java.time.Duration;

/** Gatun with one system. A tick includes all that the schedule does around it. */
final class GatunSimulation implements Simulation {
  private final World world = World.create();
  private final long[] bodies;
  private final Schedule schedule;

  GatunSimulation(SystemDescriptor system, SimdMode simd, int entities) {
    bodies = Body.spawnAll(world, entities);
    schedule = Schedule.builder(world).threads(1).simd(simd).add(system).build();
    try {
      if (!schedule.awaitWarmUp(Duration.ofMinutes(1))) {
        throw new IllegalStateException(system + " is not warm after a minute");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void tick() {
    schedule.tick(Kernel.STEP);
  }

  @Override
  public Particle particle(int index) {
    return Bodies.in(world).get(bodies[index]).toParticle();
  }

  @Override
  public void close() {
    schedule.close();
    world.close();
  }
}
