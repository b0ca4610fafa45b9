package dev.gatun.spatial.grid;

import static dev.gatun.memory.bits.Segments.getInt;
import static dev.gatun.spatial.grid.CellIndex.getCoordinate;

import java.lang.foreign.MemorySegment;

/**
 * Goes through the cells around a point, and hands out the entries within a distance in batches.
 *
 * <p>A batch is first tested into a bit for each entry, and only then listed. No branch could
 * foresee which entries pass, and a store whose place waits for a test would hold up later loads.
 */
final class CellWalk {
  /** A batch has this many pieces of runs, each with a bit of a {@code long} for each entry. */
  private static final int PIECES = 18;

  private static final int LISTED_AT_ONCE = 4;

  /** A smaller grid stays in the cache. */
  private static final int CACHED_ENTRIES = 1 << 14;

  private static final int CACHE_LINE = 64;
  private static final int BYTES_TO_TOUCH = 384;

  final EntryRuns runs = new EntryRuns();

  /** The point, wrapped. */
  double x;

  double y;
  double z;

  private final int[] pieces = new int[PIECES];
  private final long[] passed = new long[PIECES];
  private final int[] batch = new int[PIECES * Long.SIZE + LISTED_AT_ONCE];
  private boolean finite;
  private int nextRun;
  private int doneInRun;

  /** Only keeps the JIT from dropping the early reads. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  void centre(GridSpec spec, double centreX, double centreY, double centreZ) {
    finite = AxisBinning.isFinite(centreX, centreY, centreZ);
    x = spec.x().wrap(centreX);
    y = spec.y().wrap(centreY);
    z = spec.z().wrap(centreZ);
  }

  void start(CellIndex index, double radius) {
    nextRun = 0;
    doneInRun = 0;
    if (finite && index.size() > 0) {
      runs.around(index, x, y, z, radius);
      // In a thin crowd, most searches end here.
      nextRun = runs.entries() == 0 ? runs.count() : 0;
    } else {
      runs.none();
    }
  }

  /**
   * Finds the next entries within a squared distance, and returns their number: zero at the end.
   */
  int fill(CellIndex index, double limit) {
    // Doubles that are not negative compare as their bits do.
    long beyond = Double.doubleToRawLongBits(limit) + 1;
    int found = 0;
    while (found == 0 && nextRun < runs.count()) {
      touch(index, Math.min(PIECES, runs.count() - nextRun));
      int count = 0;
      for (; count < PIECES && nextRun < runs.count(); count++) {
        int start = runs.start(nextRun) + doneInRun;
        int end = runs.end(nextRun);
        if (end - start > Long.SIZE) {
          end = start + Long.SIZE;
          doneInRun += Long.SIZE;
        } else {
          nextRun++;
          doneInRun = 0;
        }
        pieces[count] = start;
        passed[count] =
            runs.wraps()
                ? testAcrossSeams(index, start, end, beyond)
                : test(index, start, end, beyond);
      }
      found = list(count);
    }
    return found;
  }

  int entry(int place) {
    return batch[place];
  }

  double dx(CellIndex index, int at) {
    return index.spec.x().offset(x, index.coordinate(at, 0));
  }

  double dy(CellIndex index, int at) {
    return index.spec.y().offset(y, index.coordinate(at, 1));
  }

  double dz(CellIndex index, int at) {
    return index.spec.dimensions() == 3 ? index.spec.z().offset(z, index.coordinate(at, 2)) : 0;
  }

  double distanceSquared(CellIndex index, int at) {
    return squared(dx(index, at), dy(index, at), dz(index, at));
  }

  static double squared(double dx, double dy, double dz) {
    return dx * dx + dy * dy + dz * dz;
  }

  /** Returns a bit for each entry of a run whose squared distance has bits below those given. */
  private long test(CellIndex index, int start, int end, long beyond) {
    long bits = 0;
    MemorySegment memory = index.memory();
    boolean narrow = index.spec.isNarrow();
    boolean solid = index.spec.dimensions() == 3;
    long step = index.spec.entryBytes();
    for (long offset = (end - 1) * step, first = start * step; offset >= first; offset -= step) {
      double dx = getCoordinate(memory, narrow, offset, 0) - x;
      double dy = getCoordinate(memory, narrow, offset, 1) - y;
      double dz = solid ? getCoordinate(memory, narrow, offset, 2) - z : 0;
      bits += bits + ((Double.doubleToRawLongBits(squared(dx, dy, dz)) - beyond) >>> 63);
    }
    return bits;
  }

  private long testAcrossSeams(CellIndex index, int start, int end, long beyond) {
    GridSpec spec = index.spec;
    MemorySegment memory = index.memory();
    boolean narrow = spec.isNarrow();
    long bits = 0;
    for (long offset = index.offsetOf(end - 1), first = index.offsetOf(start);
        offset >= first;
        offset -= spec.entryBytes()) {
      double dx = spec.x().distance(x, getCoordinate(memory, narrow, offset, 0));
      double dy = spec.y().distance(y, getCoordinate(memory, narrow, offset, 1));
      double dz =
          spec.dimensions() == 3
              ? spec.z().distance(z, getCoordinate(memory, narrow, offset, 2))
              : 0;
      bits += bits + ((Double.doubleToRawLongBits(squared(dx, dy, dz)) - beyond) >>> 63);
    }
    return bits;
  }

  private int list(int count) {
    int end = 0;
    for (int i = 0; i < count; i++) {
      int start = pieces[i];
      long bits = passed[i];
      int at = end;
      end += Long.bitCount(bits);
      // Writing a few too many costs less than a branch for each.
      do {
        for (int ahead = 0; ahead < LISTED_AT_ONCE; ahead++) {
          batch[at + ahead] = start + Long.numberOfTrailingZeros(bits);
          bits &= bits - 1;
        }
        at += LISTED_AT_ONCE;
      } while (bits != 0);
    }
    return end;
  }

  /** Java has no prefetch, so this reads into all runs at once, whose cache misses then overlap. */
  private void touch(CellIndex index, int count) {
    if (index.size() < CACHED_ENTRIES) {
      return;
    }
    MemorySegment memory = index.memory();
    int sum = 0;
    for (int run = nextRun; run < nextRun + count; run++) {
      long from = index.offsetOf(runs.start(run));
      long to = index.offsetOf(runs.end(run));
      for (int ahead = 0; ahead < BYTES_TO_TOUCH; ahead += CACHE_LINE) {
        sum += getInt(memory, Math.min(from + ahead, to));
      }
    }
    touched = sum;
  }
}
