package dev.gatun.spatial.grid;

import dev.gatun.memory.bits.Hashes;

/**
 * Numbers the cells. Where the box around the entities has few cells for their count, each cell is
 * a bucket. Otherwise cells share the buckets of a hash table, so that empty space costs nothing.
 * Either way, a run of cells along x has consecutive buckets.
 */
final class Buckets {
  private static final int HASHED_RUN = 16;
  private static final int CELLS_PER_ENTITY = 8;
  private static final int MOST = 1 << 30;

  final CellRange x = new CellRange();
  final CellRange y = new CellRange();
  final CellRange z = new CellRange();

  private long rowLength;
  private long rowsPerLayer;
  private int count;
  private int hashMask;

  /** Chooses the numbering for entities in a box, given as its least and its greatest corner. */
  void fit(GridSpec spec, double[] box, int entities) {
    x.span(spec.x(), box[0], box[3]);
    y.span(spec.y(), box[1], box[4]);
    z.span(spec.z(), box[2], box[5]);
    rowLength = x.length();
    rowsPerLayer = y.length();
    double cells = (double) rowLength * rowsPerLayer * z.length();
    if (cells <= Math.min(MOST, (entities + 32.0) * CELLS_PER_ENTITY)) {
      hashMask = 0;
      count = (int) cells;
    } else {
      hashMask = Integer.highestOneBit(Math.clamp(4L * entities, HASHED_RUN, MOST)) - 1;
      count = hashMask + HASHED_RUN;
    }
  }

  int count() {
    return count;
  }

  boolean isHashed() {
    return hashMask != 0;
  }

  int of(long cellX, long cellY, long cellZ) {
    if (!isHashed()) {
      long row = (cellZ - z.first()) * rowsPerLayer + (cellY - y.first());
      return (int) (row * rowLength + (cellX - x.first()));
    }
    long hash = Hashes.mix(Hashes.mix(Hashes.mix(0, cellX & -HASHED_RUN), cellY), cellZ);
    return ((int) hash & hashMask) + ((int) cellX & (HASHED_RUN - 1));
  }

  /** Returns how many cells along x, from this one on, have consecutive buckets. */
  long runFrom(long cellX) {
    long toEdge = x.last() - cellX + 1;
    return isHashed() ? Math.min(toEdge, HASHED_RUN - (cellX & (HASHED_RUN - 1))) : toEdge;
  }
}
