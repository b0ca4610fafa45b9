package dev.gatun.memory.table;

import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/** A copy of a sparse set's rows, without the objects of a heap component. */
public final class SparseCopy implements AutoCloseable {
  /** The columns, one straight after another. */
  private final NativeBuffer columns;

  private int rows;
  private long changedStamp;
  private long addedStamp;

  public SparseCopy(Budget budget) {
    this.columns = new NativeBuffer(budget, "a snapshot");
  }

  public int rows() {
    return rows;
  }

  public long entity(int row) {
    return columns.getLong((long) row * Long.BYTES);
  }

  public void capture(SparseSet set) {
    rows = set.size();
    long start = 0;
    for (int column = 0; rows > 0 && column < set.offsets().length; column++) {
      long bytes = (long) set.stride(column) * rows;
      columns.reserve(start + bytes);
      MemorySegment.copy(set.memory(), set.offsets()[column], columns.memory(), start, bytes);
      start += bytes;
    }
    changedStamp = set.changedStamp();
    addedStamp = set.addedStamp();
  }

  /** Returns whether a row of the copy has the bytes of a row of the set. */
  public boolean equalsRow(int row, SparseSet set, int setRow) {
    long start = (long) rows * Long.BYTES;
    for (int column = SparseSet.FIRST_COLUMN; column < set.offsets().length; column++) {
      long stride = set.stride(column);
      long saved = start + row * stride;
      long present = set.offsets()[column] + setRow * stride;
      if (MemorySegment.mismatch(
              columns.memory(), saved, saved + stride, set.memory(), present, present + stride)
          >= 0) {
        return false;
      }
      start += stride * rows;
    }
    return true;
  }

  /** Makes room, so that {@link #restore} cannot fail. */
  public void reserve(SparseSet set, int indexLimit) {
    if (rows > 0) {
      set.reserve(Math.max(0, rows - set.size()), indexLimit);
    }
  }

  public void restore(SparseSet set) {
    long entityBytes = (long) rows * Long.BYTES;
    boolean sameEntities =
        rows == set.size()
            && MemorySegment.mismatch(
                    set.memory(), 0, entityBytes, columns.memory(), 0, entityBytes)
                < 0;
    if (!sameEntities) {
      set.clear();
      for (int row = 0; row < rows; row++) {
        set.add(entity(row), 0);
      }
    }
    long start = entityBytes;
    for (int column = SparseSet.FIRST_COLUMN; rows > 0 && column < set.offsets().length; column++) {
      long bytes = (long) set.stride(column) * rows;
      MemorySegment.copy(columns.memory(), start, set.memory(), set.offsets()[column], bytes);
      start += bytes;
    }
    set.restoreStamps(changedStamp, addedStamp);
  }

  @Override
  public void close() {
    columns.close();
  }
}
