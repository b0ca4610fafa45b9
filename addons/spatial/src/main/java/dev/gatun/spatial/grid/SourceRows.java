package dev.gatun.spatial.grid;

import dev.gatun.component.ComponentType;
import dev.gatun.query.Chunk;
import dev.gatun.query.Query;
import dev.gatun.query.QuerySpec;
import dev.gatun.query.QuerySpec.Kind;
import dev.gatun.spatial.error.GridError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a query, numbered in its order and cut into slices of equal length. */
final class SourceRows {
  static final int MOST_SLICES = 64;

  /** A shorter slice is not worth another thread's start. */
  private static final int SLICE_ROWS = 2048;

  /** More would share the work more evenly, but each has buffers to bring into the cache. */
  private static final int SLICES_PER_THREAD = 4;

  /** A small grid gets small batches, which take more memory than it does otherwise. */
  private static final int FEWEST_BATCH_ROWS = 128;

  /** Work on a batch of rows. */
  @FunctionalInterface
  interface RowsAction {
    void run(RowBatch rows);
  }

  /** The columns of a chunk, kept for the length of a rebuild so that any thread can read them. */
  private static final class Span {
    final SourceColumn[] columns;
    int first;
    int end;

    Span(int count) {
      columns = Stream.generate(SourceColumn::new).limit(count).toArray(SourceColumn[]::new);
    }
  }

  private final GridSpec spec;
  private final ComponentNumber[] numbers;
  private final List<Span> chunks = new ArrayList<>();
  private final List<RowBatch> batches = new ArrayList<>();
  private final Consumer<Chunk> adder = this::add;

  /** The last two queries that passed, since a rebuild and a refresh often take turns. */
  private @Nullable QuerySpec checked;

  private @Nullable QuerySpec checkedBefore;
  private int chunkCount;
  private int rows;
  private int slices;

  SourceRows(GridSpec spec) {
    this.spec = spec;
    this.numbers = spec.numbers().toArray(ComponentNumber[]::new);
  }

  @SuppressWarnings("ReferenceEquality") // Only spares the check of a query that was seen.
  void read(Query<?> query, int threads) {
    if (query.spec() != checked && query.spec() != checkedBefore) {
      check(query.spec());
      checkedBefore = checked;
      checked = query.spec();
    }
    chunkCount = 0;
    rows = 0;
    query.forEachChunk(adder);
    int most = threads == 1 ? 1 : Math.min(threads * SLICES_PER_THREAD, MOST_SLICES);
    slices = Math.clamp(rows / SLICE_ROWS, 1, most);
    if (!batches.isEmpty() && batches.getFirst().capacity < Math.min(rows, RowBatch.MOST_ROWS)) {
      batches.clear();
    }
    while (batches.size() < slices) {
      int capacity = Math.clamp(2L * rows, FEWEST_BATCH_ROWS, RowBatch.MOST_ROWS);
      batches.add(new RowBatch(spec, batches.size(), capacity));
    }
  }

  int rows() {
    return rows;
  }

  int slices() {
    return slices;
  }

  void forSlice(int slice, RowsAction action) {
    int from = startOf(slice);
    int to = startOf(slice + 1);
    RowBatch batch = batches.get(slice);
    for (int i = 0; i < chunkCount && from < to; i++) {
      Span chunk = chunks.get(i);
      int end = Math.min(to, chunk.end);
      while (from < end) {
        batch.load(chunk.columns, from - chunk.first, from, Math.min(end - from, batch.capacity));
        action.run(batch);
        from += batch.size();
      }
    }
  }

  private int startOf(int slice) {
    return (int) ((long) rows * slice / slices);
  }

  private void add(Chunk chunk) {
    if (chunkCount == chunks.size()) {
      chunks.add(new Span(numbers.length + 1));
    }
    Span span = chunks.get(chunkCount++);
    for (int i = 0; i < numbers.length; i++) {
      span.columns[i].bind(chunk, numbers[i]);
    }
    span.columns[numbers.length].bindEntities(chunk);
    span.first = rows;
    rows += chunk.size();
    span.end = rows;
  }

  private void check(QuerySpec query) {
    List<ComponentType<?>> accessed = query.types(Kind.READ, Kind.WRITE);
    for (ComponentType<?> component : spec.components()) {
      if (!accessed.contains(component)) {
        throw GridError.BAD_GRID_QUERY.exception(
            "The grid needs %s of every entity, and its query is %s. Make the query read it."
                .formatted(component, query));
      }
    }
    if (!query.types(Kind.ADDED, Kind.CHANGED, Kind.REMOVED).isEmpty()) {
      throw GridError.BAD_GRID_QUERY.exception(
          "The query %s filters by change, and a rebuild replaces the whole grid. Drop the filter."
              .formatted(query));
    }
  }
}
