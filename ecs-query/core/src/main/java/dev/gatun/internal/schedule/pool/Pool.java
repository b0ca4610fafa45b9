package dev.gatun.internal.schedule.pool;

import dev.gatun.error.ScheduleError;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Daemon threads that help with posted jobs. They start on demand, and end when long idle.
 *
 * <p>The owner of a job can always finish it alone, so no number of workers can deadlock, zero
 * included. A monitor and parking are used because the locks and tasks of {@code
 * java.util.concurrent} allocate each time that a thread waits.
 */
public final class Pool {
  /** The most threads of one pool. */
  public static final int THREAD_LIMIT = 1024;

  /** About what it costs to wake a parked thread. */
  private static final long SPIN_NANOS = 30_000;

  private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(5);
  private static final AtomicInteger WORKER_NUMBERS = new AtomicInteger();

  final Object lock = new Object();
  private final int threads;
  private final long spinNanos;
  private final long keepAliveNanos;
  private final List<Job> awaited = new ArrayList<>();
  private final List<Thread> parkedWorkers = new ArrayList<>();

  /** The numbers of the live workers, from 1 on. Each asks for its number as its rank. */
  private final BitSet workers = new BitSet();

  private boolean closed;

  /** Changes under the lock whenever there is new work. Spinning threads watch it. */
  private volatile long offers;

  /** Written under the lock and read without it, so a job stays in its place while it is posted. */
  private volatile AtomicReferenceArray<@Nullable Job> posted = new AtomicReferenceArray<>(1);

  /** {@code threads} counts the thread that posts a job. */
  public Pool(int threads) {
    this(threads, SPIN_NANOS, KEEP_ALIVE_NANOS);
  }

  Pool(int threads, long spinNanos, long keepAliveNanos) {
    this.threads = checkThreads(threads);
    this.spinNanos = spinNanos;
    this.keepAliveNanos = keepAliveNanos;
  }

  public static int checkThreads(int threads) {
    if (threads < 1 || threads > THREAD_LIMIT) {
      throw ScheduleError.BAD_SETTING.exception(
          "The number of threads is %s. Give 1 to %s.".formatted(threads, THREAD_LIMIT));
    }
    return threads;
  }

  public int threads() {
    return threads;
  }

  /** Ends the workers once they are idle. Owners then do their jobs alone. */
  public void close() {
    synchronized (lock) {
      closed = true;
      parkedWorkers.forEach(LockSupport::unpark);
    }
  }

  /** Makes the calling thread the job's owner, and asks for helpers. */
  void post(Job job, int wanted) {
    synchronized (lock) {
      int place = placeOf(null);
      if (place == posted.length()) {
        var larger = new AtomicReferenceArray<@Nullable Job>(2 * place);
        for (int i = 0; i < place; i++) {
          larger.set(i, posted.get(i));
        }
        posted = larger;
      }
      job.posted = true;
      posted.set(place, job);
      offer(job, wanted);
    }
  }

  /** Wakes threads for new work in a posted job. The caller holds the lock. */
  @SuppressWarnings({"NonAtomicVolatileUpdate", "ReferenceEquality"})
  void offer(Job job, int wanted) {
    if (wanted <= 0) {
      return;
    }
    offers++;
    for (int i = 0; i < awaited.size(); i++) {
      if (awaited.get(i).family == job.family) {
        awaited.get(i).wakeOwner();
      }
    }
    for (; wanted > 0 && !parkedWorkers.isEmpty(); wanted--) {
      LockSupport.unpark(parkedWorkers.removeLast());
    }
    for (; wanted > 0 && workers.nextClearBit(1) < threads && !closed; wanted--) {
      startWorker(workers.nextClearBit(1));
    }
  }

  /** Admits no more helpers, and waits until those inside have left. */
  void withdraw(Job job) {
    synchronized (lock) {
      job.posted = false;
      posted.set(placeOf(job), null);
    }
    helpUntil(job, job.hasNoHelpers);
  }

  /**
   * Helps the job's family until the condition holds. Whoever makes it true then calls {@link
   * Job#wakeOwner}. An interrupt is kept for the caller.
   */
  void helpUntil(Job job, BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      long seen = offers;
      if (helpOnce(job.family, 0) || spin(seen, condition)) {
        continue;
      }
      synchronized (lock) {
        job.sleeper = Thread.currentThread();
        awaited.add(job);
      }
      if (offers == seen && !condition.getAsBoolean()) {
        LockSupport.park(this);
      }
      synchronized (lock) {
        job.sleeper = null;
        awaited.remove(job);
      }
      if (Thread.currentThread().isInterrupted()) {
        job.interrupted();
        interrupted = Thread.interrupted();
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private int placeOf(@Nullable Job job) {
    int place = 0;
    while (place < posted.length() && posted.get(place) != job) {
      place++;
    }
    return place;
  }

  private void startWorker(int number) {
    try {
      Thread.ofPlatform()
          .daemon()
          .name("gatun-worker-" + WORKER_NUMBERS.incrementAndGet())
          .inheritInheritableThreadLocals(false)
          .start(() -> serve(number));
      workers.set(number);
    } catch (OutOfMemoryError noMoreThreads) {
      // The job is posted already, and its owner can do without help.
      System.getLogger("dev.gatun")
          .log(System.Logger.Level.DEBUG, "A worker could not start", noMoreThreads);
    }
  }

  private void serve(int number) {
    BooleanSupplier never = () -> false;
    long lastWork = System.nanoTime();
    while (true) {
      // Earlier work may have left the flag set. It would hit the next, and parking would spin.
      var _ = Thread.interrupted();
      long seen = offers;
      if (helpOnce(null, number) || spin(seen, never)) {
        lastWork = System.nanoTime();
        continue;
      }
      synchronized (lock) {
        if (offers != seen) {
          continue;
        } else if (closed || System.nanoTime() - lastWork >= keepAliveNanos) {
          workers.clear(number);
          return;
        }
        parkedWorkers.add(Thread.currentThread());
      }
      LockSupport.parkNanos(this, keepAliveNanos);
      synchronized (lock) {
        parkedWorkers.remove(Thread.currentThread());
      }
    }
  }

  /** Works on one job of a family, or of any if that is null. Returns whether there was one. */
  @SuppressWarnings("ReferenceEquality")
  boolean helpOnce(@Nullable Object family, int wantedRank) {
    AtomicReferenceArray<@Nullable Job> jobs = posted;
    for (int i = 0; i < jobs.length(); i++) {
      Job job = jobs.get(i);
      if (job != null
          && (family == null || family == job.family)
          && job.help(family != null, wantedRank)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether it is worth looking again, after spinning for a moment at most. */
  private boolean spin(long seen, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (offers == seen && !condition.getAsBoolean()) {
      if (System.nanoTime() - start >= spinNanos) {
        return false;
      }
      Thread.onSpinWait();
    }
    return true;
  }
}
