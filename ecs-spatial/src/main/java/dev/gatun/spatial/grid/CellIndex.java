package dev.gatun.spatial.grid;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/**
 * What searches read: the entries in the order of their buckets, and where each bucket starts.
 *
 * <p>Each coordinate has a column, since a search tests them all. The id and the copied fields lie
 * together in an entry, since it reads only those of the few that pass.
 */
final class CellIndex implements AutoCloseable {
  /** The entries that a vector may read past the last. */
  static final int PADDING = 8;

  final GridSpec spec;
  final Buckets buckets = new Buckets();

  private final NativeBuffer entries;
  private final NativeBuffer starts;
  private long pitch;
  private int size;
  private int version;
  private boolean built;

  CellIndex(GridSpec spec, Budget budget, String purpose) {
    this.spec = spec;
    this.entries = new NativeBuffer(budget, purpose);
    this.starts = new NativeBuffer(budget, purpose);
  }

  static int getInt(MemorySegment ints, int place) {
    return Segments.getInt(ints, (long) place * Integer.BYTES);
  }

  static void setInt(MemorySegment ints, int place, int value) {
    Segments.setInt(ints, (long) place * Integer.BYTES, value);
  }

  /** Returns a coordinate from its column, which holds floats if it is narrow. */
  static double getCoordinate(MemorySegment memory, boolean narrow, long column, int slot) {
    return narrow
        ? Segments.pin(memory).get(JAVA_FLOAT_UNALIGNED, column + (long) slot * Float.BYTES)
        : Segments.pin(memory).get(JAVA_DOUBLE_UNALIGNED, column + (long) slot * Double.BYTES);
  }

  int size() {
    return size;
  }

  /** Returns a number that changes whenever the entries do. */
  int version() {
    return version;
  }

  MemorySegment memory() {
    return entries.memory();
  }

  /** Returns the first slot of each bucket, and then the end of the last. */
  MemorySegment starts() {
    return starts.memory();
  }

  /** Returns where the column of a coordinate starts: 0 for x, 1 for y, 2 for z. */
  long coordinates(int axis) {
    return axis * pitch;
  }

  /** Returns where a slot's entry starts. */
  long entryAt(int slot) {
    return spec.dimensions() * pitch + (long) slot * spec.entryBytes();
  }

  long entity(int slot) {
    return Segments.getLong(memory(), entryAt(slot));
  }

  double coordinate(int slot, int axis) {
    return getCoordinate(memory(), spec.isNarrow(), coordinates(axis), slot);
  }

  /** Stores a coordinate of each row that has a slot. */
  void putCoordinates(int axis, double[] values, int[] slots, int count) {
    MemorySegment to = Segments.pin(memory());
    long column = coordinates(axis);
    boolean narrow = spec.isNarrow();
    for (int i = 0; i < count; i++) {
      long slot = slots[i];
      if (slot == SourceColumn.NO_SLOT) {
        continue;
      }
      if (narrow) {
        to.set(JAVA_FLOAT_UNALIGNED, column + slot * Float.BYTES, (float) values[i]);
      } else {
        to.set(JAVA_DOUBLE_UNALIGNED, column + slot * Double.BYTES, values[i]);
      }
    }
  }

  /** Makes room, and keeps the contents even if that fails. */
  void reserve(int slots, int tallies) {
    entries.reserve(spec.dimensions() * pitch(slots) + (long) slots * spec.entryBytes());
    starts.reserve((tallies + 1L) * Integer.BYTES);
  }

  /** Drops the entries, and lays the columns out for as many as were reserved. */
  void clear(int slots) {
    pitch = pitch(slots);
    resize(0);
  }

  /** Returns whether it has been filled and is not closed, for those that cannot ask the stage. */
  boolean isBuilt() {
    return built;
  }

  void resize(int slots) {
    size = slots;
    built = true;
    version++;
  }

  @Override
  public void close() {
    resize(0);
    built = false;
    entries.close();
    starts.close();
  }

  /** Returns the bytes of a column: an odd number of cache lines, so that columns share no sets. */
  private long pitch(int slots) {
    return (Math.ceilDiv(((long) slots + PADDING) * spec.coordinateBytes(), 64) | 1) * 64;
  }
}
