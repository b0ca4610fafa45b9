package dev.gatun.internal.event;

import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.bits.Hashes;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * How far one reader has come in a {@link Ring}, and what it has lost. The ring holds this and not
 * the reader, which can therefore be collected.
 *
 * <p>A send while the reader is idle, or after it has asked for dropping, leaves it only the last
 * backlog of entries. That is worked out when someone looks, so a send visits no reader. What it
 * loses depends neither on other readers nor on how much memory the ring happens to have.
 */
final class ReadPosition extends WeakReference<RingReader> {
  /** A reader that was used neither in this tick nor in the last is idle. */
  static final int IDLE_TICKS = 2;

  private static final long NEVER = Long.MAX_VALUE;

  final Ring ring;

  /** Where the ring lists it, or -1. */
  int index = -1;

  /** Whether it left the list because its reader was collected. */
  boolean abandoned;

  private long position;
  private long missed;
  private boolean unreported;
  private long usedIn;

  /** The ring's end when the reader asked for dropping. */
  private long dropsFrom = NEVER;

  ReadPosition(@Nullable RingReader reader, Ring ring) {
    super(reader);
    this.ring = ring;
    this.usedIn = ring.tick();
  }

  /** Returns the number of the next entry that the reader would get. */
  long position() {
    boolean cut = ring.isBounded() || ring.end() > dropsFrom || isIdleIn(ring.sentIn());
    return Math.max(position, cut ? ring.startOfBacklog() : ring.first());
  }

  void seek(long entry) {
    position = entry;
  }

  /** Returns whether the ring must grow for this reader. */
  boolean holdsEntries() {
    return !ring.isBounded() && dropsFrom == NEVER && !isIdleIn(ring.tick());
  }

  /** Counts what was lost so far, marks the reader as in use, and returns its position. */
  long use() {
    long next = position();
    if (next > position) {
      missed += next - position;
      unreported = dropsFrom == NEVER;
      position = next;
    }
    if (usedIn != ring.tick()) {
      if (isIdleIn(ring.tick())) {
        ring.readersChanged();
      }
      usedIn = ring.tick();
    }
    return next;
  }

  /** Returns, once for each loss, how many entries are missed. Otherwise it returns zero. */
  long takeUnreported() {
    if (!unreported) {
      return 0;
    }
    unreported = false;
    return missed;
  }

  /** Returns how many entries were lost since the last call, and accepts such losses from now. */
  long takeMissed() {
    long count = missed;
    missed = 0;
    unreported = false;
    dropsFrom = Math.min(dropsFrom, ring.end());
    return count;
  }

  long mixVersion(long version) {
    return Hashes.mix(Hashes.mix(Hashes.mix(version, position()), allMissed()), flags());
  }

  void save(StateBuffer out) {
    SavedPosition.write(out, position(), allMissed(), flags());
  }

  void restore(SavedPosition saved) {
    position = Math.min(saved.position(), ring.end());
    missed = saved.missed();
    unreported = saved.unreported();
    usedIn = ring.tick() - saved.idleTicks();
    dropsFrom = saved.drops() ? ring.end() : NEVER;
    ring.readersChanged();
  }

  /** Starts afresh at the ring's first entry. */
  void restart() {
    position = ring.first();
    missed = 0;
    unreported = false;
    usedIn = ring.tick();
    dropsFrom = dropsFrom == NEVER ? NEVER : ring.end();
  }

  private boolean isIdleIn(long tick) {
    return tick - usedIn >= IDLE_TICKS;
  }

  private long allMissed() {
    return missed + position() - position;
  }

  /** In a bounded ring they decide no result, and are left out. */
  private int flags() {
    boolean drops = dropsFrom != NEVER;
    return ring.isBounded()
        ? 0
        : SavedPosition.flags(
            (int) Math.min(IDLE_TICKS, ring.tick() - usedIn),
            drops,
            unreported || (!drops && position() > position));
  }
}
