package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getInt;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * The stretches of entries that hold the cells around a point. No entry is in two of them, and
 * their order is that of a search's results, on lanes or not.
 *
 * <p>Where a search crosses a seam, its runs come in parts, each in one image of the periodic box.
 */
final class EntryRuns {
  /** Up to this many runs, comparing each pair costs less than sorting them. */
  private static final int FEW = 24;

  /** Testing so many entries costs less than hashing the cells of a search. */
  private static final int FEW_ENTRIES = 32;

  private final CellRange rangeX = new CellRange();
  private final CellRange rangeY = new CellRange();
  private final CellRange rangeZ = new CellRange();

  /** Each run's first entry in the upper half, and its end in the lower. */
  private long[] runs = new long[FEW];

  /** Each part's first run in the upper half, and its image in the lower: a byte for each axis. */
  private long[] parts = new long[FEW];

  private int count;
  private int partCount;
  private int entries;
  private boolean everything;
  private boolean wraps;
  private boolean knowsImages;

  /** Lists the cells that a sphere's box touches, or all entries where that is less work. */
  void around(CellIndex index, double x, double y, double z, double radius) {
    Buckets buckets = index.buckets;
    if (buckets.isHashed() && index.size() <= FEW_ENTRIES) {
      clear();
      listEverything(index);
      knowsImages = !wraps;
      return;
    } else if (buckets.isHashed()) {
      rangeX.around(buckets.x, x, radius);
      rangeY.around(buckets.y, y, radius);
      rangeZ.around(buckets.z, z, radius);
      listHashed(index);
      return;
    }
    int z0 = 0;
    int z1 = 0;
    if (index.spec.dimensions() == 3) {
      z0 = buckets.z.firstPlace(z, radius);
      z1 = buckets.z.lastPlace(z, radius);
    }
    between(
        index,
        buckets.x.firstPlace(x, radius),
        buckets.x.lastPlace(x, radius),
        buckets.y.firstPlace(y, radius),
        buckets.y.lastPlace(y, radius),
        z0,
        z1);
  }

  /** Lists the cells of a dense grid from a first to a last place on each axis. */
  void between(CellIndex index, int x0, int x1, int y0, int y1, int z0, int z1) {
    clear();
    int roomX = index.buckets.x.cells() - 1 - x1;
    int roomY = index.buckets.y.cells() - 1 - y1;
    int roomZ = index.buckets.z.cells() - 1 - z1;
    int outside = x0 | y0 | z0 | roomX | roomY | roomZ;
    if (outside < 0) {
      listAcrossSeams(index, x0, x1, y0, y1, z0, z1);
    } else if (outside == 0 || (y1 - y0 + 1) * (z1 - z0 + 1) > index.size() / 2) {
      listEverything(index);
    } else {
      listBox(index, x0, x1, y0, y1, z0, z1);
    }
  }

  void none() {
    clear();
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

  /** Returns whether {@link #image} holds for each entity within the radius. */
  boolean knowsImages() {
    return knowsImages;
  }

  int count() {
    return count;
  }

  /** Returns the length of all runs together. */
  int entries() {
    return entries;
  }

  int start(int run) {
    return (int) (runs[run] >>> 32);
  }

  int end(int run) {
    return (int) runs[run];
  }

  /** Returns a run's first entry in the upper half, and its end in the lower. */
  long packed(int run) {
    return runs[run];
  }

  /** Returns the number of parts, which is zero if all runs are in the box itself. */
  int parts() {
    return partCount;
  }

  /** Returns the first run of a part, or after the last part the number of runs. */
  int firstOf(int part) {
    return part == partCount ? count : (int) (parts[part] >>> 32);
  }

  /** Returns by how many periods, from -1 to 1, a part is moved along an axis. */
  int image(int part, int axis) {
    return (byte) (parts[part] >> (Byte.SIZE * axis));
  }

  void add(int start, int end) {
    if (count == runs.length) {
      runs = Arrays.copyOf(runs, 2 * count);
    }
    runs[count++] = (long) start << 32 | end;
    entries += end - start;
  }

  private void clear() {
    count = 0;
    partCount = 0;
    entries = 0;
    everything = false;
    wraps = false;
    knowsImages = true;
  }

  private void enterImage(int x, int y, int z) {
    int image = (x & 0xff) | (y & 0xff) << 8 | (z & 0xff) << 16;
    if (partCount == 0 || (int) parts[partCount - 1] != image) {
      if (partCount == parts.length) {
        parts = Arrays.copyOf(parts, 2 * partCount);
      }
      parts[partCount++] = (long) count << 32 | image;
      wraps |= image != 0;
    }
  }

  private void listEverything(CellIndex index) {
    everything = true;
    wraps = index.spec.isPeriodic();
    add(0, index.size());
  }

  private void listBox(CellIndex index, int x0, int x1, int y0, int y1, int z0, int z1) {
    MemorySegment starts = index.starts();
    int rowLength = index.buckets.x.cells();
    int layer = index.buckets.y.cells() * rowLength;
    int width = x1 + 1 - x0;
    int depth = (y1 - y0) * rowLength;
    int bucket = z0 * layer + y0 * rowLength + x0;
    int lastOfLayer = bucket + depth;
    int last = lastOfLayer + (z1 - z0) * layer;
    int needed = count + (y1 - y0 + 1) * (z1 - z0 + 1);
    if (needed > runs.length) {
      runs = Arrays.copyOf(runs, 2 * needed);
    }
    long[] into = runs;
    int run = count;
    int length = 0;
    // Counted loops would be too short for what the JIT puts around each.
    while (true) {
      int start = getInt(starts, bucket);
      int end = getInt(starts, bucket + width);
      into[run++] = (long) start << 32 | end;
      length += end - start;
      if (bucket != lastOfLayer) {
        bucket += rowLength;
      } else if (bucket != last) {
        lastOfLayer += layer;
        bucket = lastOfLayer - depth;
      } else {
        break;
      }
    }
    count = run;
    entries += length;
  }

  private void listAcrossSeams(CellIndex index, int x0, int x1, int y0, int y1, int z0, int z1) {
    int nx = index.buckets.x.cells();
    int ny = index.buckets.y.cells();
    int nz = index.buckets.z.cells();
    boolean allX = x1 - x0 >= nx;
    boolean allY = y1 - y0 >= ny;
    boolean allZ = z1 - z0 >= nz;
    if (allX || allY || allZ) {
      // A cell would come twice, and its entities' nearest images are on either side.
      between(
          index,
          allX ? 0 : x0,
          allX ? nx - 1 : x1,
          allY ? 0 : y0,
          allY ? ny - 1 : y1,
          allZ ? 0 : z0,
          allZ ? nz - 1 : z1);
      wraps = true;
      knowsImages = false;
      return;
    }
    // Each round lists one box, and steps on like an odometer.
    for (int x = x0, y = y0, z = z0; z <= z1; ) {
      int imageX = x < 0 ? -1 : x < nx ? 0 : 1;
      int imageY = y < 0 ? -1 : y < ny ? 0 : 1;
      int imageZ = z < 0 ? -1 : z < nz ? 0 : 1;
      int lastX = Math.min(x1 - imageX * nx, nx - 1);
      int lastY = Math.min(y1 - imageY * ny, ny - 1);
      int lastZ = Math.min(z1 - imageZ * nz, nz - 1);
      enterImage(imageX, imageY, imageZ);
      listBox(index, x - imageX * nx, lastX, y - imageY * ny, lastY, z - imageZ * nz, lastZ);
      x = (imageX + 1) * nx;
      if (x > x1) {
        x = x0;
        y = (imageY + 1) * ny;
      }
      if (y > y1) {
        y = y0;
        z = (imageZ + 1) * nz;
      }
    }
  }

  private void listHashed(CellIndex index) {
    clear();
    Buckets buckets = index.buckets;
    double rows = (double) rangeY.length() * rangeZ.length();
    if (rows == 0 || rangeX.length() == 0) {
      return;
    }
    if ((rangeX.covers(buckets.x) && rangeY.covers(buckets.y) && rangeZ.covers(buckets.z))
        || rows * (rangeX.length() + 4) > index.size()) {
      listEverything(index);
      knowsImages = !wraps;
      return;
    }
    for (long stepZ = 0; stepZ < rangeZ.length(); stepZ++) {
      for (long stepY = 0; stepY < rangeY.length(); stepY++) {
        listHashedRow(index, stepY, stepZ);
      }
    }
    if (rangeX.isAmbiguous() || rangeY.isAmbiguous() || rangeZ.isAmbiguous()) {
      wraps = true;
      knowsImages = false;
    }
    if (count > FEW || overlap()) {
      knowsImages = !wraps;
      merge();
    }
  }

  private void listHashedRow(CellIndex index, long stepY, long stepZ) {
    Buckets buckets = index.buckets;
    long cellY = rangeY.cell(buckets.y, stepY);
    long cellZ = rangeZ.cell(buckets.z, stepZ);
    for (long stepX = 0; stepX < rangeX.length(); ) {
      long cellX = rangeX.cell(buckets.x, stepX);
      int cells = (int) Math.min(rangeX.length() - stepX, buckets.runFrom(cellX));
      int bucket = buckets.hashed(cellX, cellY, cellZ);
      if (index.spec.isPeriodic()) {
        enterImage(
            rangeX.image(buckets.x, stepX),
            rangeY.image(buckets.y, stepY),
            rangeZ.image(buckets.z, stepZ));
      }
      add(getInt(index.starts(), bucket), getInt(index.starts(), bucket + cells));
      stepX += cells;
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
    partCount = 0;
    entries = 0;
    for (int run = 0; run < listed; run++) {
      int start = Math.max(covered, start(run));
      covered = Math.max(covered, end(run));
      add(start, covered);
    }
  }

  /** The cells of one axis that a search of a hashed grid reaches, each once. */
  private static final class CellRange {
    /** On a periodic axis, these may lie outside the period. */
    private long first;

    private long last;
    private boolean ambiguous;

    void around(AxisExtent extent, double centre, double radius) {
      AxisBinning binning = extent.binning();
      double reach = binning.reach(radius);
      ambiguous = false;
      if (!binning.periodic()) {
        first = Math.max(extent.first(), binning.cell(centre - reach));
        last = Math.min(extent.last(), binning.cell(centre + reach));
        return;
      }
      first = (long) binning.floor(centre - reach);
      last = (long) binning.floor(centre + reach);
      if (reach >= binning.period() || length() > extent.length()) {
        first = 0;
        last = extent.last();
        ambiguous = true;
      }
    }

    long length() {
      return Math.max(0, last - first + 1);
    }

    boolean covers(AxisExtent extent) {
      return length() == extent.length();
    }

    /** Returns whether a cell may hold entities whose nearest images are on different sides. */
    boolean isAmbiguous() {
      return ambiguous;
    }

    /** Returns the period, from -1 to 1, of the cell that is {@code step} cells into this range. */
    int image(AxisExtent extent, long step) {
      return first + step < extent.first() ? -1 : first + step > extent.last() ? 1 : 0;
    }

    long cell(AxisExtent extent, long step) {
      return first + step - image(extent, step) * extent.length();
    }
  }
}
