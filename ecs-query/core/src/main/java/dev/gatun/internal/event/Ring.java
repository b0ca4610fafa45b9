package dev.gatun.internal.event;

import dev.gatun.component.ComponentType;
import dev.gatun.component.Transient;
import dev.gatun.error.MemoryError;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.state.object.StructHash;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;

/**
 * An off-heap queue of the events of one type, or of the entities that lost one component. Entries
 * are numbered from zero for good. It grows for each reader that is in use, and keeps a backlog for
 * the others.
 */
public final class Ring implements AutoCloseable {
  static final long LAST_ENTRY = 1L << 62;

  private static final int MAX_CAPACITY = 1 << 30;
  private static final int MIN_CAPACITY = 16;

  /** Before every tick in which a reader can have been used. */
  private static final long LONG_AGO = Integer.MIN_VALUE;

  private final ComponentType<?> type;
  private final String name;
  private final Budget budget;
  private final NativeBuffer buffer;
  private final LongSupplier ticks;
  private final int entryBytes;
  private final int backlog;
  private final boolean bounded;
  private final boolean isTransient;
  private final ReadPositions places;

  /** A power of two, or zero. */
  private int capacity;

  private long first;
  private long end;

  /** How far the end may move before the readers have to be looked at again. */
  private long limit;

  private long sentIn = LONG_AGO;

  Ring(ComponentType<?> type, int backlog, Budget budget, LongSupplier ticks) {
    this.type = type;
    this.name = type.isEvent() ? type.name() + " events" : "removals of " + type.name();
    this.budget = budget;
    this.buffer = new NativeBuffer(budget, name);
    this.ticks = ticks;
    this.entryBytes = type.isEvent() ? type.layout().byteSize() : Long.BYTES;
    this.backlog = backlog;
    this.bounded = type.hasBacklog();
    this.isTransient = type.isEvent() && type.valueClass().isAnnotationPresent(Transient.class);
    this.places = new ReadPositions(this);
  }

  public String name() {
    return name;
  }

  /** Returns whether hashes, snapshots and saves leave it out, and restores leave it alone. */
  public boolean isTransient() {
    return isTransient;
  }

  public MemorySegment memory() {
    return buffer.memory();
  }

  /** Returns the number that the next entry gets. */
  public long end() {
    return end;
  }

  /** Returns the oldest entry that some reader has yet to see. With no readers, that is all. */
  public long oldestUnread() {
    long oldest = places.oldest();
    return oldest != ReadPositions.NONE
        ? oldest
        : holdsEvents() ? oldestUnclaimed() : unclaimedRemovals();
  }

  /** Makes sure that so many appends succeed. A failure changes nothing. */
  public void reserve(long count) {
    if (end + count > limit && count > 0) {
      makeRoom(count);
    }
  }

  /** Adds an entry and returns its offset, for the caller to fill. A failure changes nothing. */
  public long append() {
    reserve(1);
    sentIn = tick();
    return offsetOf(end++);
  }

  @Override
  public void close() {
    places.forEachReader(RingReader::leaveEntry);
    buffer.close();
  }

  ComponentType<?> type() {
    return type;
  }

  boolean holdsEvents() {
    return type.isEvent();
  }

  /** Returns whether the program chose the backlog, which then holds for every reader. */
  boolean isBounded() {
    return bounded;
  }

  long offsetOf(long entry) {
    return (entry & (capacity - 1)) * entryBytes;
  }

  /** Returns a number before which no reader gets an entry. */
  long first() {
    return first;
  }

  long startOfBacklog() {
    return Math.max(first, end - backlog);
  }

  /** Returns the oldest entry that is kept for no reader in particular. */
  long oldestUnclaimed() {
    return sentIn == LONG_AGO ? first : startOfBacklog();
  }

  long tick() {
    return ticks.getAsLong();
  }

  /** Returns the tick of the last append, if there was one since the last restore. */
  long sentIn() {
    return sentIn;
  }

  /**
   * Notes that a reader may need entries that the next appends were free to overwrite. Threads that
   * read may call it at once, as all store the same.
   */
  void readersChanged() {
    limit = 0;
  }

  boolean hasReaders() {
    return places.size() > 0;
  }

  /** A reader of events starts at the oldest unread one, and one of removals at the next. */
  synchronized void attach(ReadPosition place) {
    if (holdsEvents()) {
      first = oldestUnread();
    }
    place.seek(holdsEvents() ? first : end);
    places.add(place);
    if (place.position() + capacity < limit) {
      readersChanged();
    }
  }

  synchronized void detach(ReadPosition place) {
    if (places.remove(place)) {
      first = Math.max(place.position(), startOfBacklog());
    }
  }

  /** Like {@link #append} where it was refused: the older half goes. Returns -1 if all must. */
  long appendDropping() {
    sentIn = tick();
    first = Math.max(first, end + 1 - capacity / 2);
    limit = 0;
    end++;
    return capacity == 0 ? -1 : offsetOf(end - 1);
  }

  /** Frees the memory, if every entry has been read. */
  void trim() {
    sweep();
    if (first == end) {
      capacity = 0;
      limit = 0;
      buffer.close();
    }
  }

  /** Returns zero if nothing is unread. */
  long hash() {
    long oldest = oldestUnread();
    if (entryBytes == 0 && oldest < end) {
      return Hashes.mix(Hashes.mix(0, name), end - oldest);
    }
    long hash = 0;
    for (long entry = oldest; entry < end; entry++) {
      hash = StructHash.mix(Hashes.mix(hash, name), type.layout(), memory(), offsetOf(entry));
    }
    return hash;
  }

  /** Returns a number that differs whenever the unread entries or the readers' places do. */
  long mixVersion(long version) {
    return Hashes.mix(Hashes.mix(places.mixVersion(version), oldestUnread()), end);
  }

  /** Saves the unread entries. A snapshot also keeps the place of each of this world's readers. */
  void save(StateBuffer out) {
    long oldest = oldestUnread();
    long count = end - oldest;
    out.putLong(end);
    out.putLong(count);
    Blob blob = holdsEvents() ? out.putBlob(type, count) : out.putBlob(null, count * entryBytes);
    transfer(oldest, blob.memory(), 0, false);
    places.save(out);
  }

  /** Makes room for saved entries, or with {@code apply} replaces all entries by them. */
  void load(StateBuffer in, boolean apply) {
    long savedEnd = in.getLong();
    int count = in.getCount();
    Blob entries = in.getBlob();
    in.check(count <= savedEnd && savedEnd < LAST_ENTRY && count <= MAX_CAPACITY);
    // A migration may have left out those past the backlog.
    int present =
        entries.byteSize() == (long) count * entryBytes ? count : Math.min(count, backlog);
    in.check(entries.byteSize() == (long) present * entryBytes);
    int kept = bounded ? Math.min(present, backlog) : present;
    if (isTransient) {
      // The save is from before the event was marked.
      places.load(in, false);
      return;
    }
    if (apply) {
      reset(savedEnd - kept, savedEnd);
      transfer(first, entries.memory(), (long) (present - kept) * entryBytes, true);
    } else {
      if (kept < count) {
        in.origin()
            .lost(
                "The backlog of %s is now %s, so the oldest %s are dropped. Raise the backlog."
                    .formatted(name, backlog, count - kept));
      }
      growTo(kept);
    }
    places.load(in, apply);
  }

  /** Renumbers the entries, and sends all readers back to the first. */
  void reset(long firstEntry, long endEntry) {
    first = firstEntry;
    end = endEntry;
    limit = 0;
    sentIn = LONG_AGO;
    places.restart();
  }

  /** Only those that a load brought are of use, to a schedule that has yet to be loaded. */
  private long unclaimedRemovals() {
    return sentIn == LONG_AGO ? first : end;
  }

  private void sweep() {
    places.sweep();
    first = oldestUnread();
  }

  private void makeRoom(long count) {
    sweep();
    long held = places.oldestHeld();
    long newEnd = end + count;
    growTo(newEnd - Math.min(held, Math.max(first, newEnd - backlog)));
    // With room for fewer entries than there are readers, looking at them would cost each append.
    long roomy = newEnd - first + places.size();
    if (places.size() > MIN_CAPACITY && roomy <= backlog && isAffordable(roomy)) {
      growTo(roomy);
    }
    limit =
        capacity < backlog
            ? first + capacity
            : held != ReadPositions.NONE
                ? held + capacity
                : newEnd + Math.max(capacity, places.size());
  }

  private boolean isAffordable(long entries) {
    return 4 * entries * entryBytes < budget.available();
  }

  private void growTo(long entries) {
    if (entries <= capacity) {
      return;
    } else if (entries > MAX_CAPACITY) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "More than %s %s would be unread. Read them sooner, or close their reader."
              .formatted(MAX_CAPACITY, name));
    }
    long entry = oldestUnread();
    int old = capacity;
    int grown = Math.max(MIN_CAPACITY, Integer.highestOneBit((int) entries - 1) << 1);
    buffer.reserve((long) grown * entryBytes);
    capacity = grown;
    while (entry < end) {
      long index = entry & (old - 1);
      long run = Math.min(end - entry, old - index);
      MemorySegment.copy(memory(), index * entryBytes, memory(), offsetOf(entry), run * entryBytes);
      entry += run;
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
}
