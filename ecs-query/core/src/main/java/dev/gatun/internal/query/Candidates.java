package dev.gatun.internal.query;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The rows that have a rare sparse component, as one bit a row. A query then costs what that
 * component's entities do, and still visits them in the order of tables and rows.
 */
final class Candidates {
  /** Marking a row costs about as much as testing this many. */
  private static final int RARITY = 4;

  private final EntityStore store;
  private final BitSet rows = new BitSet();

  /** Saves each chunk without candidates a search through all the bits after it. */
  private final BitSet chunkNumbers = new BitSet();

  /** For each chunk number, the bit of its first row, or -1. */
  private int[] firstBits = {};

  private boolean active;

  Candidates(EntityStore store) {
    this.store = store;
  }

  /** Marks the rows of the rarest required type, if that is worth it. */
  void mark(StoredType[] required, SelectedChunks chunks) {
    SparseSet rarest = null;
    for (StoredType type : required) {
      SparseSet set = type.sparse();
      rarest = set != null && (rarest == null || set.size() < rarest.size()) ? set : rarest;
    }
    int total = 0;
    for (int i = 0; rarest != null && i < chunks.size(); i++) {
      total += chunks.get(i).size();
    }
    active = rarest != null && rarest.size() < total / RARITY;
    if (rarest != null && active) {
      numberRows(chunks);
      for (int row = rarest.nextRow(0); row >= 0; row = rarest.nextRow(row + 1)) {
        long location = store.index().locate(rarest.entity(row));
        int number = store.index().chunk(location).number();
        int firstBit = firstBits[number];
        if (firstBit >= 0) {
          chunkNumbers.set(number);
          rows.set(firstBit + EntityIndex.row(location));
        }
      }
    }
  }

  /**
   * Returns the first row from {@code row} on that may match, which may be past the chunk's end.
   */
  int next(TableChunk chunk, int row) {
    if (!active) {
      return row;
    }
    int firstBit = firstBits[chunk.number()];
    int bit = chunkNumbers.get(chunk.number()) ? rows.nextSetBit(firstBit + row) : -1;
    return bit < 0 ? Integer.MAX_VALUE : bit - firstBit;
  }

  private void numberRows(SelectedChunks chunks) {
    if (firstBits.length < store.chunks().numberLimit()) {
      firstBits = new int[store.chunks().numberLimit()];
    }
    Arrays.fill(firstBits, -1);
    rows.clear();
    chunkNumbers.clear();
    int bit = 0;
    for (int i = 0; i < chunks.size(); i++) {
      firstBits[chunks.get(i).number()] = bit;
      bit += chunks.get(i).size();
    }
  }
}
