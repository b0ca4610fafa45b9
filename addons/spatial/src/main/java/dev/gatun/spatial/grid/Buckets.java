package dev.gatun.spatial.grid;

import dev.gatun.memory.bits.Hashes;
import java.util.Arrays;

/**
 * Numbers the cells. Where the box around the entities has few cells for their count, each cell is
 * a bucket. Otherwise cells share the buckets of a hash table, so that empty space costs nothing.
 * Crowded cells are cut into slices along x, so that a search tests less of them. Either way, a run
 * of cells along x has consecutive buckets.
 */
final class Buckets {
  private static final int HASHED_RUN = 16;
  private static final int CELLS_PER_ENTITY = 8;

  /** Clearing so many costs a rebuild microseconds, and spares each search of a few the hashing. */
  private static final int SPARE_CELLS = 4096;

  private static final int MOST = 1 << 30;
  private static final int MOST_SLICES = 8;
  private static final int ENTITIES_PER_SLICE = 2;

  final AxisExtent x;
  final AxisExtent y;
  final AxisExtent z;

  private final GridSpec spec;
  private final AxisBinning[] slicings = new AxisBinning[MOST_SLICES];
  private final double[] origin = new double[3];
  private int count;
  private int hashMask;

  Buckets(GridSpec spec) {
    this.spec = spec;
    Arrays.setAll(slicings, i -> spec.x().sliced(i + 1));
    x = new AxisExtent(spec.x());
    y = new AxisExtent(spec.y());
    z = new AxisExtent(spec.z());
  }

  /** Chooses the numbering for entities in a box, given as its least and its greatest corner. */
  void fit(double[] box, int entities) {
    for (int axis = 0; axis < 3; axis++) {
      AxisBinning binning = spec.binning(axis);
      origin[axis] = binning.periodic() ? binning.min() : Math.clamp(0, box[axis], box[axis + 3]);
    }
    y.span(spec.y(), box[1], box[4]);
    z.span(spec.z(), box[2], box[5]);
    double crowding = entities / cells(1, box);
    double cells = cells((int) Math.clamp(crowding / ENTITIES_PER_SLICE, 1, MOST_SLICES), box);
    if (cells <= Math.min(MOST, (double) entities * CELLS_PER_ENTITY + SPARE_CELLS)) {
      hashMask = 0;
      count = (int) cells;
    } else {
      hashMask = Integer.highestOneBit(Math.clamp(4L * entities, HASHED_RUN, MOST)) - 1;
      count = hashMask + HASHED_RUN;
    }
  }

  /** Slices the cells along x, and returns how many the box then has. */
  private double cells(int slices, double[] box) {
    x.span(slicings[slices - 1], box[0], box[3]);
    return (double) x.length() * y.length() * z.length();
  }

  AxisExtent extent(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** Returns a coordinate near the entities, from which floats lose few digits. */
  double origin(int axis) {
    return origin[axis];
  }

  int count() {
    return count;
  }

  boolean isHashed() {
    return hashMask != 0;
  }

  int hashed(long cellX, long cellY, long cellZ) {
    long hash = Hashes.mix(Hashes.mix(Hashes.mix(0, cellX & -HASHED_RUN), cellY), cellZ);
    return ((int) hash & hashMask) + ((int) cellX & (HASHED_RUN - 1));
  }

  /** Returns how many hashed cells along x, from this one on, have consecutive buckets. */
  long runFrom(long cellX) {
    return Math.min(x.last() - cellX + 1, HASHED_RUN - (cellX & (HASHED_RUN - 1)));
  }

  /** Finds the bucket of each row, or {@link #count} if its point is not finite. */
  void find(RowBatch rows, boolean allFinite, int[] buckets) {
    int size = rows.size();
    boolean solid = spec.dimensions() == 3;
    double[] xs = rows.coordinates(0);
    double[] ys = rows.coordinates(1);
    double[] zs = solid ? rows.coordinates(2) : ys;
    if (isHashed()) {
      for (int i = 0; i < size; i++) {
        long cellZ = solid ? z.binning().cell(zs[i]) : 0;
        buckets[i] = hashed(x.binning().cell(xs[i]), y.binning().cell(ys[i]), cellZ);
      }
    } else {
      Arrays.fill(buckets, 0, size, 0);
      if (solid) {
        refine(buckets, z, zs, size);
      }
      refine(buckets, y, ys, size);
      refine(buckets, x, xs, size);
    }
    for (int i = 0; i < size && !allFinite; i++) {
      if (!AxisBinning.isFinite(xs[i], ys[i], zs[i])) {
        buckets[i] = count;
      }
    }
  }

  /** The JIT vectorizes this loop. */
  private static void refine(int[] buckets, AxisExtent extent, double[] coordinates, int size) {
    for (int i = 0; i < size; i++) {
      buckets[i] = buckets[i] * extent.cells() + extent.placeOf(coordinates[i]);
    }
  }
}
