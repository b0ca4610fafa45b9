package dev.gatun.internal.storage;

import dev.gatun.error.GatunException;
import dev.gatun.error.WorldError;
import dev.gatun.internal.value.Lifetime;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use a world directly, and for how long its views last. Between ticks any number
 * of threads may read, or one may change it. During a tick at most one thread may call it.
 *
 * <p>A change that overlaps another call is noticed as in a sequence lock, but nobody waits or
 * retries. That takes no atomic instruction, so two changes that start at the same instant may both
 * get in. Threads go by their ids, since storing a reference costs a GC barrier.
 */
public final class Guard {
  private static final long NOBODY = 0;
  private static final VarHandle RESTRICTED =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "restricted", VarHandle.class, Guard.class, boolean.class);
  private static final VarHandle ITERATIONS =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "iterations", VarHandle.class, Guard.class, int.class);

  private final AtomicBoolean ticking = new AtomicBoolean();
  private final Change outermost = new Change(true);
  private final Change nested = new Change(false);
  private final Lifetime readingViews = new Lifetime();
  private final Lifetime writingViews = new Lifetime();

  /** Guarded by this object's monitor, as reading threads open loops at the same time. */
  private final List<OpenLoop> loops = new ArrayList<>();

  /** With {@link #iterationsInChange}, whose plain count keeps a spawn cheap, all that are open. */
  private volatile int iterations;

  private int iterationsInChange;

  /** Closed or ticking, so that the usual check is one read. */
  private volatile boolean restricted;

  private volatile boolean closed;
  private volatile long holder = NOBODY;

  /** Rises as a change begins and as it ends, and is odd in between. */
  private long sequence;

  private long ticks;

  /**
   * The thread that is changing the world, or did so last. It alone uses the world's scratch
   * objects.
   */
  private long home = currentThread();

  /** Throws unless the calling thread may read the world now. */
  public void checkAccess() {
    if (restricted) {
      checkRestricted();
    }
    if ((sequence & 1) != 0 && !isHome()) {
      throw overlap();
    }
  }

  /** Does the same with no volatile read, which would make a loop repeat all its other reads. */
  void checkAccessInLoop() {
    if ((boolean) RESTRICTED.get(this) || (sequence & 1) != 0) {
      checkAccess();
    }
  }

  public void checkStructural() {
    checkAccess();
    if (isIterating()) {
      throw iterating();
    }
  }

  /** Throws as {@link #checkStructural} does, but lets the reading loops of other threads pass. */
  public synchronized void checkSettled() {
    checkAccess();
    boolean settled = iterationsInChange <= 0;
    for (int i = 0; i < loops.size(); i++) {
      settled &= loops.get(i).onlyReadsElsewhere();
    }
    if (!settled) {
      throw iterating();
    }
  }

  public void checkOpen() {
    if (closed) {
      throw WorldError.CLOSED.exception("The world is closed. Use it only before close().");
    }
  }

  /** Checks access, and returns what a {@code finally} block passes to {@link #endRead}. */
  public long beginRead() {
    long seen = sequence;
    VarHandle.loadLoadFence();
    checkAccess();
    return seen;
  }

  /** Throws if another thread has begun a change, so that what was read or thrown may be wrong. */
  public void endRead(long seen) {
    VarHandle.loadLoadFence();
    if (sequence != seen && !isHome()) {
      throw overlap();
    }
  }

  /**
   * Checks access, and has the calls of other threads refused until the result is closed. Changes
   * may nest. It allocates nothing.
   */
  public Change change() {
    long last = sequence;
    if (restricted || (last & 1) != 0) {
      checkAccess();
      if (isChanging()) {
        return nested;
      }
    }
    home = currentThread();
    VarHandle.storeStoreFence();
    sequence = last | 1;
    VarHandle.storeStoreFence();
    return outermost;
  }

  /** Does so for a change that is refused while a query iterates. */
  public Change structuralChange() {
    if (isIterating()) {
      checkStructural();
    }
    return change();
  }

  /** Reads between {@link #beginRead} and {@link #endRead}, for calls that can afford a lambda. */
  public <T> T read(Supplier<T> reading) {
    long seen = beginRead();
    try {
      return reading.get();
    } finally {
      endRead(seen);
    }
  }

  public boolean isClosed() {
    return closed;
  }

  public boolean isTicking() {
    return ticking.get();
  }

  /** Returns how many ticks have begun. A restore does not set it back. */
  public long ticks() {
    return ticks;
  }

  /** Gives the world to the calling thread until {@link #endTick}. */
  public void beginTick() {
    checkStructural();
    if (!ticking.compareAndSet(false, true)) {
      throw WorldError.WORLD_BUSY.exception(
          "The world is in a tick already. Let that tick end first.");
    }
    home = currentThread();
    holder = home;
    restricted = true;
    sequence += 2;
    ticks++;
    VarHandle.storeStoreFence();
  }

  /** Names the one thread that may call the world; null while ordinary systems run. */
  public void handTo(@Nullable Thread thread) {
    endViews();
    holder = thread == null ? NOBODY : thread.threadId();
  }

  /** Takes the world from an exclusive system for the time of a parallel loop. */
  public void suspend() {
    holder = NOBODY;
  }

  /** Gives it back to the calling thread. */
  public void resume() {
    holder = currentThread();
  }

  /** Ends the loops that an exclusive system has left open. */
  public void stopLoops() {
    if (isIterating()) {
      // One more keeps observers from running here.
      countIterations(1);
      while (!loops.isEmpty()) {
        loops.getLast().stop();
      }
      iterations = 0;
      iterationsInChange = 0;
    }
  }

  public void endTick() {
    stopLoops();
    restricted = closed;
    holder = NOBODY;
    ticking.setRelease(false);
  }

  public synchronized void loopOpened(OpenLoop loop) {
    loops.add(loop);
  }

  public synchronized void loopStopped(OpenLoop loop) {
    loops.remove(loops.lastIndexOf(loop));
  }

  /** Returns whether an open loop may write the type. */
  public synchronized boolean isWriting(StoredType type) {
    for (int i = 0; i < loops.size(); i++) {
      if (loops.get(i).writes(type)) {
        return true;
      }
    }
    return false;
  }

  /** The caller holds this object's monitor. */
  void restampLoops(long stamp) {
    for (int i = 0; i < loops.size(); i++) {
      loops.get(i).restamp(stamp);
    }
  }

  Lifetime lifetime(boolean writes) {
    return writes ? writingViews : readingViews;
  }

  void endViews() {
    readingViews.end();
    writingViews.end();
  }

  boolean isHome() {
    return home == currentThread();
  }

  boolean isChanging() {
    return (sequence & 1) != 0 && isHome();
  }

  public boolean isIterating() {
    return iterations + iterationsInChange > 0;
  }

  /** Refuses structural changes for a moment. Only the thread that is making one may call it. */
  public void beginIteration() {
    iterationsInChange++;
  }

  public void endIteration() {
    iterationsInChange--;
  }

  /** Does so for a loop on any thread. */
  void beginLoop() {
    if (isChanging()) {
      beginIteration();
    } else {
      countIterations(1);
    }
  }

  void endLoop() {
    if (!isIterating()) {
      return;
    }
    if (isChanging()) {
      endIteration();
    } else {
      countIterations(-1);
    }
  }

  void close() {
    closed = true;
    restricted = true;
  }

  /** A change in progress, for try-with-resources. */
  public final class Change implements AutoCloseable {
    private final boolean ends;

    private Change(boolean ends) {
      this.ends = ends;
    }

    @Override
    public void close() {
      if (ends) {
        VarHandle.storeStoreFence();
        sequence = (sequence | 1) + 1;
      }
    }
  }

  private void countIterations(int more) {
    var _ = (int) ITERATIONS.getAndAdd(this, more);
  }

  private void checkRestricted() {
    checkOpen();
    if (holder != currentThread()) {
      throw WorldError.WORLD_BUSY.exception(
          "Thread \"%s\" called the world during a tick. In a system, use its parameters, or make it exclusive and call the world outside its parallel loops; on another thread, wait for the tick to end."
              .formatted(Thread.currentThread().getName()));
    }
  }

  private static GatunException iterating() {
    return WorldError.CHANGE_DURING_ITERATION.exception(
        "The world's structure cannot change while a query iterates, on this thread or another, nor from a @Default method or a component's accessor. Use world.commands() and flush() afterwards, and close every Rows that you open.");
  }

  private static GatunException overlap() {
    return WorldError.CONCURRENT_CHANGE.exception(
        "A call on thread \"%s\" overlapped a change to the world on another thread. Let any number of threads read or one change it, such as with a ReadWriteLock."
            .formatted(Thread.currentThread().getName()));
  }

  private static long currentThread() {
    return Thread.currentThread().threadId();
  }

  /** An iteration of a world's own query that has begun and not ended. */
  public interface OpenLoop {
    /**
     * A reader has run meanwhile, so what the loop may still write counts as written at this time.
     */
    void restamp(long stamp);

    /** Returns whether the loop may write the type. */
    boolean writes(StoredType type);

    /** Returns whether it writes nothing, and belongs to another thread than the calling one. */
    boolean onlyReadsElsewhere();

    /** Ends the iteration, and tells the {@link Guard} so. */
    void stop();
  }
}
