package dev.gatun.schedule;

import dev.gatun.internal.schedule.model.Definition;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.memory.bits.Internal;
import java.time.Duration;

/**
 * One system of a schedule, as it was when asked for.
 *
 * @param name its name, which is unique in the schedule
 * @param phase its phase, which is {@code "enter"} or {@code "exit"} for a change of state
 * @param kind how it is called
 * @param enabled whether it is enabled
 * @param vectorized whether its rows now run on SIMD lanes that the engine generated
 * @param splittable whether its rows may be shared among threads
 * @param runs how many runs it has finished
 * @param lastTime the time from the start to the end of the last one
 * @param totalTime the same for all of them
 */
public record SystemInfo(
    String name,
    String phase,
    Kind kind,
    boolean enabled,
    boolean vectorized,
    boolean splittable,
    long runs,
    Duration lastTime,
    Duration totalTime) {

  /** How a system is called. */
  public enum Kind {
    /** For each entity. */
    EACH,
    /** For each matching entity, in a random order. */
    SHUFFLED,
    /** For each cell of a lattice. */
    EACH_CELL,
    /** For each chunk. */
    EACH_CHUNK,
    /** Once a step. */
    ONCE,
    /** It is a barrier. */
    SYNC
  }

  /**
   * Describes a system as it is now.
   *
   * @hidden
   */
  @Internal
  @SuppressWarnings("exports")
  public static SystemInfo of(SystemRun system) {
    Definition definition = system.definition();
    return new SystemInfo(
        definition.name,
        definition.phase,
        Kind.valueOf(definition.body.kind().name()),
        system.state().enabled,
        system.isVectorized(),
        definition.body.hasRows() && system.access().whyUnsplit() == null,
        system.timing().runs(),
        Duration.ofNanos(system.timing().lastNanos()),
        Duration.ofNanos(system.timing().totalNanos()));
  }
}
