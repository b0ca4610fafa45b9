package dev.gatun.system;

/**
 * Runs a loop on a schedule's threads. It is thread-safe, may be nested, and allocates nothing. A
 * system's other parameters are for one thread, so give the blocks arrays or segments.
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
