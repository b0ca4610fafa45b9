package dev.gatun.memory.table;

import dev.gatun.memory.block.Block;
import dev.gatun.memory.block.SlabAllocator;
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
}
