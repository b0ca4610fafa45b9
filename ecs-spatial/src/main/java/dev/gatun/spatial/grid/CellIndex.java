package dev.gatun.spatial.grid;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/** What searches read: the entries in the order of their buckets, and where each bucket starts. */
final class CellIndex implements AutoCloseable {
  final GridSpec spec;
  final Buckets buckets = new Buckets();
  private final EntryShape shape;
  private final NativeBuffer entries;
  private final NativeBuffer starts;
  private int size;
  private int version;

  CellIndex(GridSpec spec, Budget budget, String purpose) {
    this.spec = spec;
    this.shape = spec.shape();
    this.entries = new NativeBuffer(budget, purpose);
    this.starts = new NativeBuffer(budget, purpose);
  }

  static int getInt(MemorySegment ints, int place) {
    return Segments.getInt(ints, (long) place * Integer.BYTES);
  }

  static void setInt(MemorySegment ints, int place, int value) {
    Segments.setInt(ints, (long) place * Integer.BYTES, value);
  }

  int size() {
    return size;
  }

  /** Returns a number that changes whenever the slots do. */
  int version() {
    return version;
  }

  MemorySegment entries() {
    return entries.memory();
  }

  /** Returns the first slot of each bucket, and then the end of the last. */
  MemorySegment starts() {
    return starts.memory();
  }

  long entity(int slot) {
    return shape.entity(entries(), slot);
  }

  double coordinate(int slot, int axis) {
    return shape.coordinate(entries(), slot, axis);
  }

  long entryAt(int slot) {
    return shape.at(slot);
  }

  /** Makes room, and keeps the contents even if that fails. */
  void reserve(int slots, int bucketCount) {
    entries.reserve(shape.at(slots));
    starts.reserve((bucketCount + 1L) * Integer.BYTES);
  }

  void resize(int slots) {
    size = slots;
    version++;
  }

  @Override
  public void close() {
    resize(0);
    entries.close();
    starts.close();
  }
}
