package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getInt;
import static dev.gatun.spatial.grid.CellIndex.setInt;

import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.query.Query;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.system.Parallel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Fills an index by a counting sort in two levels. Slices of rows first deal their entries into
 * bands of buckets; then each band, which fits the cache, is sorted by itself. No two tasks write
 * one place, and the sort is stable, so the result does not depend on who runs them.
 */
final class CellSort implements AutoCloseable {
  /** Starts no thread, so it needs no closing. */
  static final Parallel SERIAL = WorkerPool.of(1);

  private static final int MOST_BANDS = 256;
  private static final int BAND_ROWS = 4096;
  private static final int NO_BUCKET = -1;

  /** Keeps the counters of two slices off one cache line. */
  private static final int PADDING = 16;

  private final GridSpec spec;
  private final CellIndex index;
  private final Source source;
  private final BoundingBox box = new BoundingBox();
  private final Buckets planned = new Buckets();
  private final NativeBuffer dealt;
  private final NativeBuffer bucketOfRow;
  private final NativeBuffer bucketOfDealt;
  private final Parallel.Block measureTask;
  private final Parallel.Block countTask;
  private final Parallel.Block dealTask;
  private final Parallel.Block sortTask = oneByOne(this::sortBand);
  private final int[] bandStarts = new int[MOST_BANDS + 1];

  /** For each slice and band: first its count of rows, then the slot of its next one. */
  private int[] tallies = new int[0];

  private int bands;
  private int bandShift;

  CellSort(CellIndex index, Budget budget, String purpose) {
    this.spec = index.spec;
    this.index = index;
    this.source = new Source(spec);
    this.dealt = new NativeBuffer(budget, purpose);
    this.bucketOfRow = new NativeBuffer(budget, purpose);
    this.bucketOfDealt = new NativeBuffer(budget, purpose);
    this.measureTask = overSlices(source, box::include);
    this.countTask = overSlices(source, this::count);
    this.dealTask = overSlices(source, this::deal);
  }

  /** Returns the number of rows that were left out. A refusal leaves the index as it was. */
  int rebuild(Query<?> query, Parallel parallel) {
    source.read(query);
    int rows = source.rows();
    int slices = source.slices();
    Parallel threads = slices == 1 ? SERIAL : parallel;
    box.reset(slices);
    threads.forEach(slices, 1, measureTask);
    double[] corners = box.corners();
    planned.fit(spec, corners, rows);
    reserve(rows);

    index.resize(0);
    index.buckets.fit(spec, corners, rows);
    planBands(rows, slices);
    threads.forEach(slices, 1, countTask);
    int placed = turnCountsIntoSlots(slices);
    threads.forEach(slices, 1, dealTask);
    threads.forEach(bands, 1, sortTask);
    setInt(index.starts(), planned.count(), placed);
    index.resize(placed);
    return rows - placed;
  }

  @Override
  public void close() {
    dealt.close();
    bucketOfRow.close();
    bucketOfDealt.close();
  }

  private static Parallel.Block overSlices(Source source, Source.RowsAction action) {
    return oneByOne(slice -> source.forSlice(slice, action));
  }

  private static Parallel.Block oneByOne(IntConsumer task) {
    return (from, to) -> {
      for (int i = from; i < to; i++) {
        task.accept(i);
      }
    };
  }

  private void reserve(int rows) {
    index.reserve(rows, planned.count());
    dealt.reserve(spec.shape().at(rows));
    bucketOfRow.reserve((long) rows * Integer.BYTES);
    bucketOfDealt.reserve((long) rows * Integer.BYTES);
  }

  private void planBands(int rows, int slices) {
    int wanted = Math.clamp(rows / BAND_ROWS, 1, MOST_BANDS);
    int lastBucket = planned.count() - 1;
    bandShift = Integer.SIZE - Integer.numberOfLeadingZeros(lastBucket / wanted);
    bands = (lastBucket >> bandShift) + 1;
    if (tallies.length < talliesOf(slices)) {
      tallies = new int[2 * talliesOf(slices)];
    }
    Arrays.fill(tallies, 0, talliesOf(slices), 0);
  }

  private void count(int slice, RowBatch rows) {
    Ruler x = spec.x();
    Ruler y = spec.y();
    Ruler z = spec.z();
    MemorySegment buckets = bucketOfRow.memory();
    int tally = talliesOf(slice);
    for (int row = 0; row < rows.size(); row++) {
      int bucket = NO_BUCKET;
      if (rows.isFinite(row)) {
        bucket =
            planned.of(
                x.cell(x.wrap(rows.x[row])),
                y.cell(y.wrap(rows.y[row])),
                z.cell(z.wrap(rows.z[row])));
        tallies[tally + (bucket >> bandShift)]++;
      }
      setInt(buckets, rows.number(row), bucket);
    }
  }

  private int turnCountsIntoSlots(int slices) {
    int slot = 0;
    for (int band = 0; band < bands; band++) {
      bandStarts[band] = slot;
      for (int slice = 0; slice < slices; slice++) {
        int count = tallies[talliesOf(slice) + band];
        tallies[talliesOf(slice) + band] = slot;
        slot += count;
      }
    }
    bandStarts[bands] = slot;
    return slot;
  }

  private void deal(int slice, RowBatch rows) {
    EntryShape shape = spec.shape();
    MemorySegment entries = dealt.memory();
    MemorySegment buckets = bucketOfRow.memory();
    MemorySegment dealtBuckets = bucketOfDealt.memory();
    int tally = talliesOf(slice);
    for (int row = 0; row < rows.size(); row++) {
      int bucket = getInt(buckets, rows.number(row));
      if (bucket == NO_BUCKET) {
        rows.targets[row] = -1;
        continue;
      }
      int slot = tallies[tally + (bucket >> bandShift)]++;
      rows.targets[row] = shape.at(slot);
      setInt(dealtBuckets, slot, bucket);
      shape.setCoordinate(entries, slot, 0, spec.x().wrap(rows.x[row]));
      shape.setCoordinate(entries, slot, 1, spec.y().wrap(rows.y[row]));
      shape.setCoordinate(entries, slot, 2, spec.z().wrap(rows.z[row]));
    }
    rows.scatter(entries);
  }

  private void sortBand(int band) {
    int from = bandStarts[band];
    int to = bandStarts[band + 1];
    findBucketEnds(band, from, to);
    EntryShape shape = spec.shape();
    MemorySegment starts = index.starts();
    MemorySegment buckets = bucketOfDealt.memory();
    MemorySegment unsorted = dealt.memory();
    MemorySegment sorted = index.entries();
    // Filling each bucket from its end keeps the order, and leaves its start behind.
    for (int slot = to - 1; slot >= from; slot--) {
      int bucket = getInt(buckets, slot);
      int target = getInt(starts, bucket) - 1;
      setInt(starts, bucket, target);
      shape.copy(unsorted, slot, sorted, target);
    }
  }

  private void findBucketEnds(int band, int from, int to) {
    MemorySegment ends = index.starts();
    MemorySegment buckets = bucketOfDealt.memory();
    int firstBucket = band << bandShift;
    int endBucket = (int) Math.min(planned.count(), (band + 1L) << bandShift);
    for (int bucket = firstBucket; bucket < endBucket; bucket++) {
      setInt(ends, bucket, 0);
    }
    for (int slot = from; slot < to; slot++) {
      int bucket = getInt(buckets, slot);
      setInt(ends, bucket, getInt(ends, bucket) + 1);
    }
    int end = from;
    for (int bucket = firstBucket; bucket < endBucket; bucket++) {
      end += getInt(ends, bucket);
      setInt(ends, bucket, end);
    }
  }

  private int talliesOf(int slice) {
    return slice * (bands + PADDING);
  }
}
