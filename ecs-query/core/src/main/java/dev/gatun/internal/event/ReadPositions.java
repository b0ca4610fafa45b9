package dev.gatun.internal.event;

import dev.gatun.internal.event.RingReader.SavedPosition;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.bits.Hashes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The positions of one ring's readers. Threads that read a world may open and close readers at
 * once.
 *
 * <p>Unread events are part of the state hash, which must not depend on the garbage collector. So
 * the event readers that were collected still count, together, as one idle reader.
 */
final class ReadPositions {
  /** The position of no reader. */
  static final long NONE = Long.MAX_VALUE;

  private static final int FIRST_SWEEP = 16;

  private final Ring ring;
  private final List<ReadPosition> positions = new ArrayList<>();

  /** How many event readers were collected, and the least of their positions. */
  private long abandoned;

  private long abandonedAt = NONE;
  private int sweepAt = FIRST_SWEEP;

  ReadPositions(Ring ring) {
    this.ring = ring;
  }

  int size() {
    return positions.size();
  }

  synchronized void add(ReadPosition position) {
    if (positions.size() >= sweepAt) {
      sweep();
    }
    position.index = positions.size();
    positions.add(position);
  }

  /** Returns whether it was the last. */
  synchronized boolean remove(ReadPosition position) {
    ReadPosition last = positions.removeLast();
    if (position.index < positions.size()) {
      positions.set(position.index, last);
      last.index = position.index;
    }
    position.index = -1;
    return positions.isEmpty() && abandoned == 0;
  }

  /** Drops the positions of readers that were collected. */
  synchronized void sweep() {
    for (int i = positions.size() - 1; i >= 0; i--) {
      ReadPosition position = positions.get(i);
      if (position.refersTo(null)) {
        var _ = remove(position);
        if (ring.holdsEvents()) {
          position.abandoned = true;
          abandoned++;
          abandonedAt = Math.min(abandonedAt, position.position());
        }
      }
    }
    sweepAt = Math.max(FIRST_SWEEP, 2 * positions.size());
  }

  /** Returns the oldest entry that some reader has yet to see, or {@link #NONE} with no readers. */
  synchronized long oldest() {
    long oldest = abandonedPosition();
    for (int i = 0; i < positions.size() && oldest > ring.first(); i++) {
      oldest = Math.min(oldest, positions.get(i).position());
    }
    return oldest;
  }

  /** Returns the oldest entry that no send may push out, or {@link #NONE}. */
  synchronized long oldestHeld() {
    long oldest = NONE;
    for (int i = 0; i < positions.size(); i++) {
      if (positions.get(i).holdsEntries()) {
        oldest = Math.min(oldest, positions.get(i).position());
      }
    }
    return oldest;
  }

  synchronized void forEachReader(Consumer<RingReader> action) {
    for (int i = 0; i < positions.size(); i++) {
      RingReader reader = positions.get(i).get();
      if (reader != null) {
        action.accept(reader);
      }
    }
  }

  synchronized long mixVersion(long version) {
    for (int i = 0; i < positions.size(); i++) {
      version = positions.get(i).mixVersion(version);
    }
    return Hashes.mix(version, abandonedPosition());
  }

  /** Writes the positions to a snapshot. A file gets none, as it cannot name the readers. */
  synchronized void save(StateBuffer out) {
    out.putLong(out.isPortable() ? 0 : 1 + positions.size());
    if (!out.isPortable()) {
      out.putObject(this);
      out.putLong(abandoned);
      out.putLong(abandonedPosition());
      for (int i = 0; i < positions.size(); i++) {
        out.putObject(positions.get(i));
        positions.get(i).save(out);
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
      ReadPosition position = in.getObject(ReadPosition.class);
      SavedPosition saved = SavedPosition.read(in);
      if (restores && position.abandoned) {
        known++;
        oldest = Math.min(oldest, saved.position());
      } else if (restores) {
        position.restore(saved);
      }
    }
    // Otherwise one of them is younger than the snapshot, and so starts at the first entry.
    if (restores && known == abandoned) {
      abandonedAt = oldest;
    }
  }

  /** Sends all readers back to the ring's first entry. */
  synchronized void restart() {
    for (int i = 0; i < positions.size(); i++) {
      positions.get(i).restart();
    }
    forEachReader(RingReader::leaveEntry);
    abandonedAt = abandoned == 0 ? NONE : ring.first();
  }

  private long abandonedPosition() {
    return Math.max(abandonedAt, ring.oldestUnclaimed());
  }
}
