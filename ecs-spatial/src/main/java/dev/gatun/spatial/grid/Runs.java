package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getInt;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The stretches of slots that hold the cells around a point. No slot is in two of them, and their
 * order is that of a search's results, on lanes or not.
 */
final class Runs {
  /** A run has a bit of a {@code long} for each slot. */
  static final int LONGEST = Long.SIZE;

  /** Up to this many runs, comparing each pair costs less than sorting them. */
  private static final int FEW = 24;

  private final CellRange rangeX = new CellRange();
  private final CellRange rangeY = new CellRange();
  private final CellRange rangeZ = new CellRange();

  /** Each run's first slot in the upper half, and its end in the lower. */
  private long[] runs = new long[FEW];

  private int count;
  private boolean everything;
  private boolean wraps;

  /** Lists the cells that a sphere's box touches, or all slots where that is less work. */
  void around(CellIndex index, double x, double y, double z, double radius) {
    Buckets buckets = index.buckets;
    GridSpec spec = index.spec;
    wraps = rangeX.around(spec.x(), buckets.x, x, radius);
    wraps |= rangeY.around(spec.y(), buckets.y, y, radius);
    if (spec.dimensions() == 3) {
      wraps |= rangeZ.around(spec.z(), buckets.z, z, radius);
    } else {
      rangeZ.flatten();
    }
    count = 0;
    double rows = (double) rangeY.length() * rangeZ.length();
    boolean any = rows > 0 && rangeX.length() > 0;
    boolean allCells =
        rangeX.length() == buckets.x.length()
            && rangeY.length() == buckets.y.length()
            && rangeZ.length() == buckets.z.length();
    double effort = rows * (buckets.isHashed() ? rangeX.length() + 4 : 2);
    everything = any && (allCells || effort > index.size());
    if (everything) {
      wraps = spec.x().periodic() || spec.y().periodic() || spec.z().periodic();
      add(0, index.size());
    } else if (any && buckets.isHashed()) {
      listHashed(buckets, index.starts());
    } else if (any) {
      listDense(buckets, index.starts());
    }
  }

  void none() {
    count = 0;
    everything = true;
  }

  /** Returns whether a wider sphere would list nothing more. */
  boolean isEverything() {
    return everything;
  }

  /** Returns whether the way to a neighbour can cross the seam of a periodic axis. */
  boolean wraps() {
    return wraps;
  }

  int count() {
    return count;
  }

  int start(int run) {
    return (int) (runs[run] >>> 32);
  }

  int end(int run) {
    return (int) runs[run];
  }

  /** Adds a stretch of slots, as one run or as several. */
  void add(int start, int end) {
    int from = start;
    for (; end - from > LONGEST; from += LONGEST) {
      append(from, from + LONGEST);
    }
    append(from, end);
  }

  private void append(int start, int end) {
    if (count == runs.length) {
      runs = Arrays.copyOf(runs, 2 * count);
    }
    runs[count++] = (long) start << 32 | end;
  }

  private void listDense(Buckets buckets, MemorySegment starts) {
    int rowLength = (int) buckets.x.length();
    int rowsPerLayer = (int) buckets.y.length();
    int layers = (int) buckets.z.length();
    int firstX = rangeX.firstIn(buckets.x);
    int endX = firstX + (int) rangeX.length();
    int firstY = rangeY.firstIn(buckets.y);
    int endY = firstY + (int) rangeY.length();
    int firstZ = rangeZ.firstIn(buckets.z);
    int endZ = firstZ + (int) rangeZ.length();
    // One loop and not two, which are too short for what the JIT puts around each.
    for (int y = firstY, z = firstZ; z < endZ; ) {
      int layer = z < layers ? z : z - layers;
      int row = (layer * rowsPerLayer + (y < rowsPerLayer ? y : y - rowsPerLayer)) * rowLength;
      add(getInt(starts, row + firstX), getInt(starts, row + Math.min(endX, rowLength)));
      if (endX > rowLength) {
        add(getInt(starts, row), getInt(starts, row + endX - rowLength));
      }
      if (++y == endY) {
        y = firstY;
        z++;
      }
    }
  }

  private void listHashed(Buckets buckets, MemorySegment starts) {
    for (long stepZ = 0; stepZ < rangeZ.length(); stepZ++) {
      long cellZ = rangeZ.cell(stepZ, buckets.z);
      for (long stepY = 0; stepY < rangeY.length(); stepY++) {
        long cellY = rangeY.cell(stepY, buckets.y);
        for (long stepX = 0; stepX < rangeX.length(); ) {
          long cellX = rangeX.cell(stepX, buckets.x);
          int cells = (int) Math.min(rangeX.length() - stepX, buckets.runFrom(cellX));
          int bucket = buckets.of(cellX, cellY, cellZ);
          add(getInt(starts, bucket), getInt(starts, bucket + cells));
          stepX += cells;
        }
      }
    }
    if (count > FEW || overlap()) {
      merge();
    }
  }

  private boolean overlap() {
    int signs = 0;
    for (int run = 1; run < count; run++) {
      for (int other = 0; other < run; other++) {
        signs |= (start(run) - end(other)) & (start(other) - end(run));
      }
    }
    return signs < 0;
  }

  /** Cells that share buckets would have their entities found twice. */
  private void merge() {
    Arrays.sort(runs, 0, count);
    int listed = count;
    int covered = 0;
    count = 0;
    for (int run = 0; run < listed; run++) {
      int start = Math.max(covered, start(run));
      covered = Math.max(covered, end(run));
      append(start, covered);
    }
  }
}
