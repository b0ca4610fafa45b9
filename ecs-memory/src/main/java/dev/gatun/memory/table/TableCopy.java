package dev.gatun.memory.table;

import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Block;
import dev.gatun.memory.block.SlabAllocator;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A copy of a table's rows that is kept in step with few writes.
 *
 * <p>A copy remembers the versions at which it last equalled each of two tables, its <i>sides</i>,
 * so that copying one world to another again and again is as cheap as rolling one back.
 */
public final class TableCopy {
  /** How many originals a copy remembers. They are numbered zero and one. */
  public static final int SIDES = 2;

  private final SlabAllocator allocator;

  /** Those in use, then spares. */
  private final List<ChunkCopy> chunks = new ArrayList<>();

  private int chunksInUse;
  private int rows;

  public TableCopy(SlabAllocator allocator) {
    this.allocator = allocator;
  }

  public void capture(Table table, int side) {
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      if (i == chunks.size()) {
        Block block = allocator.allocate(chunk.shape().blockBytes);
        chunks.add(new ChunkCopy(block, chunk.offsets(), table.groupCount()));
      }
      chunks.get(i).capture(chunk, side);
    }
    rows = table.size();
    chunksInUse = table.chunkCount();
  }

  /** Marks the slots of the entities that {@link #restore} would give another value of a group. */
  public void markDifferences(Table table, int groupId, EntityIndex index, int side, BitSet slots) {
    int group = table.placeOf(groupId);
    for (int i = 0; group >= 0 && i < chunksInUse; i++) {
      if (i >= table.chunkCount() || !chunks.get(i).isCurrent(table.chunk(i), group, side)) {
        chunks.get(i).markDifferences(table, group, index, slots);
      }
    }
  }

  /** Makes room, so that {@link #restore} cannot fail. */
  public void reserve(Table table) {
    table.reserve(Math.max(0, rows - table.size()));
  }

  /** Gives a table of the same columns these rows, and tells the index where they are. */
  public void restore(Table table, EntityIndex index, int side) {
    int rowsBefore = table.size();
    if (table.size() > rows) {
      table.truncate(rows);
    }
    while (table.size() < rows) {
      TableChunk tail = table.tail();
      table.append(tail, Math.min(rows - table.size(), tail.capacity() - tail.size()));
    }
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      int occupied = Math.min(rowsBefore, chunk.size());
      chunks.get(i).restore(chunk, occupied, index, side);
      rowsBefore -= occupied;
    }
  }

  /** Says that a side is about to stand for another table. */
  public void forget(int side) {
    chunks.forEach(chunk -> chunk.forget(side));
  }

  /** Gives the memory back to the allocator. */
  public void free() {
    chunks.forEach(chunk -> allocator.free(chunk.block()));
    chunks.clear();
  }

  /** A copy of one chunk, with its columns at the same offsets. */
  private static final class ChunkCopy {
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

    private final long[] offsets;
    private int rows;

    ChunkCopy(Block block, long[] offsets, int groups) {
      this.block = block;
      this.offsets = offsets;
      this.changedStamps = new long[groups];
      this.addedStamps = new long[groups];
      this.marks = new long[SIDES][FIRST_GROUP + groups];
    }

    Block block() {
      return block;
    }

    void capture(TableChunk chunk, int side) {
      long[] seen = marks[side];
      boolean all = !hasRowsOf(chunk, seen);
      rows = chunk.size();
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

    /**
     * The chunk has its number of rows already. The first {@code occupied} hold living entities.
     */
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

    /** Returns whether a restore would leave a group of this chunk as it is. */
    boolean isCurrent(TableChunk chunk, int group, int side) {
      long[] seen = marks[side];
      return hasRowsOf(chunk, seen) && seen[FIRST_GROUP + group] == chunk.version(group);
    }

    /**
     * Marks the slots of the entities that do not now have the copy's value of a group. Unless that
     * is tracked it marks them all, as a change filter would.
     */
    void markDifferences(Table table, int group, EntityIndex index, BitSet slots) {
      boolean tracked = table.group(group).isTracked();
      for (int row = 0; row < rows; row++) {
        long entity = Segments.getLong(block.memory(), (long) row * Long.BYTES);
        if (!tracked || differs(table, group, row, index, index.locate(entity))) {
          slots.set(Entities.index(entity));
        }
      }
    }

    void forget(int side) {
      marks[side][CHUNK_ID] = UNKNOWN;
    }

    private boolean differs(Table table, int group, int row, EntityIndex index, long location) {
      if (location == EntityIndex.NOWHERE) {
        return true;
      }
      ColumnGroup columns = table.group(group);
      TableChunk chunk = index.chunk(location);
      int place = chunk.table().placeOf(columns.id());
      boolean same = place >= 0;
      for (int i = 0; same && i < columns.columnCount(); i++) {
        long stride = columns.stride(i);
        long saved = offsets[table.firstColumn(group) + i] + row * stride;
        long present =
            chunk.offsets()[chunk.table().firstColumn(place) + i]
                + EntityIndex.row(location) * stride;
        same =
            MemorySegment.mismatch(
                    block.memory(),
                    saved,
                    saved + stride,
                    chunk.memory(),
                    present,
                    present + stride)
                < 0;
      }
      return !same;
    }

    /** The index is right about an entity that has kept its row, and most have. */
    private void restoreEntities(TableChunk chunk, int occupied, EntityIndex index) {
      long end = (long) occupied * Long.BYTES;
      for (int row = 0; row < chunk.size(); ) {
        if (row < occupied) {
          long start = (long) row * Long.BYTES;
          long equal =
              MemorySegment.mismatch(block.memory(), start, end, chunk.memory(), start, end);
          row = equal < 0 ? occupied : row + (int) (equal / Long.BYTES);
        }
        int run = Math.min(RUN, chunk.size() - row);
        long start = (long) row * Long.BYTES;
        MemorySegment.copy(block.memory(), start, chunk.memory(), start, (long) run * Long.BYTES);
        index.placeRows(chunk, row, row + run);
        row += run;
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

    private static void copyGroup(
        TableChunk chunk, int group, MemorySegment from, MemorySegment to) {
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
}
