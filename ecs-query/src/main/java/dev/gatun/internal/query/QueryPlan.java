package dev.gatun.internal.query;

import dev.gatun.error.ComponentError;
import dev.gatun.error.WorldError;
import dev.gatun.internal.event.EventQueues;
import dev.gatun.internal.event.RemovalReader;
import dev.gatun.internal.state.Blob;
import dev.gatun.internal.state.StateBuffer;
import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import dev.gatun.query.QuerySpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reader's cached query: its tables, what it has seen, and the chunks of its current run.
 *
 * <p>One thread calls {@link #begin} and {@link #end}. Between them any number may read the plan,
 * each through a {@link RowBinder} of its own. A steady run allocates nothing.
 */
public final class QueryPlan implements AutoCloseable {
  private final EntityStore store;
  private final QuerySpec spec;
  private final Terms terms;
  private final RowFilter filter;
  private final Candidates candidates;
  private final List<EntityTable> tables = new ArrayList<>();
  private final List<TableChunk> chunks = new ArrayList<>();

  /** The numbers of the chunks in a run that watches changes. */
  private final BitSet selectedNumbers = new BitSet(0);

  private int tablesSeen;
  private int reorderingsSeen;
  private long stamp;
  private boolean running;

  public QueryPlan(EntityStore store, EventQueues events, QuerySpec spec) {
    this.store = store;
    this.spec = spec;
    this.terms = new Terms(spec, store.types());
    this.filter = new RowFilter(store, events, terms);
    this.candidates = new Candidates(store);
  }

  public QuerySpec spec() {
    return spec;
  }

  /** Selects the chunks of a run, waits for leases, and counts what the query writes as written. */
  public void begin(long runStamp) {
    for (StoredType type : terms.written) {
      store.leases().awaitWrite(type.id());
    }
    select();
    selectedNumbers.clear();
    for (int i = 0; filter.watchesChanges() && i < chunks.size(); i++) {
      selectedNumbers.set(chunks.get(i).number());
    }
    stamp = runStamp;
    running = true;
    markWritten(runStamp);
  }

  /** Ends the run. The changes up to its stamp, its own included, then count as seen. */
  public void end() {
    if (running) {
      running = false;
      markSeen(stamp);
    }
  }

  /** Ends a run that failed. The changes that it failed on are still news to the next. */
  public void abandon() {
    running = false;
  }

  public boolean isRunning() {
    return running;
  }

  public int chunkCount() {
    return chunks.size();
  }

  public TableChunk chunk(int index) {
    return chunks.get(index);
  }

  /** Returns whether some rows of a selected chunk may not match. */
  public boolean testsRows() {
    return filter.testsRows();
  }

  /**
   * Returns the first matching row of a selected chunk from {@code row} on, or else {@code end}.
   */
  public int nextMatch(TableChunk chunk, int row, int end) {
    if (filter.testsRows()) {
      row = candidates.next(chunk, row);
      while (row < end && !filter.admits(chunk, row)) {
        row = candidates.next(chunk, row + 1);
      }
    }
    return Math.min(row, end);
  }

  /** Returns the first row after a matching one that does not match, or else {@code end}. */
  public int endOfMatches(TableChunk chunk, int row, int end) {
    if (!filter.testsRows()) {
      return end;
    }
    do {
      row++;
    } while (row < end && filter.admits(chunk, row));
    return row;
  }

  /** Returns the number of matches. Outside a run it uses up no changes. */
  public int count() {
    preview();
    int count = 0;
    for (int i = 0; i < chunks.size(); i++) {
      TableChunk chunk = chunks.get(i);
      int end = chunk.size();
      for (int row = nextMatch(chunk, 0, end); row < end; ) {
        int last = endOfMatches(chunk, row, end);
        count += last - row;
        row = nextMatch(chunk, last, end);
      }
    }
    return count;
  }

  /** Returns whether the entity is alive and matches. */
  public boolean contains(long entity) {
    long location = store.index().locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = store.index().chunk(location);
    if (!running) {
      refreshTables();
      filter.readRemovals();
    }
    // A run's own write marks would pass a change filter, so there its selection decides.
    boolean selected =
        (running && filter.watchesChanges())
            ? selectedNumbers.get(chunk.number())
            : isMatched(EntityTable.of(chunk)) && filter.admits(chunk);
    return selected && filter.admits(chunk, EntityIndex.row(location));
  }

  /** Says in words why the entity matches or not, starting with a verb. */
  public String explain(long entity) {
    if (!running) {
      filter.readRemovals();
    }
    return new Explanation(store, spec, terms, filter).of(entity);
  }

  /** Throws if the terms cannot be met by whole chunks. */
  public void checkChunkwise() {
    Optional<StoredType> sparse =
        terms
            .sparseFilter()
            .or(() -> Stream.of(terms.accessed).filter(type -> type.sparse() != null).findFirst());
    if (sparse.isPresent()) {
      throw ComponentError.WRONG_STORAGE.exception(
          "%s is stored outside the tables, so the query %s has no whole columns. Visit single entities, or store it split or packed."
              .formatted(sparse.get(), spec));
    }
    if (terms.removed.length > 0) {
      throw WorldError.BAD_QUERY.exception(
          "Removals are known by entity, so the query %s has no whole chunks. Visit single entities."
              .formatted(spec));
    }
  }

  /** Returns the stamp up to which changes count as seen. */
  public long lastRun() {
    return filter.since();
  }

  public void lastRun(long seen) {
    filter.since(seen);
  }

  /** Adds one blob, with what the plan remembers of single entities. */
  public void saveBacklog(StateBuffer out) {
    var _ = out.putBlob(null, 0);
  }

  /** Says that the restore being prepared is of the plan's schedule, which sets its place. */
  public void expectPlace() {}

  /** Takes a saved place. The release's saves have no backlog. */
  public void restorePlace(long lastRun, @Nullable Blob backlog) {
    filter.since(lastRun);
  }

  /** Returns the readers behind the removed filters. */
  public List<RemovalReader<?>> removalReaders() {
    return filter.removals();
  }

  @Override
  public void close() {
    filter.close();
  }

  EntityStore store() {
    return store;
  }

  Terms terms() {
    return terms;
  }

  boolean watchesChanges() {
    return filter.watchesChanges();
  }

  /** Returns the matching tables. The list is the plan's own. */
  List<EntityTable> tables() {
    refreshTables();
    return tables;
  }

  /** Selects chunks outside a run, with no effect on the world or on what counts as seen. */
  void preview() {
    if (!running) {
      select();
    }
  }

  /** Uses up the changes of the last selection, and all others up to the stamp. */
  void markSeen(long seen) {
    filter.since(seen);
    filter.passRemovals();
  }

  void markWritten(long at) {
    for (int i = 0; terms.written.length > 0 && i < chunks.size(); i++) {
      markWritten(chunks.get(i), at);
    }
  }

  void markWritten(TableChunk chunk, long at) {
    for (StoredType type : terms.written) {
      SparseSet sparse = type.sparse();
      int place = chunk.table().placeOf(type.id());
      if (sparse != null) {
        sparse.markWritten(at);
      } else if (place >= 0) {
        chunk.markWritten(place, at);
      }
    }
  }

  private void select() {
    refreshTables();
    filter.readRemovals();
    chunks.clear();
    for (int t = 0; t < tables.size(); t++) {
      EntityTable table = tables.get(t);
      for (int i = 0; i < table.chunkCount(); i++) {
        if (filter.admits(table.chunk(i))) {
          chunks.add(table.chunk(i));
        }
      }
    }
    if (filter.testsRows()) {
      candidates.mark(terms.required, chunks);
      dropChunksWithoutMatches();
    }
  }

  private void dropChunksWithoutMatches() {
    int kept = 0;
    for (int i = 0; i < chunks.size(); i++) {
      TableChunk chunk = chunks.get(i);
      if (nextMatch(chunk, 0, chunk.size()) < chunk.size()) {
        chunks.set(kept++, chunk);
      }
    }
    while (chunks.size() > kept) {
      chunks.removeLast();
    }
  }

  private boolean isMatched(EntityTable table) {
    return Collections.binarySearch(tables, table, EntityTable.IN_ORDER) >= 0;
  }

  private void refreshTables() {
    if (reorderingsSeen != store.tables().reorderings()) {
      reorderingsSeen = store.tables().reorderings();
      tablesSeen = 0;
      tables.clear();
    }
    List<EntityTable> all = store.tables().inUse();
    for (; tablesSeen < all.size(); tablesSeen++) {
      if (terms.admits(all.get(tablesSeen))) {
        tables.add(all.get(tablesSeen));
      }
    }
  }
}
