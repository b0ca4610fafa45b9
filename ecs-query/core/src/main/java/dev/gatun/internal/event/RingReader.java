package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.error.WorldError;
import dev.gatun.event.Backlog;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.value.AccessScope;

/** Reads a {@link Ring}, and reports what it has lost. */
public abstract class RingReader implements Backlog {
  private static final System.Logger LOG = System.getLogger("dev.gatun");

  private final Ring ring;
  private final AccessScope scope;
  private final ReadPosition place;
  private boolean atEntry;
  private boolean warned;
  private boolean closed;

  RingReader(Ring ring, AccessScope scope) {
    this.ring = ring;
    this.scope = scope;
    this.place = new ReadPosition(this, ring);
  }

  /** Returns the event, or the component whose removals it reads. */
  public abstract ComponentType<?> type();

  public final Ring ring() {
    return ring;
  }

  /** Returns the number of the next entry to read. */
  public final long position() {
    return place.position();
  }

  /** Makes an entry the next to read. */
  public final void seek(long entry) {
    place.seek(entry);
    atEntry = false;
  }

  /** Makes the ring grow for this reader until the next tick has ended, as reading does. */
  public final void markInUse() {
    var _ = place.use();
  }

  /** Returns {@link #position} for reading from there. It throws once if entries were lost. */
  public final long firstUnread() {
    long position = use();
    long lost = place.takeUnreported();
    if (lost > 0) {
      report(lost);
    }
    return position;
  }

  /** Writes what {@link SavedPosition#read} reads. */
  public final void save(StateBuffer out) {
    if (ring.isTransient()) {
      SavedPosition.write(out, 0, 0, 0);
    } else {
      place.save(out);
    }
  }

  public final void restore(SavedPosition saved) {
    if (!ring.isTransient()) {
      place.restore(saved);
      leaveEntry();
    }
  }

  @Override
  public final boolean next() {
    long position = firstUnread();
    atEntry = position < ring.end();
    if (atEntry) {
      place.seek(position + 1);
    }
    moved(atEntry ? ring.offsetOf(position) : -1);
    return atEntry;
  }

  @Override
  public final int pending() {
    return (int) (ring.end() - use());
  }

  @Override
  public final long missed() {
    var _ = use();
    warned = true;
    return place.takeMissed();
  }

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      ring.detach(place);
      leaveEntry();
    }
  }

  /** Copies the entry at this offset, as a later send may overwrite it; -1 if there is none. */
  abstract void moved(long offset);

  final void attach() {
    ring.attach(place);
  }

  final void leaveEntry() {
    atEntry = false;
    moved(-1);
  }

  final void checkCurrent() {
    scope.check();
    if (!atEntry) {
      throw WorldError.STALE_VIEW.exception(
          "A reader of %s is at no entry. Use it only after next() returns true."
              .formatted(ring.name()));
    }
  }

  private long use() {
    scope.checkConfined();
    if (closed) {
      throw WorldError.CLOSED.exception(
          "This reader of %s is closed. Get a new one.".formatted(ring.name()));
    }
    return place.use();
  }

  private void report(long lost) {
    if (!ring.isBounded()) {
      leaveEntry();
      throw WorldError.READER_FELL_BEHIND.exception(
          "A reader of %s lost the oldest %s, as it was idle for a whole tick or the memory budget ran out. It goes on from here. Read in every tick, raise the budget, or call missed() to accept such losses."
              .formatted(ring.name(), lost));
    } else if (!warned) {
      warned = true;
      LOG.log(
          System.Logger.Level.WARNING,
          "A reader of %s fell behind and missed %s. Read more often or raise the backlog, and check missed()."
              .formatted(ring.name(), lost));
    }
  }
}
