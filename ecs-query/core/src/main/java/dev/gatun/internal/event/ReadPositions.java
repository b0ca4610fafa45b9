package dev.gatun.internal.event;

import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.bits.Hashes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The places of one ring's readers. Threads that read a world may open and close readers at once.
 *
 * <p>Unread events are part of the state hash, which must not depend on the garbage collector. So
 * the event readers that were collected still count, together, as one idle reader.
 */
final class ReadPositions {
  /** The position of no reader. */
  static final long NONE = Long.MAX_VALUE;

  private static final int FIRST_SWEEP = 16;

  private final Ring ring;
  private final List<ReadPosition> places = new ArrayList<>();

  /** How many event readers were collected, and the least of their positions. */
  private long abandoned;

  private long abandonedAt = NONE;
  private int sweepAt = FIRST_SWEEP;

  ReadPositions(Ring ring) {
    this.ring = ring;
  }

  int size() {
    return places.size();
  }

  synchronized void add(ReadPosition place) {
    if (places.size() >= sweepAt) {
      sweep();
    }
    place.index = places.size();
    places.add(place);
  }

  /** Returns whether it was the last. */
  synchronized boolean remove(ReadPosition place) {
    ReadPosition last = places.removeLast();
    if (place.index < places.size()) {
      places.set(place.index, last);
      last.index = place.index;
    }
    place.index = -1;
    return places.isEmpty() && abandoned == 0;
  }

  /** Drops the places of readers that were collected. */
  synchronized void sweep() {
    for (int i = places.size() - 1; i >= 0; i--) {
      ReadPosition place = places.get(i);
      if (place.refersTo(null)) {
        var _ = remove(place);
        if (ring.holdsEvents()) {
          place.abandoned = true;
          abandoned++;
          abandonedAt = Math.min(abandonedAt, place.position());
        }
      }
    }
    sweepAt = Math.max(FIRST_SWEEP, 2 * places.size());
  }

  /** Returns the oldest entry that some reader has yet to see, or {@link #NONE} with no readers. */
  synchronized long oldest() {
    long oldest = abandonedPosition();
    for (int i = 0; i < places.size() && oldest > ring.first(); i++) {
      oldest = Math.min(oldest, places.get(i).position());
    }
    return oldest;
  }

  /** Returns the oldest entry that no send may push out, or {@link #NONE}. */
  synchronized long oldestHeld() {
    long oldest = NONE;
    for (int i = 0; i < places.size(); i++) {
      if (places.get(i).holdsEntries()) {
        oldest = Math.min(oldest, places.get(i).position());
      }
    }
    return oldest;
  }

  synchronized void forEachReader(Consumer<RingReader> action) {
    for (int i = 0; i < places.size(); i++) {
      RingReader reader = places.get(i).get();
      if (reader != null) {
        action.accept(reader);
      }
    }
  }

  synchronized long mixVersion(long version) {
    for (int i = 0; i < places.size(); i++) {
      version = places.get(i).mixVersion(version);
    }
    return Hashes.mix(version, abandonedPosition());
  }

  /** Writes the places to a snapshot. A file gets none, as it cannot name the readers. */
  synchronized void save(StateBuffer out) {
    out.putLong(out.isPortable() ? 0 : 1 + places.size());
    if (!out.isPortable()) {
      out.putObject(this);
      out.putLong(abandoned);
      out.putLong(abandonedPosition());
      for (int i = 0; i < places.size(); i++) {
        out.putObject(places.get(i));
        places.get(i).save(out);
      }
    }
  }

  /** Reads what {@link #save} wrote, and with {@code apply} sends this ring's readers there. */
  synchronized void load(StateBuffer in, boolean apply) {
    int count = in.getCount();
    if (count == 0) {
      return;
    }
    boolean restores = in.getObject(ReadPositions.class).equals(this) && apply;
    long known = in.getLong();
    long oldest = in.getLong();
    for (int i = 1; i < count; i++) {
      ReadPosition place = in.getObject(ReadPosition.class);
      SavedPosition saved = SavedPosition.read(in);
      if (restores && place.abandoned) {
        known++;
        oldest = Math.min(oldest, saved.position());
      } else if (restores) {
        place.restore(saved);
      }
    }
    // Otherwise one of them is younger than the snapshot, and so starts at the first entry.
    if (restores && known == abandoned) {
      abandonedAt = oldest;
    }
  }

  /** Sends all readers back to the ring's first entry. */
  synchronized void restart() {
    for (int i = 0; i < places.size(); i++) {
      places.get(i).restart();
    }
    forEachReader(RingReader::leaveEntry);
    abandonedAt = abandoned == 0 ? NONE : ring.first();
  }

  private long abandonedPosition() {
    return Math.max(abandonedAt, ring.oldestUnclaimed());
  }
}
