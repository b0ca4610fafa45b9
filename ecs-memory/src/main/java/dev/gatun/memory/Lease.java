package dev.gatun.memory;

/**
 * Keeps columns unchanged while something outside the world, such as a GPU, reads them.
 *
 * <p>A conflicting write, structural change, restore or close first calls the lease's {@link
 * Reader}, and then ends the lease. Any thread may use a lease.
 */
public interface Lease extends AutoCloseable {
  /** Returns whether the columns are still protected. */
  boolean isHeld();

  /** Ends the lease without waiting. Ending it again does nothing. */
  @Override
  void close();

  /** The holder's side of a lease. */
  @FunctionalInterface
  interface Reader {
    /**
     * Blocks until the reading is done, for example on a fence. It is called on whichever thread
     * needs the columns, by one thread at a time, and must not use the world. If it throws, the
     * lease stays and the change is refused.
     */
    void awaitDone();
  }
}
