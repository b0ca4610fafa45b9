package dev.gatun.memory.table;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import java.lang.foreign.MemorySegment;

/** A copy of a sparse set's rows, without the objects of a heap component. */
public final class SparseCopy implements AutoCloseable {
  /** The rows in use, one straight after another. */
  private final NativeBuffer cells;

  private long cellBytes;
  private int rows;
  private long changedStamp;
  private long addedStamp;

  public SparseCopy(Budget budget) {
    this.cells = new NativeBuffer(budget, "a snapshot");
  }

  public int rows() {
    return rows;
  }

  public long entity(int row) {
    return cells.getLong(row * cellBytes);
  }

  /** Copies the rows in the order of {@link SparseSet#nextRow}. */
  public void capture(SparseSet set) {
    cellBytes = set.cellBytes();
    cells.reserve(set.size() * cellBytes);
    rows = 0;
    for (int row = set.nextRow(0), end; row >= 0; row = set.nextRow(end)) {
      end = set.endOfRun(row);
      MemorySegment.copy(
          set.memory(), row * cellBytes, cells.memory(), rows * cellBytes, (end - row) * cellBytes);
      rows += end - row;
    }
    changedStamp = set.changedStamp();
    addedStamp = set.addedStamp();
  }

  /** Returns whether a row of the copy has the bytes of a row of the set. */
  public boolean equalsRow(int row, SparseSet set, int setRow) {
    long saved = row * cellBytes;
    long present = setRow * cellBytes;
    return MemorySegment.mismatch(
            cells.memory(), saved, saved + cellBytes, set.memory(), present, present + cellBytes)
        < 0;
  }

  /** Makes room, so that {@link #restore} cannot fail. */
  public void reserve(SparseSet set, int indexLimit) {
    if (rows > 0 && !hasEntitiesOf(set)) {
      set.reserveInPlace(rows, indexLimit);
    }
  }

  public void restore(SparseSet set) {
    boolean sameEntities = hasEntitiesOf(set);
    if (!sameEntities) {
      set.clear();
    }
    for (int row = 0; row < rows; row++) {
      int setRow = sameEntities ? set.rowOf(entity(row)) : set.add(entity(row), 0);
      Segments.copyCell(
          cells.memory(), row * cellBytes, set.memory(), setRow * cellBytes, (int) cellBytes);
    }
    set.restoreStamps(changedStamp, addedStamp);
  }

  @Override
  public void close() {
    cells.close();
  }

  private boolean hasEntitiesOf(SparseSet set) {
    boolean same = rows == set.size();
    for (int row = 0; same && row < rows; row++) {
      same = set.find(entity(row)) >= 0;
    }
    return same;
  }
}
