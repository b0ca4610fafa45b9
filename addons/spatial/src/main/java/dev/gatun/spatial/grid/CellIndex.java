package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * What searches read: the entries in the order of their buckets, and where each bucket starts.
 *
 * <p>An entry is an id, a point and the copied fields, together because searches wait for memory
 * more than they compute. Behind the entries is a column of floats for each coordinate, which the
 * {@link VectorFilter} reads.
 */
final class CellIndex implements AutoCloseable {
  /** Where an entry's point starts. */
  static final int POINT = Long.BYTES;

  /** The entries past the last that vectors, and lanes with no neighbour left, may read. */
  static final int PADDING = 17;

  final GridSpec spec;
  final Buckets buckets;

  /** That of the first thread to search. Racing threads at worst each make one. */
  @Nullable Search keptSearch;

  private final NativeBuffer storage;
  private final NativeBuffer starts;
  private long firstColumn;
  private long pitch;
  private int size;
  private int version;
  private boolean built;

  /** The world holds its grids weakly, and must reach one for as long as a search of it is open. */
  @SuppressWarnings({"unused", "FieldCanBeLocal"})
  private @Nullable Object owner;

  /** Whether lanes have ever searched it. Until then a rebuild leaves the columns out. */
  private volatile boolean keepsColumns;

  CellIndex(GridSpec spec, Budget budget, String purpose) {
    this.spec = spec;
    this.buckets = new Buckets(spec);
    this.storage = new NativeBuffer(budget, purpose);
    this.starts = new NativeBuffer(budget, purpose);
  }

  static int getInt(MemorySegment ints, int place) {
    return Segments.getInt(ints, (long) place * Integer.BYTES);
  }

  static void setInt(MemorySegment ints, int place, int value) {
    Segments.setInt(ints, (long) place * Integer.BYTES, value);
  }

  /** Returns a coordinate of the entry at an offset: 0 for x, 1 for y, 2 for z. */
  static double getCoordinate(MemorySegment memory, boolean narrow, long offset, long axis) {
    return narrow
        ? Segments.pin(memory).get(JAVA_FLOAT_UNALIGNED, offset + POINT + axis * Float.BYTES)
        : Segments.pin(memory).get(JAVA_DOUBLE_UNALIGNED, offset + POINT + axis * Double.BYTES);
  }

  int size() {
    return size;
  }

  /** Returns a number that changes whenever the entries do. */
  int version() {
    return version;
  }

  /** Returns whether it has been filled and is not closed, for those that cannot ask its state. */
  boolean isBuilt() {
    return built;
  }

  MemorySegment memory() {
    return storage.memory();
  }

  /** Returns the first entry of each bucket, and then the end of the last. */
  MemorySegment starts() {
    return starts.memory();
  }

  /** Returns where an entry starts. */
  long offsetOf(int entry) {
    return (long) entry * spec.entryBytes();
  }

  /** Returns where a column starts. It has each coordinate's distance from the buckets' origin. */
  long column(int axis) {
    return firstColumn + axis * pitch;
  }

  long entity(int entry) {
    return Segments.getLong(memory(), offsetOf(entry));
  }

  double coordinate(int entry, int axis) {
    return getCoordinate(memory(), spec.isNarrow(), offsetOf(entry), axis);
  }

  /** Makes room, and keeps the contents even if that fails. */
  void reserve(int entries, int tallies) {
    storage.reserve(
        bytes(entries, spec.entryBytes()) + spec.dimensions() * bytes(entries, Float.BYTES));
    starts.reserve((tallies + 1L) * Integer.BYTES);
  }

  /** Drops the entries, and lays the memory out for as many as were reserved. */
  void clear(int entries) {
    firstColumn = bytes(entries, spec.entryBytes());
    pitch = bytes(entries, Float.BYTES);
    resize(0);
  }

  boolean keepsColumns() {
    return keepsColumns;
  }

  /** Any searching thread may call this. */
  void needColumns() {
    if (!keepsColumns) {
      synchronized (this) {
        if (!keepsColumns) {
          fillColumns(0, size);
          keepsColumns = true;
        }
      }
    }
  }

  /** Fills the columns from a range of entries. */
  void fillColumns(int from, int to) {
    MemorySegment memory = Segments.pin(memory());
    boolean narrow = spec.isNarrow();
    long step = spec.entryBytes();
    for (int axis = 0; axis < spec.dimensions(); axis++) {
      double origin = buckets.origin(axis);
      long column = column(axis);
      for (int entry = from; entry < to; entry++) {
        float distance = (float) (getCoordinate(memory, narrow, entry * step, axis) - origin);
        memory.set(JAVA_FLOAT_UNALIGNED, column + (long) entry * Float.BYTES, distance);
      }
    }
  }

  void resize(int entries) {
    size = entries;
    built = true;
    version++;
  }

  /** Drops the entries and ends all searches. The memory is kept. */
  void discard() {
    resize(0);
    built = false;
  }

  void ownedBy(Object grid) {
    owner = grid;
  }

  @Override
  public void close() {
    discard();
    storage.close();
    starts.close();
  }

  /** Rounds up to an odd number of cache lines, so that columns use different cache sets. */
  private static long bytes(int entries, int bytesEach) {
    return (Math.ceilDiv(((long) entries + PADDING) * bytesEach, 64) | 1) * 64;
  }
}
