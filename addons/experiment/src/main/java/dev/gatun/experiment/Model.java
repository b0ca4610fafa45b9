package dev.gatun.experiment;

import dev.gatun.schedule.ScheduleBuilder;
import dev.gatun.world.World;

/**
 * A simulation that a record of parameters and a seed decide.
 *
 * <p>One instance serves all runs, on many threads at once, so it keeps a run's state in that run's
 * world. To run on a cluster it is {@link java.io.Serializable}, or has no instance fields and a
 * constructor without parameters.
 *
 * @param <P> a record of {@code int}, {@code long}, {@code float}, {@code double}, {@code boolean},
 *     {@code String} and enum components, whose constructor throws for values that make no sense
 */
public interface Model<P extends Record> {
  /**
   * Spawns the first entities. The world has the run's seed, and the parameters as a resource,
   * which systems can take.
   */
  void populate(P parameters, World world);

  /** Adds the systems, after {@link #populate}. The caller chooses the threads. */
  void addSystems(P parameters, World world, ScheduleBuilder schedule);

  /** Declares what is recorded, which is the same for all parameters. */
  void measure(Measures measures);

  /** Returns the seconds of one tick. The default is one fixed step of a default schedule. */
  default double step() {
    return 1 / 60.0;
  }
}
