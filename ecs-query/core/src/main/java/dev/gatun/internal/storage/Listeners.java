package dev.gatun.internal.storage;

import java.util.Arrays;

/** Tells a world's {@link StructureListener}s of changes, and lets them react when one is done. */
public final class Listeners {
  /** A reading thread may add a listener while another ends a loop. */
  private volatile StructureListener[] all = {};

  private boolean empty = true;
  private boolean runningDeferred;

  public synchronized void add(StructureListener listener) {
    StructureListener[] more = Arrays.copyOf(all, all.length + 1);
    more[more.length - 1] = listener;
    all = more;
    empty = false;
  }

  /** Adds a listener of some types for a while, or removes it. It may do so in its own complete. */
  public synchronized void follow(StructureListener listener, boolean wanted, StoredType... types) {
    for (StoredType type : types) {
      type.followers += wanted ? 1 : -1;
    }
    if (wanted) {
      add(listener);
      return;
    }
    StructureListener[] rest = new StructureListener[all.length - 1];
    int count = 0;
    for (StructureListener other : all) {
      if (!other.equals(listener)) {
        rest[count++] = other;
      }
    }
    all = rest;
    empty = count == 0;
  }

  public boolean isEmpty() {
    return empty;
  }

  public void added(long entity, StoredType type) {
    for (int i = 0; type.isWatched() && i < all.length; i++) {
      all[i].added(entity, type);
    }
  }

  public void replaced(long entity, StoredType type) {
    for (int i = 0; type.isWatched() && i < all.length; i++) {
      all[i].replaced(entity, type);
    }
  }

  public void removing(long entity, StoredType type) {
    for (int i = 0; type.isWatched() && i < all.length; i++) {
      all[i].removing(entity, type);
    }
  }

  public boolean followDespawn(long entity) {
    for (StructureListener listener : all) {
      if (listener.followsDespawn(entity)) {
        return true;
      }
    }
    return false;
  }

  public void proposeDespawn(long entity) {
    for (StructureListener listener : all) {
      listener.proposeDespawn(entity);
    }
  }

  public void checkDespawns() {
    for (StructureListener listener : all) {
      listener.checkDespawns();
    }
  }

  public void despawning(long entity) {
    for (StructureListener listener : all) {
      listener.despawning(entity);
    }
  }

  /** One listener's failure must not leave another's work undone, so the first is thrown last. */
  void runDeferred() {
    for (StructureListener listener : all) {
      listener.complete();
    }
    if (runningDeferred) {
      return;
    }
    runningDeferred = true;
    Throwable failure = null;
    try {
      for (boolean busy = true; busy; ) {
        busy = false;
        for (StructureListener listener : all) {
          try {
            busy |= listener.runDeferred();
          } catch (RuntimeException | Error e) {
            busy = true;
            failure = Failures.join(failure, e);
          }
        }
      }
    } finally {
      runningDeferred = false;
    }
    Failures.rethrow(failure);
  }
}
