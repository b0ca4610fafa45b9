package dev.gatun.event;

/** One reader's place in a bounded queue. One thread uses it at a time. */
public interface Backlog extends AutoCloseable {
  /** Moves to the next unread entry, and returns false if there is none. */
  boolean next();

  /** Returns the number of unread entries. */
  int pending();

  /**
   * Returns how many entries were dropped, since the last call, because this reader fell too far
   * behind. A reader that never asks gets one warning in the log.
   */
  long missed();

  /**
   * Stops reading, so that entries are no longer kept for it. A schedule closes its systems' own.
   */
  @Override
  void close();
}
