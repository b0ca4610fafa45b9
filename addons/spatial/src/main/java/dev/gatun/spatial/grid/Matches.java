package dev.gatun.spatial.grid;

import static java.util.Objects.requireNonNull;

import dev.gatun.memory.Entities;
import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import dev.gatun.simd.source.Batched.Reached;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entries that the searches of a block of rows found, one row after another. */
final class Matches {
  /** The count of a row that scalar code must run, for an error or for want of room. */
  static final int REFUSED = -1;

  /** Bounds a thread's memory, and the work for a loop that would have stopped early. */
  private static final int MOST = 1 << 20;

  // So much stays in the nearest cache from the test to the list.
  private static final int QUEUED_RUNS = 192;
  private static final int QUEUED_ENTRIES = 4096;

  private final CellWalk walk = new CellWalk();
  private final VectorFilter filter = new VectorFilter();
  private final VectorFilter.ExactTest exactTest = this::passes;
  private SearchSpheres spheres = new SearchSpheres(0);

  /** By row: where its runs end in the filter, or {@link #REFUSED}. */
  private int[] ends = {};

  /** By row: the entity to leave out, until it has been. */
  private long[] unmet = {};

  /** Only while doubts are settled, since this object outlives worlds. */
  private @Nullable CellIndex searched;

  /**
   * Rows that have no neighbour left read on, and wrap around at the length, which is a power of
   * two. So every element has to be an entry that can be read.
   */
  int[] entries = new int[1024];

  /** The size of the largest grid whose entries may still be in the list. */
  private int largest;

  /**
   * Searches around each row's point.
   *
   * @param version only shows the compiler what the results depend on
   * @param lists whether the entries are wanted, and not only their number
   */
  @Batched(rehearsal = "rehearse")
  static void find(
      int rows,
      @Nullable GridState grid,
      int version,
      boolean lists,
      @Reached int[] reached,
      @In double[] x,
      @In double[] y,
      @In double[] z,
      @In double[] radius,
      @In long[] except,
      @Out @Nullable Object[] kept,
      @Out int @Nullable [] firsts,
      @Out int @Nullable [] counts,
      @Out double @Nullable [] wrappedX,
      @Out double @Nullable [] wrappedY,
      @Out double @Nullable [] wrappedZ) {
    Matches matches = kept[0] instanceof Matches earlier ? earlier : new Matches();
    kept[0] = matches;
    matches.forgetPast(grid == null ? 0 : grid.index().size());
    if (grid == null || !grid.isReady() || grid.index().version() != version) {
      for (int row = 0; row < rows; row++) {
        put(firsts, row, 0);
        put(counts, row, reached[row] == 0 ? 0 : REFUSED);
      }
      return;
    }
    SearchSpheres spheres = matches.spheresFor(rows);
    spheres.prepare(grid.index(), rows, x, y, z, radius);
    put(wrappedX, spheres.centres[0], rows);
    put(wrappedY, spheres.centres[1], rows);
    put(wrappedZ, spheres.centres[2], rows);
    matches.search(grid.index(), rows, lists, reached, except, firsts, counts);
  }

  static void rehearse() {
    VectorFilter.rehearse();
  }

  private void forgetPast(int size) {
    if (size < largest) {
      Arrays.fill(entries, 0);
    }
    largest = size;
  }

  private SearchSpheres spheresFor(int rows) {
    if (spheres.inner.length < rows) {
      spheres = new SearchSpheres(Math.max(rows, 2 * spheres.inner.length));
      ends = new int[spheres.inner.length];
      unmet = new long[spheres.inner.length];
    }
    return spheres;
  }

  private void search(
      CellIndex index,
      int rows,
      boolean lists,
      int[] reached,
      long[] except,
      int @Nullable [] firsts,
      int @Nullable [] counts) {
    index.needColumns();
    System.arraycopy(except, 0, unmet, 0, rows);
    int length = 0;
    for (int from = 0, to = 0; from < rows; from = to) {
      to = queue(index, from, rows, reached, lists ? MOST - length : MOST);
      filterRows(index, from, to);
      if (lists) {
        int room = length + filter.entries() + VectorFilter.LANES;
        if (room > entries.length) {
          entries = Arrays.copyOf(entries, 2 * Integer.highestOneBit(room - 1));
        }
        filter.list(entries, length);
      } else {
        length = 0;
        filter.count();
      }
      for (int row = from; row < to; row++) {
        int vectors = filter.vectorsOf(Math.max(0, ends[row]));
        int after = vectors > 0 ? filter.lengthAfter(vectors) : length;
        put(firsts, row, length);
        put(counts, row, ends[row] == REFUSED ? REFUSED : after - length);
        length = after;
      }
    }
  }

  private void filterRows(CellIndex index, int from, int to) {
    filter.cut();
    if (filter.entries() == 0) {
      return;
    }
    filter.test(index);
    searched = index;
    filter.settle(exactTest);
    searched = null;
    for (int row = from, start = 0; row < to; row++) {
      if (ends[row] != REFUSED) {
        int end = filter.vectorsOf(ends[row]);
        if (unmet[row] != Entities.NONE) {
          filter.drop(start, end, index, unmet[row]);
        }
        start = end;
      }
    }
  }

  /** The entity to leave out is usually the one that asks, and so is met at the centre. */
  private boolean passes(int row, int entry) {
    CellIndex index = requireNonNull(searched);
    if (index.entity(entry) == unmet[row]) {
      unmet[row] = Entities.NONE;
      return false;
    }
    double[][] at = spheres.centres;
    walk.centre(index.spec, at[0][row], at[1][row], at[2][row]);
    return walk.distanceSquared(index, entry) <= spheres.radii[row] * spheres.radii[row];
  }

  /** Queues rows until the filter is full, and returns the next. Refuses those with no room. */
  private int queue(CellIndex index, int from, int rows, int[] reached, int room) {
    SearchSpheres all = spheres;
    double[] radius = all.radii;
    int[] x0 = all.firsts[0];
    int[] y0 = all.firsts[1];
    int[] z0 = all.firsts[2];
    int[] x1 = all.lasts[0];
    int[] y1 = all.lasts[1];
    int[] z1 = all.lasts[2];
    float[] x = all.floats[0];
    float[] y = all.floats[1];
    float[] z = all.floats[2];
    filter.clear();
    int row = from;
    for (; row < rows && filter.runs() < QUEUED_RUNS && filter.entries() < QUEUED_ENTRIES; row++) {
      int runs = filter.runs();
      int entries = filter.entries();
      if (reached[row] != 0 && radius[row] >= 0 && all.isFinite(row)) {
        if (all.corners[row] >= 0) {
          filter.aim(
              row,
              x[row],
              y[row],
              z[row],
              unmet[row] != Entities.NONE,
              all.inner[row],
              all.outer[row]);
          filter.addBox(
              index,
              all.corners[row],
              x1[row] + 1 - x0[row],
              y1[row] + 1 - y0[row],
              z1[row] + 1 - z0[row]);
        } else if (index.size() > 0) {
          queueRuns(index, row, radius[row]);
        }
      }
      ends[row] = filter.runs();
      if (filter.entries() > room || (reached[row] != 0 && !(radius[row] >= 0))) {
        filter.rewind(runs, entries);
        ends[row] = REFUSED;
      }
    }
    return row;
  }

  /** Queues a search that crosses a seam, is very wide, or is in a hashed grid. */
  private void queueRuns(CellIndex index, int row, double radius) {
    EntryRuns runs = walk.runs;
    if (index.buckets.isHashed()) {
      double[][] at = spheres.centres;
      runs.around(index, at[0][row], at[1][row], at[2][row], radius);
    } else {
      int[][] from = spheres.firsts;
      int[][] to = spheres.lasts;
      runs.between(
          index, from[0][row], to[0][row], from[1][row], to[1][row], from[2][row], to[2][row]);
    }
    // Without an image, a NaN leaves every entry to the exact test.
    float x = runs.knowsImages() ? spheres.floats[0][row] : Float.NaN;
    float y = spheres.floats[1][row];
    float z = spheres.floats[2][row];
    boolean hollow = unmet[row] != Entities.NONE;
    if (runs.parts() == 0) {
      filter.aim(row, x, y, z, hollow, spheres.inner[row], spheres.outer[row]);
      filter.add(runs, 0, runs.count());
    }
    for (int part = 0; part < runs.parts(); part++) {
      filter.aim(
          row,
          seenFrom(runs.image(part, 0), index.spec.x(), x),
          seenFrom(runs.image(part, 1), index.spec.y(), y),
          seenFrom(runs.image(part, 2), index.spec.z(), z),
          hollow,
          spheres.inner[row],
          spheres.outer[row]);
      filter.add(runs, runs.firstOf(part), runs.firstOf(part + 1));
    }
  }

  private static float seenFrom(int image, AxisBinning binning, float centre) {
    return image == 0 ? centre : (float) (centre - image * binning.period());
  }

  private static void put(int @Nullable [] results, int row, int value) {
    if (results != null) {
      results[row] = value;
    }
  }

  private static void put(double @Nullable [] results, double[] values, int rows) {
    if (results != null) {
      System.arraycopy(values, 0, results, 0, rows);
    }
  }
}
