package dev.gatun.internal.schedule.edge;

import dev.gatun.system.Parallel;

/**
 * Shares the work around an edge system's loop among threads, a chunk at a time, if there is
 * enough.
 *
 * @param inlineNanos work that is expected to take less stays on one thread
 */
public record Chores(Parallel parallel, long inlineNanos) {
  private static final int NANOS_PER_ROW = 3;

  void run(Parallel.Block task, int chunks, long rows) {
    if (rows * NANOS_PER_ROW >= inlineNanos) {
      parallel.forEach(chunks, 1, task);
    } else {
      task.run(0, chunks);
    }
  }
}
