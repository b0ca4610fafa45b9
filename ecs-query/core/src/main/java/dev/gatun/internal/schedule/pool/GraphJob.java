package dev.gatun.internal.schedule.pool;

import java.util.BitSet;
import java.util.function.BooleanSupplier;

/** Runs the nodes of a graph, each once those before it are done. One thread owns it at a time. */
public final class GraphJob extends Job {
  /** Runs one node. */
  @FunctionalInterface
  public interface Body {
    /** Returns false to start no more nodes. Never throws. */
    boolean run(int node);
  }

  private final int[][] successors;
  private final boolean[] pinned;
  private final Body body;
  private final int[] predecessorCounts;
  private final BooleanSupplier needsOwner;

  // The pool's lock guards the rest.
  private final int[] waitingFor;
  private final BitSet ready;
  private final BitSet readyForOwner;
  private int running;
  private boolean stopped;
  private volatile boolean ownerNeeded;
  private volatile boolean helpWanted;

  /** Only the owner runs the pinned nodes. */
  public GraphJob(Pool pool, Object family, int[][] successors, boolean[] pinned, Body body) {
    super(pool, family);
    this.successors = successors;
    this.pinned = pinned;
    this.body = body;
    this.needsOwner = () -> ownerNeeded;
    this.predecessorCounts = new int[successors.length];
    this.waitingFor = new int[successors.length];
    this.ready = new BitSet(successors.length);
    this.readyForOwner = new BitSet(successors.length);
    for (int[] later : successors) {
      for (int node : later) {
        predecessorCounts[node]++;
      }
    }
  }

  /** Runs the graph, and returns false if a node or an interrupt of the owner stopped it. */
  public boolean run() {
    int node;
    synchronized (pool.lock) {
      stopped = false;
      ready.clear();
      readyForOwner.clear();
      for (int i = 0; i < waitingFor.length; i++) {
        waitingFor[i] = predecessorCounts[i];
        (pinned[i] ? readyForOwner : ready).set(i, waitingFor[i] == 0);
      }
      node = claim(true);
      pool.post(this, ready.cardinality());
    }
    while (true) {
      runFrom(node, true);
      pool.helpUntil(this, needsOwner);
      synchronized (pool.lock) {
        node = claim(true);
        if (node < 0 && running == 0) {
          break;
        }
      }
    }
    pool.withdraw(this);
    return !stopped;
  }

  /** A waiting thread takes no whole node, which could keep it from its own for long. */
  @Override
  int admit(boolean waiting, int wantedRank) {
    return waiting || !helpWanted ? -1 : 0;
  }

  @Override
  void work(int rank) {
    int node;
    synchronized (pool.lock) {
      node = claim(false);
    }
    runFrom(node, false);
  }

  @Override
  void interrupted() {
    synchronized (pool.lock) {
      stopped = true;
      publish();
    }
  }

  private void runFrom(int node, boolean isOwner) {
    while (node >= 0) {
      boolean goOn = body.run(node);
      synchronized (pool.lock) {
        running--;
        stopped |= !goOn;
        int released = release(node);
        node = claim(isOwner);
        pool.offer(this, Math.min(released, ready.cardinality()));
      }
    }
  }

  private int release(int node) {
    int released = 0;
    for (int later : successors[node]) {
      if (--waitingFor[later] == 0) {
        (pinned[later] ? readyForOwner : ready).set(later);
        released++;
      }
    }
    return released;
  }

  private int claim(boolean isOwner) {
    BitSet source = isOwner && !readyForOwner.isEmpty() ? readyForOwner : ready;
    int node = stopped ? -1 : source.nextSetBit(0);
    if (node >= 0) {
      source.clear(node);
      running++;
    }
    publish();
    return node;
  }

  private void publish() {
    boolean needed = running == 0 || (!stopped && !(ready.isEmpty() && readyForOwner.isEmpty()));
    helpWanted = !stopped && !ready.isEmpty();
    ownerNeeded = needed;
    if (needed) {
      wakeOwner();
    }
  }
}
