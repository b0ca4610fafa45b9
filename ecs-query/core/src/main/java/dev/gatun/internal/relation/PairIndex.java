package dev.gatun.internal.relation;

import dev.gatun.internal.relation.LinkTable.Side;
import dev.gatun.memory.Entities;
import dev.gatun.memory.bits.Hashes;
import dev.gatun.memory.block.NativeBuffer;

/**
 * Finds a many-to-many link by its two ends: a hash table of link numbers with linear probing, at
 * most half full. The buffer holds the capacity, then the cells.
 */
final class PairIndex {
  private static final int SMALLEST = 16;

  private final LinkTable table;
  private final NativeBuffer buffer;

  PairIndex(LinkTable table, NativeBuffer buffer) {
    this.table = table;
    this.buffer = buffer;
  }

  NativeBuffer buffer() {
    return buffer;
  }

  void reserve(int links) {
    if (2 * links <= capacity()) {
      return;
    }
    int capacity = Math.max(SMALLEST, Integer.highestOneBit(2 * links - 1) << 1);
    buffer.reserve((capacity + 1L) * Integer.BYTES);
    buffer.memory().fill((byte) 0);
    buffer.setInt(0, capacity);
    for (int link = 1; link <= table.highestLink(); link++) {
      if (table.end(link, Side.SOURCE) != Entities.NONE) {
        add(link);
      }
    }
  }

  int find(long source, long target) {
    return linkAt(cellOf(source, target));
  }

  void add(int link) {
    setLink(cellOf(table.end(link, Side.SOURCE), table.end(link, Side.TARGET)), link);
  }

  /** Moves later cells back over the gap, so that no tombstones pile up. */
  void remove(int link) {
    int mask = capacity() - 1;
    int gap = cellOf(table.end(link, Side.SOURCE), table.end(link, Side.TARGET));
    for (int cell = (gap + 1) & mask; linkAt(cell) != LinkTable.NONE; cell = (cell + 1) & mask) {
      int other = linkAt(cell);
      int home = hash(table.end(other, Side.SOURCE), table.end(other, Side.TARGET));
      if (((cell - home) & mask) >= ((cell - gap) & mask)) {
        setLink(gap, other);
        gap = cell;
      }
    }
    setLink(gap, LinkTable.NONE);
  }

  /** Returns the pair's cell, or the empty one where it would go. */
  private int cellOf(long source, long target) {
    int mask = capacity() - 1;
    for (int cell = hash(source, target) & mask; ; cell = (cell + 1) & mask) {
      int link = linkAt(cell);
      if (link == LinkTable.NONE
          || (table.end(link, Side.SOURCE) == source && table.end(link, Side.TARGET) == target)) {
        return cell;
      }
    }
  }

  private static int hash(long source, long target) {
    return (int) Hashes.mix(Hashes.mix(0, source), target);
  }

  private int capacity() {
    return buffer.byteSize() == 0 ? 0 : buffer.getInt(0);
  }

  private int linkAt(int cell) {
    return buffer.getInt((cell + 1L) * Integer.BYTES);
  }

  private void setLink(int cell, int link) {
    buffer.setInt((cell + 1L) * Integer.BYTES, link);
  }
}
