package dev.gatun.internal.event;

import dev.gatun.error.WorldError;
import dev.gatun.event.Backlog;
import dev.gatun.internal.value.Permit;

/** A reader's place in a {@link Ring}. */
public abstract class RingReader implements Backlog {
  private static final System.Logger LOG = System.getLogger("dev.gatun");

  private final Ring ring;
  private final Permit permit;
  private long position;
  private long current = -1;
  private long missed;
  private boolean told;
  private boolean closed;

  RingReader(Ring ring, Permit permit, long position) {
    this.ring = ring;
    this.permit = permit;
    this.position = position;
  }

  public final Ring ring() {
    return ring;
  }

  /** Returns the number of the next entry to read. */
  public final long position() {
    return position;
  }

  /** Makes an entry the next to read. */
  public final void seek(long entry) {
    position = entry;
    current = -1;
  }

  @Override
  public final boolean next() {
    catchUp();
    if (missed > 0 && !told) {
      told = true;
      LOG.log(
          System.Logger.Level.WARNING,
          "A reader of %s fell behind and missed %s. Read more often or raise the backlog, and check missed()."
              .formatted(ring.name(), missed));
    }
    current = position < ring.end() ? position++ : -1;
    moved(current < 0 ? -1 : ring.offsetOf(current));
    return current >= 0;
  }

  @Override
  public final int pending() {
    catchUp();
    return (int) (ring.end() - position);
  }

  @Override
  public final long missed() {
    catchUp();
    told = true;
    long count = missed;
    missed = 0;
    return count;
  }

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      ring.detach(this);
      free();
    }
  }

  /** Frees what the reader holds. */
  void free() {}

  /** Copies the entry at this offset, as a later send may overwrite it; -1 if there is none. */
  abstract void moved(long offset);

  final void checkCurrent() {
    permit.check();
    if (current < 0) {
      throw WorldError.STALE_VIEW.exception(
          "A reader of %s is at no entry. Use it only after next() returns true."
              .formatted(ring.name()));
    }
  }

  /** Starts afresh after a restore. */
  final void restart(long entry) {
    seek(entry);
    missed = 0;
  }

  private void catchUp() {
    permit.check();
    if (closed) {
      throw WorldError.CLOSED.exception(
          "This reader of %s is closed. Get a new one.".formatted(ring.name()));
    }
    if (position < ring.first()) {
      missed += ring.first() - position;
      position = ring.first();
    }
  }
}
