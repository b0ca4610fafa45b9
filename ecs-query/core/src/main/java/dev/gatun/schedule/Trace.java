package dev.gatun.schedule;

import dev.gatun.error.GatunException;

/** A trace file that a schedule is writing. */
public interface Trace extends AutoCloseable {
  /**
   * Completes the file. Closing the schedule does so too.
   *
   * @throws GatunException if some of it could not be written
   */
  @Override
  void close();
}
