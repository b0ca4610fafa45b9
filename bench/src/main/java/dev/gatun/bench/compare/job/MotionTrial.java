package dev.gatun.bench.compare.job;

import dev.gatun.bench.motion.Simulation;

/** A tick of a {@link Simulation}. */
public record MotionTrial(Simulation simulation, int entities) implements Trial {
  @Override
  public void run() {
    simulation.tick();
  }

  @Override
  public float[] runAndReport() {
    run();
    return Numbers.ofParticles(entities, simulation::particle);
  }

  @Override
  public void close() {
    simulation.close();
  }
}
