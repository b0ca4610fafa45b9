package dev.gatun.internal.schedule.argument;

/** What an argument does around each run of its system, on the thread that starts that. */
public interface RunHook extends AutoCloseable {
  /**
   * Comes before the first row, and may throw.
   *
   * @param step the number of the tick, or the complement of a fixed step's
   * @param key stands for the seed, the step and the system, if that draws
   */
  void begin(long step, long key);

  /** Comes after a run that did not fail, and may throw. */
  default void finish() {}

  /** Comes last, also after a failure. */
  default void end() {}

  /** Frees its memory. */
  @Override
  default void close() {}
}
