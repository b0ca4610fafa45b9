package dev.gatun.internal.schedule.argument;

/** What one thread of a system has recorded for later: commands, or events of one type. */
public interface Outbox extends AutoCloseable {
  /** Returns where the next record will start. */
  long position();

  /** Passes the records between two positions on to the world. */
  void deliver(long from, long to);

  /** Drops all records. */
  void clear();

  @Override
  void close();
}
