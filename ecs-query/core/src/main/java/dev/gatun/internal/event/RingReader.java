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
  private final ReadPosition readPosition;
  private boolean atEntry;
  private boolean warned;
  private boolean closed;

  RingReader(Ring ring, AccessScope scope) {
    this.ring = ring;
    this.scope = scope;
    this.readPosition = new ReadPosition(this, ring);
  }

  /** Returns the event, or the component whose removals it reads. */
  public abstract ComponentType<?> type();

  public final Ring ring() {
    return ring;
  }

  /** Returns the number of the next entry to read. */
  public final long position() {
    return readPosition.position();
  }

  /** Makes an entry the next to read. */
  public final void seek(long entry) {
    readPosition.seek(entry);
    atEntry = false;
  }

  /** Makes the ring grow for this reader until the next tick has ended, as reading does. */
  public final void markInUse() {
    var _ = readPosition.use();
  }

  /** Returns {@link #position} for reading from there. It throws once if entries were lost. */
  public final long firstUnread() {
    long position = use();
    long lost = readPosition.takeUnreported();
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
      readPosition.save(out);
    }
  }

  public final void restore(SavedPosition saved) {
    if (!ring.isTransient()) {
      readPosition.restore(saved);
      leaveEntry();
    }
  }

  @Override
  public final boolean next() {
    long position = firstUnread();
    atEntry = position < ring.end();
    if (atEntry) {
      readPosition.seek(position + 1);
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
    return readPosition.takeMissed();
  }

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      ring.detach(readPosition);
      leaveEntry();
    }
  }

  /** Copies the entry at this offset, as a later send may overwrite it; -1 if there is none. */
  abstract void moved(long offset);

  final void attach() {
    ring.attach(readPosition);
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
    return readPosition.use();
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

  /**
   * A reader's position, as snapshots and saves hold it. That of a reader which keeps up is one
   * number.
   *
   * @param position the number of the next entry to read
   * @param missed how many entries it has lost, and not yet asked about
   * @param idleTicks for how many ticks it was not used, up to {@link ReadPosition#IDLE_TICKS}
   * @param drops whether it has asked for dropping
   * @param unreported whether it has yet to report a loss
   */
  public record SavedPosition(
      long position, long missed, int idleTicks, boolean drops, boolean unreported) {
    private static final int IDLE_MASK = 3;
    private static final int DROPS = 4;
    private static final int UNREPORTED = 8;

    /** Reads what {@link RingReader#save} wrote. */
    public static SavedPosition read(StateBuffer in) {
      long number = in.getLong();
      if (number >= 0) {
        return new SavedPosition(number, 0, 0, false, false);
      }
      long flags = ~number;
      long position = in.getLong();
      long missed = in.getLong();
      in.check(flags < 2 * UNREPORTED && position >= 0 && missed >= 0 && missed < Ring.LAST_ENTRY);
      return new SavedPosition(
          position,
          missed,
          (int) flags & IDLE_MASK,
          (flags & DROPS) != 0,
          (flags & UNREPORTED) != 0);
    }

    static int flags(int idleTicks, boolean drops, boolean unreported) {
      return idleTicks | (drops ? DROPS : 0) | (unreported ? UNREPORTED : 0);
    }

    static void write(StateBuffer out, long position, long missed, int flags) {
      if (flags == 0 && missed == 0) {
        out.putLong(position);
      } else {
        out.putLong(~flags);
        out.putLong(position);
        out.putLong(missed);
      }
    }
  }
}
