package dev.gatun.memory.table;

import dev.gatun.memory.block.Block;
import java.lang.foreign.MemorySegment;

/** A copy of one chunk of a {@link TableCopy}, with its columns at the same offsets. */
final class ChunkCopy {
  private static final int CHUNK_ID = 0;
  private static final int ROW_VERSION = 1;
  private static final int FIRST_GROUP = 2;
  private static final long UNKNOWN = -1;

  /** How many rows are restored at a difference, before the search goes on. */
  private static final int RUN = 512;

  private final Block block;
  private final long[] changedStamps;
  private final long[] addedStamps;

  /** For each side, the chunk and the versions that this copy equals. */
  private final long[][] marks;

  ChunkCopy(Block block, int groups) {
    this.block = block;
    this.changedStamps = new long[groups];
    this.addedStamps = new long[groups];
    this.marks = new long[TableCopy.SIDES][FIRST_GROUP + groups];
  }

  Block block() {
    return block;
  }

  void capture(TableChunk chunk, int side) {
    long[] seen = marks[side];
    boolean all = !hasRowsOf(chunk, seen);
    if (all) {
      copyColumns(chunk, 0, 1, chunk.memory(), block.memory());
      forget(1 - side);
    }
    for (int group = 0; group < changedStamps.length; group++) {
      if (all || seen[FIRST_GROUP + group] != chunk.version(group)) {
        copyGroup(chunk, group, chunk.memory(), block.memory());
        changedStamps[group] = chunk.changedStamp(group);
        addedStamps[group] = chunk.addedStamp(group);
        marks[1 - side][FIRST_GROUP + group] = UNKNOWN;
      }
    }
    remember(chunk, seen);
  }

  /** The chunk has its number of rows already. The first {@code occupied} hold living entities. */
  void restore(TableChunk chunk, int occupied, EntityIndex index, int side) {
    long[] seen = marks[side];
    boolean all = !hasRowsOf(chunk, seen);
    if (all) {
      restoreEntities(chunk, occupied, index);
      chunk.markRowsChanged();
    }
    for (int group = 0; group < changedStamps.length; group++) {
      if (all || seen[FIRST_GROUP + group] != chunk.version(group)) {
        copyGroup(chunk, group, block.memory(), chunk.memory());
        chunk.restoreStamps(group, changedStamps[group], addedStamps[group]);
      }
    }
    remember(chunk, seen);
  }

  void forget(int side) {
    marks[side][CHUNK_ID] = UNKNOWN;
  }

  /** The index is right about an entity that has kept its row, and most have. */
  private void restoreEntities(TableChunk chunk, int occupied, EntityIndex index) {
    long end = (long) occupied * Long.BYTES;
    for (int row = 0; row < chunk.size(); ) {
      if (row < occupied) {
        long start = (long) row * Long.BYTES;
        long equal = MemorySegment.mismatch(block.memory(), start, end, chunk.memory(), start, end);
        row = equal < 0 ? occupied : row + (int) (equal / Long.BYTES);
      }
      int rows = Math.min(RUN, chunk.size() - row);
      long start = (long) row * Long.BYTES;
      MemorySegment.copy(block.memory(), start, chunk.memory(), start, (long) rows * Long.BYTES);
      index.placeRows(chunk, row, row + rows);
      row += rows;
    }
  }

  private static boolean hasRowsOf(TableChunk chunk, long[] seen) {
    return seen[CHUNK_ID] == chunk.id() && seen[ROW_VERSION] == chunk.rowVersion();
  }

  private static void remember(TableChunk chunk, long[] seen) {
    seen[CHUNK_ID] = chunk.id();
    seen[ROW_VERSION] = chunk.rowVersion();
    for (int group = 0; FIRST_GROUP + group < seen.length; group++) {
      seen[FIRST_GROUP + group] = chunk.version(group);
    }
  }

  private static void copyGroup(TableChunk chunk, int group, MemorySegment from, MemorySegment to) {
    Table table = chunk.table();
    copyColumns(chunk, table.firstColumn(group), table.group(group).columnCount(), from, to);
  }

  private static void copyColumns(
      TableChunk chunk, int first, int count, MemorySegment from, MemorySegment to) {
    for (int column = first; column < first + count; column++) {
      long start = chunk.offsets()[column];
      MemorySegment.copy(
          from, start, to, start, (long) chunk.table().stride(column) * chunk.size());
    }
  }
}
