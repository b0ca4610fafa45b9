package dev.gatun.spatial.grid;

import static java.util.Objects.requireNonNull;

import dev.gatun.simd.source.Batched;
import dev.gatun.simd.source.Batched.In;
import dev.gatun.simd.source.Batched.Out;
import dev.gatun.simd.source.Batched.Reached;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The slots that the searches of a block of rows found, one row after another. */
final class Matches {
  /** The count of a row that scalar code must run, for an error or for want of room. */
  static final int REFUSED = -1;

  /** Bounds a thread's memory, and the work for a loop that would have stopped early. */
  private static final int MOST = 1 << 20;

  private final CellWalk walk = new CellWalk();

  /** Place zero stays slot zero, which rows that have no neighbour left read. */
  private int[] slots = new int[4 * CellWalk.BATCH];

  /**
   * Searches around each row's point.
   *
   * @param version only shows the compiler what the results depend on
   * @param lists whether the slots are wanted, and not only their number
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
    CellWalk walk = matches.walk;
    boolean ready = grid != null && grid.isReady() && grid.index().version() == version;
    int length = 1;
    for (int row = 0; row < rows; row++) {
      int count = reached[row] == 0 ? 0 : REFUSED;
      if (ready && reached[row] != 0 && radius[row] >= 0) {
        CellIndex index = requireNonNull(grid).index();
        walk.centre(index.spec, x[row], y[row], z[row]);
        count = matches.search(index, radius[row], except[row], length, lists);
      }
      put(firsts, row, length);
      put(counts, row, count);
      put(wrappedX, row, walk.x);
      put(wrappedY, row, walk.y);
      put(wrappedZ, row, walk.z);
      length += lists ? Math.max(count, 0) : 0;
    }
  }

  /** Finds the slot at each row's place, or slot zero if that is past the row's end. */
  @Batched
  static void pick(
      int rows, @Nullable Object kept, @In int[] places, @In int[] ends, @Out int[] picked) {
    int[] slots = ((Matches) requireNonNull(kept)).slots;
    for (int row = 0; row < rows; row++) {
      picked[row] = slots[places[row] & (places[row] - ends[row]) >> 31];
    }
  }

  static void rehearse() {
    VectorSieve.rehearse();
  }

  private int search(CellIndex index, double radius, long except, int first, boolean lists) {
    walk.start(index, radius);
    int end = first;
    int count = 0;
    while (walk.hasMore()) {
      if (end + CellWalk.BATCH > slots.length) {
        if (slots.length >= MOST) {
          return REFUSED;
        }
        slots = Arrays.copyOf(slots, Math.min(2 * slots.length, MOST));
      }
      int found = walk.fillOnVectors(index, radius * radius, except, slots, end) - end;
      count += found;
      end += lists ? found : 0;
    }
    return count;
  }

  private static void put(int @Nullable [] results, int row, int value) {
    if (results != null) {
      results[row] = value;
    }
  }

  private static void put(double @Nullable [] results, int row, double value) {
    if (results != null) {
      results[row] = value;
    }
  }
}
