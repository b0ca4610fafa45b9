package dev.gatun.internal.schedule;

import dev.gatun.error.GatunException;
import dev.gatun.error.ScheduleError;
import dev.gatun.internal.schedule.pool.GraphJob;
import dev.gatun.internal.schedule.run.ScheduleContext;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.storage.EntityStore;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One exclusive system, or consecutive others that may overlap as far as their dependencies allow.
 */
final class SystemGroup {
  /** About what it costs to hand one system through the pool. */
  private static final double NANOS_PER_HANDOFF = 1_000;

  private final ScheduleContext context;
  private final SystemRun[] systems;
  private final SystemRun[] expecting;
  private final int[][] successors;
  private final @Nullable GraphJob graph;
  private final double[] startTimes;
  private final @Nullable Throwable[] failures;
  private Thread caller = Thread.currentThread();
  private long firstStamp;
  private long step;

  /** The dependencies lead to later places among the systems. */
  SystemGroup(ScheduleContext context, List<SystemRun> systems, int[][] successors) {
    this.context = context;
    this.systems = systems.toArray(SystemRun[]::new);
    this.expecting = systems.stream().filter(SystemRun::hasExpectations).toArray(SystemRun[]::new);
    this.successors = successors;
    this.startTimes = new double[successors.length];
    this.failures = new Throwable[successors.length];
    boolean[] pinned = new boolean[successors.length];
    for (int i = 0; i < pinned.length; i++) {
      pinned[i] = systems.get(i).definition().pinned;
    }
    this.graph =
        context.pool().threads() > 1 && systems.size() > 1
            ? new GraphJob(context.pool(), context.family(), successors, pinned, this::runSystem)
            : null;
  }

  /** Runs the systems. After a failure or an interrupt it starts no more, and then throws. */
  void run(long step) {
    EntityStore store = context.core().store();
    for (SystemRun system : expecting) {
      if (system.isDue()) {
        system.enforceExpectations();
      }
    }
    caller = Thread.currentThread();
    this.step = step;
    firstStamp = store.takeStampsAlone(systems.length);
    boolean complete = true;
    store.guard().handTo(systems[0].access().isExclusive() ? caller : null);
    try {
      if (graph != null && isWorthOverlapping()) {
        complete = graph.run();
      } else {
        for (int i = 0; complete && i < systems.length; i++) {
          complete = runSystem(i);
        }
      }
    } finally {
      store.guard().handTo(caller);
      store.guard().stopLoops();
    }
    if (!complete) {
      throw takeFailure();
    }
  }

  static GatunException interrupted() {
    return ScheduleError.INTERRUPTED.exception(
        "The thread was interrupted, so the tick ended early. Clear the interrupt to tick again.");
  }

  private boolean runSystem(int place) {
    if (caller.isInterrupted()) {
      return false;
    }
    Throwable thrown = systems[place].run(firstStamp + place, step);
    if (!Thread.currentThread().equals(caller)) {
      // A worker's interrupt would hit whichever system it happens to take next.
      var _ = Thread.interrupted();
    } else if (thrown instanceof InterruptedException) {
      caller.interrupt();
    }
    if (thrown != null) {
      failures[place] = thrown;
    }
    return thrown == null;
  }

  /** Compares the time that overlapping could save, beyond the longest chain, with its cost. */
  private boolean isWorthOverlapping() {
    if (context.inlineNanos() == 0) {
      return true;
    }
    double cost = context.inlineNanos() + NANOS_PER_HANDOFF * systems.length;
    double total = 0;
    for (SystemRun system : systems) {
      total += expectedNanos(system);
    }
    if (total <= cost) {
      return false;
    }
    double longestChain = 0;
    Arrays.fill(startTimes, 0);
    for (int i = 0; i < systems.length; i++) {
      double end = startTimes[i] + expectedNanos(systems[i]);
      longestChain = Math.max(longestChain, end);
      for (int later : successors[i]) {
        startTimes[later] = Math.max(startTimes[later], end);
      }
    }
    return total - longestChain > cost;
  }

  private static double expectedNanos(SystemRun system) {
    return system.isDue() ? system.timing().expectedNanos() : 0;
  }

  /**
   * Returns the failure of the earliest system, which carries those of the others. Describing them
   * waits for the caller, since a worker that ran out of memory doing so would never report back.
   */
  private GatunException takeFailure() {
    GatunException first = null;
    try {
      for (int i = 0; i < failures.length; i++) {
        Throwable thrown = failures[i];
        if (thrown != null && first == null) {
          first = systems[i].explainFailure(thrown);
        } else if (thrown != null && first != null) {
          first.addSuppressed(systems[i].explainFailure(thrown));
        }
      }
    } finally {
      Arrays.fill(failures, null);
    }
    return first == null ? interrupted() : first;
  }
}
