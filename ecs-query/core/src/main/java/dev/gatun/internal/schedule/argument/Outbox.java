package dev.gatun.internal.schedule.argument;

import org.jspecify.annotations.Nullable;

/** What one thread of a system has recorded for later: commands, or events of one type. */
public interface Outbox extends AutoCloseable {
  /** Returns where the next record will start. */
  long position();

  /** Makes room in the world for what all threads recorded, where that is known beforehand. */
  default void reserve(long records) {}

  /**
   * Passes the records between two positions on to the world. Returns the earlier failure, joined
   * with those that must not stop later records.
   */
  @Nullable Throwable deliver(long from, long to, @Nullable Throwable failure);

  /** Drops all records. */
  void clear();

  @Override
  void close();
}
