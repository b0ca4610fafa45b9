package dev.gatun.spatial.grid;

import static dev.gatun.spatial.grid.CellIndex.getInt;
import static dev.gatun.spatial.grid.CellIndex.setInt;

import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.block.Budget;
import dev.gatun.memory.block.NativeBuffer;
import dev.gatun.query.Query;
import dev.gatun.schedule.WorkerPool;
import dev.gatun.spatial.error.GridError;
import dev.gatun.system.Parallel;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * Fills an index. A counting sort gives each row its entry, and the rows are then copied there. No
 * two tasks write one place, and the sort is stable, so the result does not depend on who runs
 * them. Rows that are not finite fill one more bucket, past the end of what searches see.
 */
final class CellSort implements AutoCloseable {
  /** Starts no thread, so it needs no closing. */
  static final Parallel SERIAL = WorkerPool.of(1);

  /** So many entries stay in the cache while each of their columns is filled. */
  private static final int COLUMN_ENTRIES = 2048;

  private final GridSpec spec;
  private final CellIndex index;
  private final SourceRows source;
  private final BoundingBox box = new BoundingBox();
  private final Buckets planned;

  /** For each row: first its bucket, and then its entry, which a refresh needs again. */
  private final NativeBuffer places;

  private final Parallel.Block measureTask = overSlices(this::measure);
  private final Parallel.Block bucketTask = overSlices(this::findBuckets);
  private final Parallel.Block compareTask = overSlices(this::compareEntities);
  private final Parallel.Block refreshTask = overSlices(this::copyFields);
  private final Parallel.Block countTask = overShares(this::clearTallies, this::count);
  private final Parallel.Block placeTask = overShares(_ -> {}, this::place);
  private final Parallel.Block copyTask = overSlices(this::copyEntries);
  private final Parallel.Block columnTask;

  /** Rows are counted in this many shares, each with a tally for every bucket. */
  private int shares;

  private int sortedRows;
  private boolean otherEntities;

  CellSort(CellIndex index, Budget budget, String purpose) {
    this.spec = index.spec;
    this.index = index;
    planned = new Buckets(spec);
    source = new SourceRows(spec);
    places = new NativeBuffer(budget, purpose);
    columnTask = index::fillColumns;
  }

  /** Returns the number of rows that were left out. A refusal leaves the index as it was. */
  int rebuild(Query<?> query, Parallel parallel) {
    source.read(query, parallel.threads());
    int rows = source.rows();
    int slices = source.slices();
    Parallel threads = slices == 1 ? SERIAL : parallel;

    box.reset(slices);
    threads.forEach(slices, 1, measureTask);
    double[] corners = box.corners();
    planned.fit(corners, rows);
    int useful = Math.min(slices, threads.threads());
    shares = Math.clamp(rows / planned.count(), 1, useful);
    index.reserve(rows, shares * bucketsWithLast());
    places.reserve((long) rows * Integer.BYTES);

    index.clear(rows);
    index.buckets.fit(corners, rows);
    sortedRows = rows;
    threads.forEach(slices, 1, bucketTask);
    threads.forEach(shares, 1, countTask);
    turnCountsIntoEntries();
    threads.forEach(shares, 1, placeTask);
    int placed = getInt(index.starts(), planned.count());
    threads.forEach(slices, 1, copyTask);
    if (index.keepsColumns()) {
      threads.forEach(placed, COLUMN_ENTRIES, columnTask);
    }
    index.resize(placed);
    return rows - placed;
  }

  /** Copies the fields again, into the entries of the last rebuild. A refusal changes nothing. */
  void refresh(Query<?> query, Parallel parallel) {
    source.read(query, parallel.threads());
    Parallel threads = source.slices() == 1 ? SERIAL : parallel;
    otherEntities = source.rows() != sortedRows;
    if (!otherEntities) {
      threads.forEach(source.slices(), 1, compareTask);
    }
    if (otherEntities) {
      throw GridError.BAD_GRID_QUERY.exception(
          "The query %s has other entities than at the grid's last rebuild, or another order. Call rebuild() instead of refresh()."
              .formatted(query.spec()));
    }
    threads.forEach(source.slices(), 1, refreshTask);
    index.resize(index.size());
  }

  @Override
  public void close() {
    places.close();
  }

  private Parallel.Block overSlices(SourceRows.RowsAction action) {
    return oneByOne(slice -> source.forSlice(slice, action));
  }

  private static Parallel.Block oneByOne(IntConsumer task) {
    return (from, to) -> {
      for (int i = from; i < to; i++) {
        task.accept(i);
      }
    };
  }

  private void measure(RowBatch rows) {
    for (int axis = 0; axis < spec.dimensions(); axis++) {
      if (!spec.binning(axis).periodic()) {
        rows.measure(axis, box);
      }
    }
  }

  private void findBuckets(RowBatch rows) {
    rows.findBuckets(planned, box.allFinite() && !spec.isPeriodic(), places.memory());
  }

  private int bucketsWithLast() {
    return planned.count() + 1;
  }

  /**
   * Returns where a share's tallies are in the table of starts. Those of the last share end up as
   * the ends of the buckets, so they come first, behind the start of bucket zero.
   */
  private int talliesOf(int share) {
    return 1 + (shares - 1 - share) * bucketsWithLast();
  }

  /** Takes the rows of each share in order. */
  private Parallel.Block overShares(IntConsumer prepare, SourceRows.RowsAction action) {
    return oneByOne(share -> {
      prepare.accept(share);
      for (int slice = 0; slice < source.slices(); slice++) {
        if (shareOf(slice) == share) {
          source.forSlice(slice, action);
        }
      }
    });
  }

  private int shareOf(int slice) {
    return slice * shares / source.slices();
  }

  private void clearTallies(int share) {
    MemorySegment starts = index.starts();
    long first = (long) talliesOf(share) * Integer.BYTES;
    // With no sum of ints in the offset, the JIT vectorizes this.
    for (int bucket = 0, count = bucketsWithLast(); bucket < count; bucket++) {
      Segments.setInt(starts, first + (long) bucket * Integer.BYTES, 0);
    }
  }

  private void count(RowBatch rows) {
    MemorySegment starts = index.starts();
    int[] buckets = rows.readPlaces(places.memory());
    long tallies = (long) talliesOf(shareOf(rows.slice)) * Integer.BYTES;
    for (int i = 0, end = rows.size(); i < end; i++) {
      long tally = tallies + (long) buckets[i] * Integer.BYTES;
      Segments.setInt(starts, tally, Segments.getInt(starts, tally) + 1);
    }
  }

  private void turnCountsIntoEntries() {
    MemorySegment starts = index.starts();
    int buckets = bucketsWithLast();
    int first = talliesOf(0);
    int entry = 0;
    setInt(starts, 0, 0);
    for (int last = 1; last <= buckets; last++) {
      for (int tally = first + last - 1; tally > last; tally -= buckets) {
        entry = startAt(starts, tally, entry);
      }
      entry = startAt(starts, last, entry);
    }
  }

  /** Replaces a count with its first entry, and returns the one after its last. */
  private static int startAt(MemorySegment starts, int tally, int entry) {
    int count = getInt(starts, tally);
    setInt(starts, tally, entry);
    return entry + count;
  }

  private void place(RowBatch rows) {
    MemorySegment starts = index.starts();
    int[] entries = rows.readPlaces(places.memory());
    long tallies = (long) talliesOf(shareOf(rows.slice)) * Integer.BYTES;
    for (int i = 0, end = rows.size(); i < end; i++) {
      long tally = tallies + (long) entries[i] * Integer.BYTES;
      entries[i] = Segments.getInt(starts, tally);
      Segments.setInt(starts, tally, entries[i] + 1);
    }
    rows.writePlaces(places.memory());
  }

  private void copyEntries(RowBatch rows) {
    rows.copyEntries(rows.readPlaces(places.memory()), index);
  }

  private void copyFields(RowBatch rows) {
    rows.copyFields(rows.readPlaces(places.memory()), index);
  }

  private void compareEntities(RowBatch rows) {
    if (!rows.hasEntitiesOf(rows.readPlaces(places.memory()), index)) {
      otherEntities = true;
    }
  }
}
