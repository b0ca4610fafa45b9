package dev.gatun.internal.schedule.argument;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.memory.table.ColumnGroup;
import dev.gatun.memory.table.Directory;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A copy of all values of one component, with each column in one piece. One thread captures it, and
 * then any number read it. Entities do not move while a system runs, so the world says in which row
 * each one is.
 */
public final class PreviousValues implements AutoCloseable {
  private final EntityStore store;
  private final StoredType type;
  private final ColumnGroup group;
  private final NativeBuffer copy;
  private final Directory directory;
  private final long[] starts;

  public PreviousValues(EntityStore store, StoredType type) {
    this.store = store;
    this.type = type;
    this.group = type.group();
    this.copy = new NativeBuffer(store.budget(), "the previous values of " + type);
    this.directory = new Directory(group);
    this.starts = new long[group.columnCount()];
  }

  public void capture() {
    SparseSet sparse = type.sparse();
    if (sparse != null) {
      captureRows(sparse);
      return;
    }
    List<EntityTable> tables = store.tables().inUse();
    int rows = 0;
    for (int t = 0; t < tables.size(); t++) {
      rows += tables.get(t).has(type) ? tables.get(t).size() : 0;
    }
    layOut(rows);
    directory.clearChunks(store.chunks().numberLimit());
    int row = 0;
    for (int t = 0; t < tables.size(); t++) {
      EntityTable table = tables.get(t);
      for (int i = 0; table.has(type) && i < table.chunkCount(); i++) {
        TableChunk chunk = table.chunk(i);
        directory.placeChunk(chunk.number(), row);
        append(row, chunk.memory(), chunk.offsets(), table.firstColumnOf(type), chunk.size());
        row += chunk.size();
      }
    }
  }

  /** Returns where the values of the last capture are. */
  public Directory directory() {
    return directory;
  }

  @Override
  public void close() {
    copy.close();
  }

  /** The copy has the set's own rows, so that the set can find them. */
  private void captureRows(SparseSet set) {
    long cell = set.cellBytes();
    copy.reserve(set.rowLimit() * cell);
    for (int row = set.nextRow(0), end; row >= 0; row = set.nextRow(end)) {
      end = set.endOfRun(row);
      MemorySegment.copy(set.memory(), row * cell, copy.memory(), row * cell, (end - row) * cell);
    }
    directory.setOnlyRegion(copy.memory(), set.offsets(), SparseSet.FIRST_COLUMN);
  }

  private void layOut(long rows) {
    long end = 0;
    for (int column = 0; column < group.valueColumns(); column++) {
      starts[column] = end;
      end += rows * group.stride(column);
    }
    copy.reserve(end);
    directory.setOnlyRegion(copy.memory(), starts, 0);
  }

  private void append(long row, MemorySegment source, long[] columns, int first, long rows) {
    for (int column = 0; rows > 0 && column < group.valueColumns(); column++) {
      int stride = group.stride(column);
      long to = starts[column] + row * stride;
      MemorySegment.copy(source, columns[first + column], copy.memory(), to, rows * stride);
    }
  }
}
