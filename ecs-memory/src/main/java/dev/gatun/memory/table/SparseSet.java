package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.Limits;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One component's values outside the tables: dense rows, and a flat map from entity index to row.
 *
 * <p>The rows have the same form as a chunk, with the entities in column 0 and the group's columns
 * after it, so that the same views read both. Unlike a chunk they move when they grow.
 */
public final class SparseSet implements AutoCloseable {
  public static final int FIRST_COLUMN = 1;

  private static final Object[] NO_OBJECTS = {};

  private final Budget budget;
  private final String purpose;
  private final int[] strides;
  private final boolean holdsObjects;
  private final Toggles toggles;

  /** Each entity's row plus one. */
  private final NativeBuffer rowsByIndex;

  private NativeBuffer columns;
  private long[] offsets;
  private @Nullable Object[] objects = NO_OBJECTS;
  private int capacity;
  private int size;
  private long changedStamp;
  private long addedStamp;
  private long version;

  public SparseSet(Budget budget, String name, ColumnGroup group, boolean holdsObjects) {
    this.budget = budget;
    this.purpose = "the component " + name;
    this.holdsObjects = holdsObjects;
    this.toggles = group.toggles();
    this.strides = new int[FIRST_COLUMN + group.columnCount()];
    Arrays.setAll(strides, column -> column == 0 ? Long.BYTES : group.stride(column - 1));
    this.rowsByIndex = new NativeBuffer(budget, purpose);
    this.columns = new NativeBuffer(budget, purpose);
    this.offsets = new long[strides.length];
  }

  private SparseSet(SparseSet original) {
    this.budget = original.budget;
    this.purpose = original.purpose;
    this.holdsObjects = original.holdsObjects;
    this.toggles = new Toggles();
    this.strides = original.strides;
    this.rowsByIndex = new NativeBuffer(budget, purpose);
    this.columns = new NativeBuffer(budget, purpose);
    this.offsets = new long[strides.length];
  }

  /** Returns an empty set that a load can fill and still fail. {@link #adopt} or close it. */
  public SparseSet draft() {
    return new SparseSet(this);
  }

  public int size() {
    return size;
  }

  public MemorySegment memory() {
    return columns.memory();
  }

  public long[] offsets() {
    return offsets;
  }

  /** Returns a heap component's values by row. The array is replaced when the set grows. */
  public @Nullable Object[] objects() {
    return objects;
  }

  public long entity(int row) {
    return columns.getLong((long) row * Long.BYTES);
  }

  /** Returns the row of a living entity, or -1. */
  public int rowOf(long entity) {
    long offset = (long) Entities.index(entity) * Integer.BYTES;
    return offset + Integer.BYTES <= rowsByIndex.byteSize() ? rowsByIndex.getInt(offset) - 1 : -1;
  }

  /** Returns the row of any value, or -1. The row's own entity proves that it is alive. */
  public int find(long entity) {
    int row = rowOf(entity);
    return row >= 0 && entity(row) == entity ? row : -1;
  }

  /** Makes room for more rows, whose entities have indexes below {@code indexLimit}. */
  public void reserve(int rows, int indexLimit) {
    rowsByIndex.reserve((long) indexLimit * Integer.BYTES);
    if (capacity - size < rows) {
      grow((int) Math.min(Limits.ENTITIES, Math.max((long) size + rows, 16 + capacity * 3L / 2)));
    }
  }

  /** Adds a row for an entity that has none, and returns it for the caller to fill. */
  public int add(long entity, long stamp) {
    toggles.flip(entity);
    int row = size++;
    columns.setLong((long) row * Long.BYTES, entity);
    setRowOf(entity, row);
    addedStamp = stamp;
    changedStamp = stamp;
    version++;
    return row;
  }

  /** Removes a row by moving the last row into it. */
  public void remove(int row) {
    toggles.flip(entity(row));
    int last = --size;
    setRowOf(entity(row), -1);
    if (row != last) {
      MemorySegment memory = columns.memory();
      long moved = entity(last);
      columns.setLong((long) row * Long.BYTES, moved);
      setRowOf(moved, row);
      for (int column = FIRST_COLUMN; column < strides.length; column++) {
        long stride = strides[column];
        long start = offsets[column];
        Segments.copyCell(
            memory, start + last * stride, memory, start + row * stride, strides[column]);
      }
    }
    if (holdsObjects) {
      objects[row] = objects[last];
      objects[last] = null;
    }
    version++;
  }

  public long changedStamp() {
    return changedStamp;
  }

  public long addedStamp() {
    return addedStamp;
  }

  public long version() {
    return version;
  }

  public void markWritten(long stamp) {
    changedStamp = Math.max(changedStamp, stamp);
    version++;
  }

  /** Sets the stamps to saved ones, which may be earlier. The version still rises. */
  public void restoreStamps(long changed, long added) {
    changedStamp = changed;
    addedStamp = added;
    version++;
  }

  /** Frees the memory, and leaves the set empty. */
  @Override
  public void close() {
    rowsByIndex.close();
    columns.close();
    objects = NO_OBJECTS;
    capacity = 0;
    size = 0;
  }

  public int stride(int column) {
    return strides[column];
  }

  /** Removes all rows. The memory is kept. */
  public void clear() {
    if (size > 0) {
      for (int row = 0; row < size; row++) {
        setRowOf(entity(row), -1);
      }
      Arrays.fill(objects, 0, Math.min(size, objects.length), null);
      size = 0;
      version++;
    }
    if (changedStamp != 0) {
      restoreStamps(0, 0);
    }
  }

  /** Frees the room for rows, if most of it is unused. */
  public void trim() {
    if (size == 0) {
      close();
    } else if (size < capacity / 2) {
      grow(size);
    }
  }

  /** Takes over the rows of a set of the same component, which is left closed. */
  public void adopt(SparseSet other) {
    rowsByIndex.adopt(other.rowsByIndex);
    columns.adopt(other.columns);
    offsets = other.offsets;
    objects = other.objects;
    capacity = other.capacity;
    size = other.size;
    restoreStamps(other.changedStamp, other.addedStamp);
    other.close();
  }

  private void setRowOf(long entity, int row) {
    rowsByIndex.setInt((long) Entities.index(entity) * Integer.BYTES, row + 1);
  }

  private void grow(int rows) {
    long[] grownOffsets = new long[strides.length];
    long bytes = 0;
    for (int column = 0; column < strides.length; column++) {
      grownOffsets[column] = bytes;
      bytes += ((long) strides[column] * rows + 63) & -64;
    }
    NativeBuffer grown = new NativeBuffer(budget, purpose);
    grown.reserve(bytes);
    for (int column = 0; size > 0 && column < strides.length; column++) {
      long used = (long) strides[column] * size;
      MemorySegment.copy(memory(), offsets[column], grown.memory(), grownOffsets[column], used);
    }
    columns.close();
    columns = grown;
    offsets = grownOffsets;
    capacity = rows;
    if (holdsObjects) {
      objects = Arrays.copyOf(objects, rows);
    }
  }
}
