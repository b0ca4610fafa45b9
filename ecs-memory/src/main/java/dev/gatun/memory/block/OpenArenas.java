package dev.gatun.memory.block;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The open arenas of all worlds. A dropped world takes little heap, so the collector may not run
 * before the machine is full. As the JDK does for direct buffers, growth therefore asks for it.
 */
final class OpenArenas {
  private static final long LONGEST_WAIT = TimeUnit.SECONDS.toNanos(1);
  private static final long POLL = TimeUnit.MILLISECONDS.toNanos(1);

  /** The time of a collection grows with the heap, and so may the garbage that waits for one. */
  private static final long MOST_SLACK = Runtime.getRuntime().maxMemory();

  private static final long LEAST_SLACK = Math.min(256L << 20, MOST_SLACK);

  /** The collector clears only references that can themselves be reached. */
  private static final Set<Entry> OPEN = ConcurrentHashMap.newKeySet();

  private static final AtomicLong BYTES = new AtomicLong();

  /** The least that was held since the last collection. */
  private static long baseline;

  /** How much more may be held before the next. */
  private static long slack = LEAST_SLACK;

  private OpenArenas() {}

  /** One arena's bytes. The reference is cleared when none of its segments can be reached. */
  static final class Entry extends WeakReference<MemorySegment.Scope> {
    private final AtomicLong bytes = new AtomicLong();

    private Entry(MemorySegment.Scope scope) {
      super(scope);
    }

    long bytes() {
      return bytes.get();
    }

    void count(long more) {
      bytes.addAndGet(more);
      BYTES.addAndGet(more);
    }

    /** Returns the bytes that were counted. */
    long remove() {
      forget();
      return bytes.getAndSet(0);
    }

    /** Leaves the bytes for the arena's own close, if that ever comes. */
    private void forget() {
      long counted = bytes.get();
      if (OPEN.remove(this)) {
        BYTES.addAndGet(-counted);
      }
    }
  }

  static Entry add(MemorySegment.Scope scope) {
    Entry entry = new Entry(scope);
    OPEN.add(entry);
    return entry;
  }

  static synchronized void reclaimIfDue() {
    long before = BYTES.get();
    baseline = Math.min(baseline, before);
    if (before - baseline > slack) {
      System.gc();
      awaitFinalizers();
      baseline = BYTES.get();
      // A program that keeps what it allocates is soon left alone.
      boolean paid = before - baseline > slack / 2;
      slack = paid ? Math.max(LEAST_SLACK, slack / 2) : 2 * Math.min(slack, MOST_SLACK / 2);
    }
  }

  /** Keeps a loop from outrunning them. They may be disabled or stuck, so the wait has an end. */
  private static void awaitFinalizers() {
    List<Entry> dropped = OPEN.stream().filter(entry -> entry.refersTo(null)).toList();
    long start = System.nanoTime();
    for (Entry entry : dropped) {
      while (OPEN.contains(entry) && System.nanoTime() - start < LONGEST_WAIT) {
        LockSupport.parkNanos(POLL);
      }
      entry.forget();
    }
  }
}
