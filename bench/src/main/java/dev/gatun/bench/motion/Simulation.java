package dev.gatun.bench.motion;

/** One contestant's world, filled from {@link Particle#start}, with one kernel on one thread. */
public interface Simulation extends AutoCloseable {
  /** Advances every entity by {@link Kernel#STEP}. */
  void tick();

  /** Returns the present state of the entity that was spawned as number {@code index}. */
  Particle particle(int index);

  @Override
  void close();
}
