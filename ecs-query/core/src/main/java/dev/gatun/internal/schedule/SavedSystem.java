package dev.gatun.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.event.Ring;
import dev.gatun.internal.event.RingReader;
import dev.gatun.internal.schedule.run.SystemRun;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.bits.Segments;
import dev.gatun.system.Phase;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a file says of a system so that a changed program can tell what it would lose. It lies in
 * the blobs of the schedule's state, which the first saves lack.
 *
 * @param startsUp whether it is in the start-up phase
 * @param readers those of its queries, and then its own
 */
record SavedSystem(boolean startsUp, List<Reader> readers) {
  private static final int READER_BYTES = 2 * Long.BYTES;

  /**
   * What a reader reads, and how far it was.
   *
   * @param type the event, or the component whose removals are read
   * @param read how many of the saved entries it had read
   * @param unread how many it had not
   */
  record Reader(ComponentType<?> type, long read, long unread) {}

  static boolean startsUp(SystemRun system) {
    return system.definition().phase.equals(Phase.STARTUP);
  }

  static List<RingReader> readersOf(SystemRun system) {
    return Stream.<RingReader>concat(
            system.state().plans.stream().flatMap(plan -> plan.removalReaders().stream()),
            system.state().readers.stream())
        .toList();
  }

  static void write(SystemRun system, StateBuffer out) {
    List<RingReader> readers = readersOf(system);
    MemorySegment numbers =
        out.putBlob(null, Long.BYTES + (long) readers.size() * READER_BYTES).memory();
    Segments.setLong(numbers, 0, startsUp(system) ? 1 : 0);
    long at = Long.BYTES;
    for (RingReader reader : readers) {
      Ring ring = reader.ring();
      long oldest = ring.isTransient() ? ring.end() : ring.oldestUnread();
      long next = Math.max(oldest, reader.position());
      Segments.setLong(numbers, at, next - oldest);
      Segments.setLong(numbers, at + Long.BYTES, ring.end() - next);
      at += READER_BYTES;
      // A blob of no structs names the type, in a way that follows its renames.
      out.putBlob(reader.type(), 0);
    }
  }

  static SavedSystem read(StateBuffer in, int readerCount) {
    Blob blob = in.getBlob();
    in.check(blob.byteSize() == Long.BYTES + (long) readerCount * READER_BYTES);
    MemorySegment numbers = blob.memory();
    List<Reader> readers = new ArrayList<>();
    for (long at = Long.BYTES; at < blob.byteSize(); at += READER_BYTES) {
      ComponentType<?> type = in.getBlob().type();
      in.check(type != null);
      readers.add(
          new Reader(
              requireNonNull(type),
              Segments.getLong(numbers, at),
              Segments.getLong(numbers, at + Long.BYTES)));
    }
    return new SavedSystem(Segments.getLong(numbers, 0) != 0, readers);
  }
}
