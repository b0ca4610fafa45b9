package dev.gatun.spatial.grid;

import dev.gatun.memory.bits.Segments;
import java.lang.foreign.MemorySegment;

/**
 * Lists the stretches of slots that hold the cells around a point. It looks up several at a time,
 * so that their cache misses overlap.
 */
final class Runs {
  private static final int AHEAD = 18;
  private static final int CACHE_LINE = 64;
  private static final int BYTES_TO_TOUCH = 512;

  private final CellRange rangeX = new CellRange();
  private final CellRange rangeY = new CellRange();
  private final CellRange rangeZ = new CellRange();
  private long stepX;
  private long stepY;
  private long stepZ;
  private boolean more;
  private boolean everything;

  private final long[] cells = new long[3 * AHEAD];
  private final int[] lengths = new int[AHEAD];
  private final int[] starts = new int[AHEAD];
  private final int[] ends = new int[AHEAD];
  private int count;
  private int current;

  /** Only keeps the JIT from dropping the early reads. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  /** Starts on the cells that a sphere touches, or on all slots where that is less work. */
  void around(CellIndex index, double x, double y, double z, double radius) {
    Buckets buckets = index.buckets;
    rangeX.around(index.spec.x(), buckets.x, x, radius);
    rangeY.around(index.spec.y(), buckets.y, y, radius);
    rangeZ.around(index.spec.z(), buckets.z, z, radius);
    stepX = 0;
    stepY = 0;
    stepZ = 0;
    count = 0;
    current = -1;
    double rows = (double) rangeY.length() * rangeZ.length();
    boolean any = rows > 0 && rangeX.length() > 0;
    boolean allCells =
        rangeX.length() == buckets.x.length()
            && rangeY.length() == buckets.y.length()
            && rangeZ.length() == buckets.z.length();
    double effort = rows * (buckets.isHashed() ? rangeX.length() + 4 : 2);
    everything = any && (allCells || effort > index.size());
    more = any && !everything;
    if (everything) {
      starts[0] = 0;
      ends[0] = index.size();
      count = 1;
    }
  }

  void none() {
    count = 0;
    current = -1;
    more = false;
    everything = true;
  }

  /** Returns whether a wider sphere would list nothing more. */
  boolean isEverything() {
    return everything;
  }

  boolean next(CellIndex index) {
    if (current + 1 == count) {
      if (!more) {
        return false;
      }
      lookAhead(index);
    }
    current++;
    return true;
  }

  int start() {
    return starts[current];
  }

  int end() {
    return ends[current];
  }

  /** Returns whether a cell is one of the current run's own. */
  boolean holds(long cellX, long cellY, long cellZ) {
    long along = cellX - cells[3 * current];
    return along >= 0
        && along < lengths[current]
        && cellY == cells[3 * current + 1]
        && cellZ == cells[3 * current + 2];
  }

  private void lookAhead(CellIndex index) {
    Buckets buckets = index.buckets;
    current = -1;
    for (count = 0; more && count < AHEAD; count++) {
      long cellX = rangeX.cell(stepX, buckets.x);
      long cellY = rangeY.cell(stepY, buckets.y);
      long cellZ = rangeZ.cell(stepZ, buckets.z);
      cells[3 * count] = cellX;
      cells[3 * count + 1] = cellY;
      cells[3 * count + 2] = cellZ;
      lengths[count] = (int) Math.min(rangeX.length() - stepX, buckets.runFrom(cellX));
      starts[count] = buckets.of(cellX, cellY, cellZ);
      advance(lengths[count]);
    }
    MemorySegment table = index.starts();
    for (int run = 0; run < count; run++) {
      ends[run] = CellIndex.getInt(table, starts[run] + lengths[run]);
      starts[run] = CellIndex.getInt(table, starts[run]);
    }
    touch(index.entries(), index.spec.shape());
  }

  private void advance(int cellsAlongX) {
    stepX += cellsAlongX;
    if (stepX == rangeX.length()) {
      stepX = 0;
      if (++stepY == rangeY.length()) {
        stepY = 0;
        more = ++stepZ < rangeZ.length();
      }
    }
  }

  /** Java has no prefetch, so this reads the head of each run, without a branch to mispredict. */
  private void touch(MemorySegment entries, EntryShape shape) {
    long last = entries.byteSize() - Integer.BYTES;
    int sum = 0;
    for (int run = 0; run < count; run++) {
      long from = shape.at(starts[run]);
      long to = Math.min(last, shape.at(ends[run]));
      for (int ahead = 0; ahead < BYTES_TO_TOUCH; ahead += CACHE_LINE) {
        sum += Segments.getInt(entries, Math.min(from + ahead, to));
      }
    }
    touched = sum;
  }
}
