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
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reader's cached query: its tables, what it has seen, and the chunks of its current run.
 *
 * <p>One thread calls {@link #begin} and {@link #end}. Between them any number may read the plan,
 * each through a {@link RowBinder} of its own. Outside a run, threads that share a plan hold its
 * monitor. A steady run allocates nothing.
 */
public final class QueryPlan implements AutoCloseable {
  /** The progress of a run in which no loop was opened. */
  private static final long NO_LOOP = -1;

  private final EntityStore store;
  private final Terms terms;
  private final Selection selection;
  private final @Nullable Watching watching;
  private final List<EntityTable> tables = new ArrayList<>();
  private int tablesSeen;
  private int reorderingsSeen;
  private long stamp;
  private long runs;
  private boolean running;

  /** Whether loops say how far they got. Without them, a run visits all of its matches. */
  private boolean hasLoops;

  private long progress;
  private boolean asked;

  /** What only a query with change filters has. */
  private record Watching(ChangeWatches all, ChangeWatch watch, ChangeWatches.Entry entry) {}

  public QueryPlan(EntityStore store, EventQueues events, QuerySpec spec) {
    this.store = store;
    this.terms = new Terms(spec, store.types());
    ChangeWatch watch = terms.watchesChanges() ? new ChangeWatch(store, events, terms) : null;
    this.selection = new Selection(store, terms, watch);
    if (watch == null) {
      this.watching = null;
    } else {
      ChangeWatches all = ChangeWatches.of(store);
      this.watching = new Watching(all, watch, all.add(watch));
    }
  }

  public QuerySpec spec() {
    return terms.spec;
  }

  public EntityStore store() {
    return store;
  }

  /** Selects the chunks of a run, waits for leases, and counts what the query writes as written. */
  public void begin(long runStamp) {
    for (StoredType type : terms.written) {
      store.awaitWrite(type);
    }
    select();
    stamp = runStamp;
    progress = NO_LOOP;
    asked = false;
    running = true;
    runs++;
    markWritten(runStamp);
  }

  /**
   * Ends the run, and uses up the changes that it visited and its own. A system that only counted
   * or looked up the matches has been told all that it asks for, so that uses up all of them.
   */
  public void end() {
    if (running) {
      running = false;
      long reached = !hasLoops || (asked && progress == NO_LOOP) ? Selection.END : progress;
      // With nothing visited the place can stay, but removals would pile up in their queue.
      if (reached > 0 || terms.removed.length > 0) {
        selection.useUp(Math.max(0, reached), stamp);
      }
    }
  }

  /**
   * Takes back the progress of the current run, for a caller that collected all chunks and then
   * visited only so many of them.
   */
  public synchronized void visitedOnly(int chunks) {
    progress = chunks >= chunkCount() ? Selection.END : Selection.progress(chunks, 0);
  }

  /** Says that the current run does not visit this match, whose changes therefore wait. */
  public void passOver(long entity) {
    if (watching != null) {
      watching.watch.passOver(entity);
    }
  }

  /** Ends a run that failed. The changes that it failed on are still news to the next. */
  public void abandon() {
    running = false;
    if (watching != null) {
      watching.watch.passedOver.clear();
    }
  }

  public boolean isRunning() {
    return running;
  }

  public int chunkCount() {
    return selection.chunkCount();
  }

  public TableChunk chunk(int index) {
    return selection.chunk(index);
  }

  /** Returns whether some rows of a selected chunk may not match, in this run or another. */
  public boolean testsRows() {
    return terms.testsRows || watching != null;
  }

  /**
   * Returns the first matching row of a selected chunk from {@code row} on, or else {@code end}.
   */
  public int nextMatch(TableChunk chunk, int row, int end) {
    return selection.nextMatch(chunk, row, end);
  }

  /** Returns the first row after a matching one that does not match, or else {@code end}. */
  public int endOfMatches(TableChunk chunk, int row, int end) {
    return selection.endOfMatches(chunk, row, end);
  }

  /** Returns the number of matches. Outside a run it uses up no changes. */
  public int count() {
    if (!running) {
      select();
    }
    return selection.count();
  }

  /** Returns whether the entity is alive and matches. Only change filters need the monitor. */
  public boolean contains(long entity) {
    long location = store.index().locate(entity);
    if (location == EntityIndex.NOWHERE) {
      return false;
    }
    TableChunk chunk = store.index().chunk(location);
    int row = EntityIndex.row(location);
    if (watching != null && running) {
      return selection.contains(chunk, row);
    }
    boolean meets =
        terms.admits(EntityTable.of(chunk))
            && (!terms.testsSparse || terms.admitsSparse(chunk, row));
    if (watching == null) {
      return meets;
    }
    catchUp();
    return meets && watching.watch.admits(chunk, row, watching.watch.isFresh(chunk));
  }

  /** Says in words why the entity matches or not, starting with a verb. */
  public String explain(long entity) {
    if (!running) {
      catchUp();
    }
    return new Explanation(store, terms, watching == null ? null : watching.watch).of(entity);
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
              .formatted(sparse.get(), spec()));
    }
    if (terms.removed.length > 0) {
      throw WorldError.BAD_QUERY.exception(
          "Removals are known by entity, so the query %s has no whole chunks. Visit single entities."
              .formatted(spec()));
    }
  }

  /** Returns the stamp up to which changes count as seen, apart from those in the backlog. */
  public long lastRun() {
    return watching == null ? 0 : watching.watch.since;
  }

  /** Adds one blob, with what the plan remembers of single entities. */
  public void saveBacklog(StateBuffer out) {
    if (watching == null) {
      var _ = out.putBlob(null, 0);
    } else {
      watching.all.catchUp();
      SavedWatch.save(watching.watch, out);
    }
  }

  /** Says that the restore being prepared is of the plan's schedule, which sets its place. */
  public void expectPlace() {
    if (watching != null) {
      watching.entry.expectPlace();
    }
  }

  /** Takes a saved place. The first release's saves have no backlog. */
  public void restorePlace(long lastRun, @Nullable Blob backlog) {
    if (watching != null) {
      SavedWatch.restore(watching.watch, lastRun, backlog);
    }
  }

  /** Returns the readers behind the removed filters. */
  public List<RemovalReader<?>> removalReaders() {
    return watching == null ? List.of() : watching.watch.removals;
  }

  /** Returns the matching tables. The list is the plan's own, and lasts until tables change. */
  public synchronized List<EntityTable> tables() {
    refreshTables();
    return tables;
  }

  @Override
  public void close() {
    if (watching != null) {
      watching.watch.removals.forEach(RemovalReader::close);
      watching.entry.clear();
    }
  }

  Terms terms() {
    return terms;
  }

  Selection selection() {
    return selection;
  }

  boolean watchesChanges() {
    return watching != null;
  }

  /** Returns how many runs have begun. */
  long runs() {
    return runs;
  }

  /** Says that a run uses up only what its loops reach. */
  void expectLoops() {
    hasLoops = true;
  }

  /** Notes how far a loop got. The loops of a run have one order, so the furthest counts. */
  void reached(long loopProgress) {
    if (watching != null) {
      synchronized (this) {
        progress = Math.max(progress, loopProgress);
      }
    }
  }

  /** Notes that a system has counted or looked up the matches. */
  void asked() {
    if (!asked) {
      asked = true;
    }
  }

  void markWritten(long at) {
    selection.chunks().markWritten(at);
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
    catchUp();
    selection.select(tables);
  }

  private void catchUp() {
    if (watching != null) {
      watching.all.catchUp();
      watching.watch.readRemovals();
    }
  }

  private void refreshTables() {
    if (reorderingsSeen != store.tables().reorderings()) {
      reorderingsSeen = store.tables().reorderings();
      tablesSeen = 0;
      tables.clear();
      selection.tablesChanged();
    }
    List<EntityTable> all = store.tables().inUse();
    for (; tablesSeen < all.size(); tablesSeen++) {
      if (terms.admits(all.get(tablesSeen))) {
        tables.add(all.get(tablesSeen));
        selection.tablesChanged();
      }
    }
  }
}
