package dev.gatun.memory.table;

import dev.gatun.memory.Lease;
import dev.gatun.memory.block.SlabAllocator;
import java.util.Arrays;

/** The leases on one world's columns. Thread-safe, and one read when there are none. */
public final class Leases {
  private static final Held[] NONE = {};

  /** A lease's holder may know only addresses, and the slabs must not be reclaimed under it. */
  @SuppressWarnings({"unused", "FieldCanBeLocal"})
  private final SlabAllocator leased;

  private volatile Held[] held = NONE;

  /**
   * Spares a change the volatile read, after which the JIT repeats all its checks of memory. Only a
   * change clears it, and no lease is taken during one.
   */
  private boolean mayBeHeld;

  public Leases(SlabAllocator leased) {
    this.leased = leased;
  }

  /** Leases the given groups in all tables. With no groups, it leases only the rows. */
  public synchronized Lease take(int[] groupIds, Lease.Reader reader) {
    Held lease = new Held(groupIds, reader);
    Held[] grown = Arrays.copyOf(held, held.length + 1);
    grown[grown.length - 1] = lease;
    held = grown;
    mayBeHeld = true;
    return lease;
  }

  /** Waits until the group's values may be written. */
  public void awaitWrite(int groupId) {
    for (Held lease : held) {
      for (int leased : lease.groupIds) {
        if (leased == groupId) {
          lease.await();
        }
      }
    }
  }

  /** Waits until rows may come to, leave or move in the table. */
  public void awaitRows(Table table) {
    if (mayBeHeld) {
      awaitCovering(table);
    }
  }

  public void awaitAll() {
    for (Held lease : held) {
      lease.await();
    }
  }

  private void awaitCovering(Table table) {
    for (Held lease : held) {
      if (lease.covers(table)) {
        lease.await();
      }
    }
    mayBeHeld = held.length > 0;
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized void end(Held lease) {
    Held[] rest = new Held[held.length];
    int count = 0;
    for (Held other : held) {
      if (other != lease) {
        rest[count++] = other;
      }
    }
    held = count == 0 ? NONE : Arrays.copyOf(rest, count);
  }

  private final class Held implements Lease {
    private final int[] groupIds;
    private final Reader reader;
    private volatile boolean ended;

    Held(int[] groupIds, Reader reader) {
      this.groupIds = groupIds;
      this.reader = reader;
    }

    @Override
    public boolean isHeld() {
      return !ended;
    }

    /** Takes no lock of the lease's own, as the reader may be waiting for this very call. */
    @Override
    public void close() {
      ended = true;
      end(this);
    }

    synchronized void await() {
      if (!ended) {
        reader.awaitDone();
        close();
      }
    }

    boolean covers(Table table) {
      for (int id : groupIds) {
        if (table.placeOf(id) >= 0) {
          return true;
        }
      }
      return groupIds.length == 0;
    }
  }
}
