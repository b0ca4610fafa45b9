package dev.gatun.spatial.grid;

import static dev.gatun.memory.bits.Segments.getInt;
import static dev.gatun.spatial.grid.CellIndex.getCoordinate;

import dev.gatun.memory.Entities;
import java.lang.foreign.MemorySegment;

/**
 * Goes through the cells around a point, and hands out the slots within a distance in batches.
 *
 * <p>A batch is first tested into a bit for each slot, and only then listed. No branch could
 * foresee which slots pass, and a store whose place waits for a test would hold up later loads.
 */
final class CellWalk {
  private static final int RUNS_PER_BATCH = 18;
  private static final int LISTED_AT_ONCE = 4;

  /** The room that a batch needs. */
  static final int BATCH = RUNS_PER_BATCH * Runs.LONGEST + LISTED_AT_ONCE;

  /** A smaller grid stays in the cache. */
  private static final int CACHED_SLOTS = 1 << 14;

  final Runs runs = new Runs();

  /** The point, wrapped. */
  double x;

  double y;
  double z;

  private final long[] passed = new long[RUNS_PER_BATCH];
  private final int[] batch = new int[BATCH];
  private boolean finite;
  private int nextRun;

  /** Only keeps the JIT from dropping the early reads. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  void centre(GridSpec spec, double centreX, double centreY, double centreZ) {
    finite = Ruler.isFinite(centreX, centreY, centreZ);
    x = spec.x().wrap(centreX);
    y = spec.y().wrap(centreY);
    z = spec.z().wrap(centreZ);
  }

  void start(CellIndex index, double radius) {
    nextRun = 0;
    if (finite && index.size() > 0) {
      runs.around(index, x, y, z, radius);
    } else {
      runs.none();
    }
  }

  boolean hasMore() {
    return nextRun < runs.count();
  }

  /** Finds the next slots within a squared distance, and returns their number: zero at the end. */
  int fill(CellIndex index, double limit, long except) {
    int found = 0;
    while (found == 0 && hasMore()) {
      int count = nextBatch(index);
      for (int i = 0; i < count; i++) {
        passed[i] = test(index, runs.start(nextRun + i), runs.end(nextRun + i), limit);
      }
      found = list(index, count, except, batch, 0);
      if (except == Entities.NONE) {
        touchEntries(index, found);
      }
    }
    return found;
  }

  /** Adds the next batch to a list that has room for one, and returns the list's new length. */
  int fillOnVectors(CellIndex index, double limit, long except, int[] slots, int length) {
    int count = nextBatch(index);
    VectorSieve.test(index, this, count, limit);
    return list(index, count, except, slots, length);
  }

  /** Returns the first slot of a run of the next batch. */
  int startOf(int run) {
    return runs.start(nextRun + run);
  }

  int lengthOf(int run) {
    return runs.end(nextRun + run) - startOf(run);
  }

  /** Takes a bit for each slot of a run that passed the test. Bits past its end mean nothing. */
  void pass(int run, long bits) {
    int length = lengthOf(run);
    // Two shifts, since one cannot go all the way.
    passed[run] = bits & ~(-1L << (length >> 1) << (length - (length >> 1)));
  }

  int slot(int place) {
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

  /** Returns the number of runs in the next batch. */
  private int nextBatch(CellIndex index) {
    int count = Math.min(RUNS_PER_BATCH, runs.count() - nextRun);
    if (index.size() >= CACHED_SLOTS) {
      touchRuns(index, count);
    }
    return count;
  }

  /** Returns a bit for each slot of a run that is within a squared distance. */
  private long test(CellIndex index, int start, int end, double limit) {
    // Doubles that are not negative compare as their bits do.
    long beyond = Double.doubleToRawLongBits(limit) + 1;
    long bits = 0;
    if (runs.wraps()) {
      for (int at = end - 1; at >= start; at--) {
        bits += bits + ((Double.doubleToRawLongBits(distanceSquared(index, at)) - beyond) >>> 63);
      }
      return bits;
    }
    MemorySegment memory = index.memory();
    boolean narrow = index.spec.isNarrow();
    boolean solid = index.spec.dimensions() == 3;
    long ys = index.coordinates(1);
    long zs = index.coordinates(2);
    for (int at = end - 1; at >= start; at--) {
      double dx = getCoordinate(memory, narrow, 0, at) - x;
      double dy = getCoordinate(memory, narrow, ys, at) - y;
      double dz = solid ? getCoordinate(memory, narrow, zs, at) - z : 0;
      bits += bits + ((Double.doubleToRawLongBits(squared(dx, dy, dz)) - beyond) >>> 63);
    }
    return bits;
  }

  private int list(CellIndex index, int count, long except, int[] slots, int length) {
    int end = length;
    for (int i = 0; i < count; i++) {
      int start = startOf(i);
      long bits = passed[i];
      int at = end;
      end += Long.bitCount(bits);
      // Writing a few too many costs less than a branch for each.
      do {
        for (int ahead = 0; ahead < LISTED_AT_ONCE; ahead++) {
          slots[at + ahead] = start + Long.numberOfTrailingZeros(bits);
          bits &= bits - 1;
        }
        at += LISTED_AT_ONCE;
      } while (bits != 0);
    }
    nextRun += count;
    return except == Entities.NONE ? end : drop(index, except, slots, length, end);
  }

  private static int drop(CellIndex index, long entity, int[] slots, int from, int to) {
    for (int place = from; place < to; place++) {
      if (index.entity(slots[place]) == entity) {
        System.arraycopy(slots, place + 1, slots, place, to - place - 1);
        return to - 1;
      }
    }
    return to;
  }

  /** Java has no prefetch, so this reads both ends of all runs, whose cache misses then overlap. */
  private void touchRuns(CellIndex index, int count) {
    MemorySegment memory = index.memory();
    long width = index.spec.coordinateBytes();
    long ys = index.coordinates(1);
    long zs = index.coordinates(index.spec.dimensions() - 1);
    int sum = 0;
    for (int run = nextRun; run < nextRun + count; run++) {
      long first = runs.start(run) * width;
      long last = runs.end(run) * width;
      sum += getInt(memory, first) + getInt(memory, ys + first) + getInt(memory, zs + first);
      sum += getInt(memory, last) + getInt(memory, ys + last) + getInt(memory, zs + last);
    }
    touched = sum;
  }

  private void touchEntries(CellIndex index, int found) {
    if (index.size() >= CACHED_SLOTS) {
      int sum = 0;
      for (int place = 0; place < found; place++) {
        sum += (int) index.entity(batch[place]);
      }
      touched = sum;
    }
  }
}
