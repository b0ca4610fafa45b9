package dev.gatun.system;

/**
 * Runs a loop on a schedule's threads. It is thread-safe, may be nested, and allocates nothing.
 *
 * <p>Its blocks may use what their system was given to read: views, resources, links, queries that
 * only read, and a lookup's {@code has}, {@code get} and {@code view}. All that keeps a place or
 * collects output is for one thread and throws there, as does the world. So let the blocks fill
 * arrays or segments.
 */
public interface Parallel {
  /**
   * Calls the task once for each block of {@code blockSize} indices below {@code count}, and waits
   * for all. The blocks are the same on any number of threads, so a result for each block, combined
   * in order, is too. If a block throws, running ones finish, no more start, and this rethrows.
   */
  void forEach(int count, int blockSize, Block task);

  /** Returns how many threads may take part. */
  int threads();

  /** The body of a parallel loop. */
  @FunctionalInterface
  interface Block {
    /** Handles the indices from {@code from} up to {@code to}. */
    void run(int from, int to);
  }
}
