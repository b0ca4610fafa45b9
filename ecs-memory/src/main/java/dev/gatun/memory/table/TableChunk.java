package dev.gatun.memory.table;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Block;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, as columns in one block that never moves. Column 0 holds the entities.
 *
 * <p>Write access is granted by component, so the columns of a group share their counters. A stamp
 * is logical time, for change filters. A version only ever rises, for whoever mirrors the bytes.
 */
public final class TableChunk {
  private final Table table;
  private final ChunkShape shape;
  private final Block block;
  private final MemorySegment memory;
  private final long[] offsets;
  private final int capacity;
  private final int number;
  private final long id;
  private final long[] changedStamps;
  private final long[] addedStamps;
  private final long[] writes;

  /** Counts for all groups, so that a spawn stores one stamp. */
  private long spawnStamp;

  /** Rises whenever a stamp may have, so that taking the same ones again can be skipped. */
  private long stampVersion;

  /** The id of the chunk whose stamps it last took, and that one's stamp version at the time. */
  private long inheritedFrom;

  private long inheritedAt;
  private long rowChanges;
  private int size;

  /** Filled on demand. Racing readers at worst make the same slice twice. */
  private @Nullable MemorySegment @Nullable [] slices;

  TableChunk(Table table, ChunkShape shape, Block block, int number, long id) {
    this.table = table;
    this.shape = shape;
    this.block = block;
    this.memory = block.memory();
    this.offsets = shape.offsets;
    this.capacity = shape.capacity;
    this.number = number;
    this.id = id;
    this.changedStamps = new long[table.groupCount()];
    this.addedStamps = new long[table.groupCount()];
    this.writes = new long[table.groupCount()];
  }

  public Table table() {
    return table;
  }

  public Block block() {
    return block;
  }

  public MemorySegment memory() {
    return memory;
  }

  /**
   * Returns where each column starts in {@link #memory()}. The array is shared: never change it.
   */
  public long[] offsets() {
    return offsets;
  }

  /** Returns a small number that a later chunk may reuse. */
  public int number() {
    return number;
  }

  /** Returns a number that no other chunk of the world ever has. */
  public long id() {
    return id;
  }

  public int size() {
    return size;
  }

  public int capacity() {
    return capacity;
  }

  /** Returns how many more rows fit. */
  public int room() {
    return capacity - size;
  }

  /** Only the last chunk of a table can be. A chunk that was freed is empty. */
  public boolean isPartlyFull() {
    return size > 0 && size < capacity;
  }

  public long entity(int row) {
    return Segments.getLong(memory, (long) row * Long.BYTES);
  }

  public void setEntity(int row, long entity) {
    Segments.setLong(memory, (long) row * Long.BYTES, entity);
  }

  /** Returns a whole column, unused rows included. Allocates only the first time. */
  public MemorySegment column(int column, boolean writable) {
    @Nullable MemorySegment[] cache = slices;
    if (cache == null) {
      cache = new MemorySegment[2 * offsets.length];
      slices = cache;
    }
    int key = 2 * column + (writable ? 1 : 0);
    MemorySegment slice = cache[key];
    if (slice == null) {
      slice = memory.asSlice(offsets[column], (long) table.stride(column) * capacity);
      slice = writable ? slice : slice.asReadOnly();
      cache[key] = slice;
    }
    return Segments.pin(slice);
  }

  public long changedStamp(int group) {
    return Math.max(changedStamps[group], spawnStamp);
  }

  public long addedStamp(int group) {
    return Math.max(addedStamps[group], spawnStamp);
  }

  public long version(int group) {
    return writes[group] + rowChanges;
  }

  /** Returns the version of the entity column, which rises when rows come, go or move. */
  public long rowVersion() {
    return rowChanges;
  }

  public void markWritten(int group, long stamp) {
    changedStamps[group] = Math.max(changedStamps[group], stamp);
    writes[group]++;
    stampVersion++;
  }

  public void markAdded(int group, long stamp) {
    addedStamps[group] = stamp;
    markWritten(group, stamp);
  }

  public void markSpawned(long stamp) {
    spawnStamp = stamp;
    stampVersion++;
  }

  /** Sets a group's stamps to saved ones, which may be earlier. Its version still rises. */
  public void restoreStamps(int group, long changed, long added) {
    for (int other = 0; spawnStamp != 0 && other < writes.length; other++) {
      changedStamps[other] = changedStamp(other);
      addedStamps[other] = addedStamp(other);
    }
    spawnStamp = 0;
    changedStamps[group] = changed;
    addedStamps[group] = added;
    stampVersion++;
    inheritedFrom = 0;
    writes[group]++;
  }

  ChunkShape shape() {
    return shape;
  }

  /** A row that arrives brings its chunk's stamps, so that no reader misses its change. */
  public void inheritStamps(int group, TableChunk source, int sourceGroup) {
    changedStamps[group] = Math.max(changedStamps[group], source.changedStamp(sourceGroup));
    addedStamps[group] = Math.max(addedStamps[group], source.addedStamp(sourceGroup));
    stampVersion++;
  }

  /** Does so for all groups, from a chunk of the same table. */
  public void inheritStamps(TableChunk source) {
    if (inheritedFrom != source.id || inheritedAt != source.stampVersion) {
      inheritAll(source);
    }
  }

  private void inheritAll(TableChunk source) {
    inheritedFrom = source.id;
    inheritedAt = source.stampVersion;
    stampVersion++;
    spawnStamp = Math.max(spawnStamp, source.spawnStamp);
    for (int group = 0; group < changedStamps.length; group++) {
      changedStamps[group] = Math.max(changedStamps[group], source.changedStamps[group]);
      addedStamps[group] = Math.max(addedStamps[group], source.addedStamps[group]);
    }
  }

  public void markRowsChanged() {
    rowChanges++;
  }

  void resize(int rows) {
    size = rows;
    rowChanges++;
    if (rows == 0) {
      // A kept spare must act like a fresh chunk, or results would depend on the table's past.
      Arrays.fill(changedStamps, 0);
      Arrays.fill(addedStamps, 0);
      spawnStamp = 0;
      inheritedFrom = 0;
    }
  }
}
