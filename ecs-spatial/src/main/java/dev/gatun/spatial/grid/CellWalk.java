package dev.gatun.spatial.grid;

import java.lang.foreign.MemorySegment;

/** Goes through the cells around a point, and hands out the slots within a distance in batches. */
final class CellWalk {
  private static final int BATCH = 256;

  private final int[] batch = new int[BATCH];
  private final Runs runs = new Runs();
  private double x;
  private double y;
  private double z;
  private boolean finite;
  private int slot;
  private int endSlot;

  void centre(GridSpec spec, double centreX, double centreY, double centreZ) {
    finite = Double.isFinite(centreX) && Double.isFinite(centreY) && Double.isFinite(centreZ);
    x = spec.x().wrap(centreX);
    y = spec.y().wrap(centreY);
    z = spec.z().wrap(centreZ);
  }

  void start(CellIndex index, double radius) {
    slot = 0;
    endSlot = 0;
    if (finite && index.size() > 0) {
      runs.around(index, x, y, z, radius);
    } else {
      runs.none();
    }
  }

  /** Returns whether the walk tests every entry that a wider one would. */
  boolean isComplete() {
    return runs.isEverything();
  }

  /** Finds the next slots within a squared distance, and returns their number: zero at the end. */
  int fill(CellIndex index, double limit) {
    boolean sharedBuckets = index.buckets.isHashed() && !runs.isEverything();
    int found = 0;
    while (found < BATCH / 2 && (slot < endSlot || nextRun(index))) {
      int before = found;
      int end = slot + Math.min(endSlot - slot, BATCH - found);
      found = keepNear(index, slot, end, limit, found);
      slot = end;
      if (sharedBuckets) {
        found = keepOwnCells(index, before, found);
      }
    }
    return found;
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
    return index.spec.z().offset(z, index.coordinate(at, 2));
  }

  double distanceSquared(CellIndex index, int at) {
    return squared(dx(index, at), dy(index, at), dz(index, at));
  }

  static double squared(double dx, double dy, double dz) {
    return dx * dx + dy * dy + dz * dz;
  }

  private boolean nextRun(CellIndex index) {
    if (!runs.next(index)) {
      return false;
    }
    slot = runs.start();
    endSlot = runs.end();
    return true;
  }

  /**
   * No branch decides what is kept, as none could be predicted. Doubles that are not negative
   * compare as their bits do.
   */
  private int keepNear(CellIndex index, int from, int to, double limit, int found) {
    MemorySegment entries = index.entries();
    EntryShape shape = index.spec.shape();
    Ruler rx = index.spec.x();
    Ruler ry = index.spec.y();
    Ruler rz = index.spec.z();
    long beyond = Double.doubleToRawLongBits(limit) + 1;
    for (int at = from; at < to; at++) {
      double distance =
          squared(
              rx.offset(x, shape.coordinate(entries, at, 0)),
              ry.offset(y, shape.coordinate(entries, at, 1)),
              rz.offset(z, shape.coordinate(entries, at, 2)));
      batch[found] = at;
      found += (int) ((Double.doubleToRawLongBits(distance) - beyond) >>> 63);
    }
    return found;
  }

  /** Drops entries of other cells in the same buckets, which their own run finds. */
  private int keepOwnCells(CellIndex index, int from, int to) {
    GridSpec spec = index.spec;
    int kept = from;
    for (int place = from; place < to; place++) {
      int at = batch[place];
      if (runs.holds(
          spec.x().cell(index.coordinate(at, 0)),
          spec.y().cell(index.coordinate(at, 1)),
          spec.z().cell(index.coordinate(at, 2)))) {
        batch[kept++] = at;
      }
    }
    return kept;
  }
}
