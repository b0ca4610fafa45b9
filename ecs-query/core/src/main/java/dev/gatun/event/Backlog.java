package dev.gatun.event;

/**
 * One reader's place in a queue. One thread uses it at a time.
 *
 * <p>The queue grows, within the world's memory budget, for each reader that is in use: one that
 * was made or read, or whose system ran, in this tick or since the last one began. For an idle
 * reader it keeps the last {@link dev.gatun.component.Event#DEFAULT_BACKLOG} entries. An event's
 * own backlog, or a call of {@link #missed}, asks for dropping instead.
 */
public interface Backlog extends AutoCloseable {
  /**
   * Moves to the next unread entry, and returns false if there is none.
   *
   * @throws dev.gatun.error.GatunException once, if entries were lost and nobody asked for
   *     dropping. The next call goes on with the oldest that is left.
   */
  boolean next();

  /** Returns the number of unread entries. */
  int pending();

  /**
   * Returns how many entries were dropped, since the last call, because this reader fell too far
   * behind. Calling it asks for dropping: the queue no longer grows past its backlog for this
   * reader, and {@link #next} does not throw for a loss.
   */
  long missed();

  /**
   * Stops reading, so that entries are no longer kept for it. A schedule closes its systems' own.
   */
  @Override
  void close();
}
