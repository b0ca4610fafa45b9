package dev.gatun.bench.motion;

import dev.gatun.schedule.Schedule;
import dev.gatun.spi.SystemDescriptor;
import dev.gatun.system.SimdMode;
import dev.gatun.world.World;

/** Gatun with one system. A tick includes all that the schedule does around it. */
final class GatunSimulation implements Simulation {
  private final World world = World.create();
  private final long[] bodies;
  private final Schedule schedule;

  GatunSimulation(SystemDescriptor system, SimdMode simd, int entities) {
    bodies = Body.spawnAll(world, entities);
    schedule = Schedule.builder(world).threads(1).simd(simd).add(system).build();
    WarmUp.await(schedule);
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
