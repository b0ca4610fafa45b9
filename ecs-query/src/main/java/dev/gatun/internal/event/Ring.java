package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bounded off-heap queue of equal entries, numbered from zero for good. An entry is kept until
 * all readers have passed it, or until the bound pushes it out.
 */
public final class Ring implements AutoCloseable {
  private final String name;
  private final NativeBuffer buffer;
  private final int entryBytes;
  private final int backlog;
  private final List<RingReader> readers = new ArrayList<>();

  /** A power of two, or zero. */
  private int capacity;

  private long first;
  private long end;

  Ring(Budget budget, String name, int entryBytes, int backlog) {
    this.name = name;
    this.buffer = new NativeBuffer(budget, name);
    this.entryBytes = entryBytes;
    this.backlog = backlog;
  }

  public String name() {
    return name;
  }

  public MemorySegment memory() {
    return buffer.memory();
  }

  /** Returns the number of the oldest entry that is still here. */
  public long first() {
    return first;
  }

  /** Returns the number that the next entry gets. */
  public long end() {
    return end;
  }

  public long offsetOf(long entry) {
    return (entry & (capacity - 1)) * entryBytes;
  }

  /** Returns the oldest entry that some reader has yet to see. With no readers, that is all. */
  public long oldestUnread() {
    long oldest = readers.isEmpty() ? first : end;
    for (int i = 0; i < readers.size(); i++) {
      oldest = Math.min(oldest, readers.get(i).position());
    }
    return Math.max(oldest, first);
  }

  /** Adds an entry and returns its offset, for the caller to fill. A failure changes nothing. */
  public long append() {
    if (end - first == Math.min(capacity, backlog)) {
      first = oldestUnread();
      if (end - first == backlog) {
        first++;
      } else if (end - first == capacity) {
        grow();
      }
    }
    return offsetOf(end++);
  }

  /** Counts an entry that there is no room for. Readers miss it, and all before it. */
  void drop() {
    first = ++end;
  }

  /** Frees the memory, if every entry has been read. */
  void trim() {
    if (oldestUnread() == end) {
      first = end;
      capacity = 0;
      buffer.close();
    }
  }

  boolean hasReaders() {
    return !readers.isEmpty();
  }

  void attach(RingReader reader) {
    readers.add(reader);
  }

  void detach(RingReader reader) {
    first = oldestUnread();
    readers.remove(reader);
  }

  /** Returns zero if nothing is unread. */
  long hash() {
    if (entryBytes == 0 && oldestUnread() < end) {
      return Hashes.mix(Hashes.mix(0, name), end - oldestUnread());
    }
    long hash = 0;
    for (long entry = oldestUnread(); entry < end; entry++) {
      hash = Hashes.mix(Hashes.mix(hash, name), memory(), offsetOf(entry), entryBytes);
    }
    return hash;
  }

  @Override
  public void close() {
    readers.forEach(RingReader::free);
    buffer.close();
  }

  /** Returns a number that differs whenever the unread entries or the readers' places do. */
  long mixVersion(long version) {
    for (int i = 0; i < readers.size(); i++) {
      version = Hashes.mix(version, readers.get(i).position());
    }
    return Hashes.mix(Hashes.mix(version, oldestUnread()), end);
  }

  /** Saves the unread entries. A snapshot also keeps the place of each of this world's readers. */
  void save(StateBuffer out, @Nullable ComponentType<?> entryType) {
    long oldest = oldestUnread();
    out.putLong(end);
    out.putLong(end - oldest);
    transfer(
        oldest,
        out.putBlob(entryType, (end - oldest) * (entryType == null ? entryBytes : 1)).memory(),
        0,
        false);
    out.putLong(out.isPortable() ? 0 : readers.size());
    for (int i = 0; !out.isPortable() && i < readers.size(); i++) {
      out.putObject(readers.get(i));
      out.putLong(readers.get(i).position());
    }
  }

  /** Makes room for saved entries, or with {@code apply} replaces all entries by them. */
  @SuppressWarnings("ReferenceEquality")
  void load(StateBuffer in, boolean apply) {
    long savedEnd = in.getLong();
    int count = in.getCount();
    Blob entries = in.getBlob();
    int kept = Math.min(count, backlog);
    // A migration may have left out entries that would not be kept.
    long skipped = entries.byteSize() - (long) kept * entryBytes;
    in.check(count <= savedEnd && savedEnd < 1L << 62);
    in.check(skipped == 0 || skipped == (long) (count - kept) * entryBytes);
    if (apply) {
      reset(savedEnd - kept, savedEnd);
      transfer(first, entries.memory(), skipped, true);
    } else if (kept < count) {
      in.origin()
          .lost(
              "The backlog of %s is now %s, so the oldest %s were dropped."
                  .formatted(name, backlog, count - kept));
    }
    while (capacity < kept) {
      grow();
    }
    for (int i = in.getCount(); i > 0; i--) {
      RingReader reader = in.getObject(RingReader.class);
      long position = in.getLong();
      if (apply && reader.ring() == this) {
        reader.seek(position);
      }
    }
  }

  /** Renumbers the entries, and sends all readers back to the first. */
  void reset(long firstEntry, long endEntry) {
    first = firstEntry;
    end = endEntry;
    for (int i = 0; i < readers.size(); i++) {
      readers.get(i).restart(first);
    }
  }

  /** Copies the entries from one to the end, in at most two runs, to or from flat memory. */
  private void transfer(long entry, MemorySegment flat, long offset, boolean toRing) {
    while (entry < end) {
      long run = Math.min(end - entry, capacity - (entry & (capacity - 1)));
      if (toRing) {
        MemorySegment.copy(flat, offset, memory(), offsetOf(entry), run * entryBytes);
      } else {
        MemorySegment.copy(memory(), offsetOf(entry), flat, offset, run * entryBytes);
      }
      entry += run;
      offset += run * entryBytes;
    }
  }

  private void grow() {
    int old = capacity;
    int grown = Math.max(16, 2 * old);
    buffer.reserve((long) grown * entryBytes);
    capacity = grown;
    for (long entry = first; entry < end; entry++) {
      if ((entry & old) != 0) {
        MemorySegment.copy(
            memory(), (entry & (old - 1)) * entryBytes, memory(), offsetOf(entry), entryBytes);
      }
    }
  }
}
