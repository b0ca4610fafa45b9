package dev.gatun.internal.storage;

import dev.gatun.error.WorldError;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use a world directly: anyone between ticks, and at most one thread during one.
 */
public final class Guard {
  private final AtomicBoolean ticking = new AtomicBoolean();
  private final List<OpenLoop> loops = new ArrayList<>();

  /** Closed or ticking, so that the usual check is one read. */
  private volatile boolean restricted;

  private volatile boolean closed;
  private volatile @Nullable Thread holder;
  private int iterations;

  public void checkAccess() {
    if (restricted) {
      checkRestricted();
    }
  }

  public void checkStructural() {
    checkAccess();
    if (iterations > 0) {
      throw WorldError.CHANGE_DURING_ITERATION.exception(
          "The world's structure cannot change while a query iterates. Use world.commands() and flush() afterwards, and close every Rows that you open.");
    }
  }

  public void checkOpen() {
    if (closed) {
      throw WorldError.CLOSED.exception("The world is closed. Use it only before close().");
    }
  }

  public boolean isClosed() {
    return closed;
  }

  public boolean isTicking() {
    return ticking.get();
  }

  /** Gives the world to the calling thread until {@link #endTick}. */
  public void beginTick() {
    checkStructural();
    if (!ticking.compareAndSet(false, true)) {
      throw WorldError.WORLD_BUSY.exception(
          "The world is in a tick already. Let that tick end first.");
    }
    holder = Thread.currentThread();
    restricted = true;
  }

  /** Names the one thread that may call the world; null while ordinary systems run. */
  public void handTo(@Nullable Thread thread) {
    holder = thread;
  }

  /** Ends the loops that an exclusive system has left open. */
  public void stopLoops() {
    // One more keeps observers from running here.
    iterations++;
    while (!loops.isEmpty()) {
      loops.getLast().stop();
    }
    iterations = 0;
  }

  public void endTick() {
    stopLoops();
    restricted = closed;
    holder = null;
    ticking.set(false);
  }

  public void loopOpened(OpenLoop loop) {
    loops.add(loop);
  }

  public void loopStopped(OpenLoop loop) {
    loops.remove(loops.lastIndexOf(loop));
  }

  void restampLoops(long stamp) {
    for (int i = 0; i < loops.size(); i++) {
      loops.get(i).restamp(stamp);
    }
  }

  boolean isIterating() {
    return iterations > 0;
  }

  void beginIteration() {
    iterations++;
  }

  void endIteration() {
    iterations = Math.max(0, iterations - 1);
  }

  void close() {
    closed = true;
    restricted = true;
  }

  private void checkRestricted() {
    checkOpen();
    if (!Thread.currentThread().equals(holder)) {
      throw WorldError.WORLD_BUSY.exception(
          "Thread \"%s\" called the world during a tick. In a system, use its parameters or make it exclusive; on another thread, wait for the tick to end."
              .formatted(Thread.currentThread().getName()));
    }
  }
}
