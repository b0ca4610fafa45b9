package dev.gatun.internal.query;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chunks and rows that match a query at one time.
 *
 * <p>A loop goes through them in <i>steps</i> of a chunk each. After a loop that left changes
 * unvisited, the next starts at the first of those and wraps around, so that none starves; its last
 * step is then the start of its first chunk.
 */
final class Selection {
  /** The progress of a loop that has visited all. */
  static final long END = Long.MAX_VALUE;

  private final EntityStore store;
  private final Terms terms;
  private final @Nullable ChangeWatch watch;
  private final Candidates candidates;
  private final SelectedChunks chunks;

  /**
   * With change filters, the numbers of the selected chunks, and of those whose own stamps passed.
   * A run's write marks would pass them too, so later tests ask these.
   */
  private final BitSet selected = new BitSet(0);

  private final BitSet fresh = new BitSet(0);
  private long selectedAt = -1;
  private int firstChunk;
  private int firstRow;

  Selection(EntityStore store, Terms terms, @Nullable ChangeWatch watch) {
    this.store = store;
    this.terms = terms;
    this.watch = watch;
    this.chunks = new SelectedChunks(terms);
    this.candidates = new Candidates(store);
  }

  /** Returns a number that rises as a loop goes on. All rows before this one have been visited. */
  static long progress(int step, int row) {
    return ((long) step << Integer.SIZE) | row;
  }

  void select(List<EntityTable> tables) {
    long version = store.chunks().version();
    if (version == selectedAt && watch == null && !terms.testsRows) {
      return;
    }
    firstChunk = 0;
    firstRow = 0;
    if (watch != null) {
      selected.clear();
      fresh.clear();
      watch.findWaiting();
    }
    int count = 0;
    for (int t = 0; t < tables.size(); t++) {
      EntityTable table = tables.get(t);
      for (int i = 0; i < table.chunkCount(); i++) {
        if (watch == null || mayHaveChanges(watch, table.chunk(i))) {
          chunks.set(count++, table.chunk(i));
        }
      }
    }
    chunks.truncate(count);
    selectedAt = version;
    if (terms.testsRows) {
      candidates.mark(terms.required, chunks);
    }
    if (terms.testsRows || watch != null) {
      dropChunksWithoutMatches();
    }
  }

  SelectedChunks chunks() {
    return chunks;
  }

  /** Has the next {@link #select} look at the tables, even if no chunk has come or gone. */
  void tablesChanged() {
    selectedAt = -1;
  }

  int chunkCount() {
    return chunks.size();
  }

  TableChunk chunk(int index) {
    return chunks.get(index);
  }

  int stepCount() {
    return chunks.size() + (firstRow > 0 ? 1 : 0);
  }

  TableChunk chunkAt(int step) {
    int index = firstChunk + step;
    return chunks.get(index < chunks.size() ? index : index - chunks.size());
  }

  int startOf(int step) {
    return step == 0 ? firstRow : 0;
  }

  int endOf(int step) {
    return step == chunks.size() ? firstRow : chunkAt(step).size();
  }

  int nextMatch(TableChunk chunk, int row, int end) {
    if (testsRows(chunk)) {
      row = candidates.next(chunk, row);
      while (row < end && !admits(chunk, row)) {
        row = candidates.next(chunk, row + 1);
      }
    }
    return Math.min(row, end);
  }

  int endOfMatches(TableChunk chunk, int row, int end) {
    if (!testsRows(chunk)) {
      return end;
    }
    do {
      row++;
    } while (row < end && admits(chunk, row));
    return row;
  }

  int count() {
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

  /** Tests any row, for a query with change filters. */
  boolean contains(TableChunk chunk, int row) {
    return selected.get(chunk.number()) && admits(chunk, row);
  }

  /** Uses up the changes of the rows before {@code progress}, and has the watch hold the others. */
  void useUp(long progress, long stamp) {
    if (watch != null) {
      synchronized (watch) {
        if (progress == END || !holdRest(watch, progress)) {
          watch.passAll(stamp);
        } else {
          watch.pass(stamp);
        }
      }
    }
  }

  /** Returns whether there is any match from {@code progress} on. */
  private boolean holdRest(ChangeWatch watch, long progress) {
    int lastStep = (int) (progress >>> Integer.SIZE);
    for (int step = 0; step <= lastStep && step < stepCount(); step++) {
      int end = step < lastStep ? endOf(step) : (int) progress;
      watch.waitingChunks.release(chunkAt(step), startOf(step), end);
    }
    watch.resumeAt = Entities.NONE;
    for (int step = lastStep; step < stepCount(); step++) {
      int start = step == lastStep ? Math.max(startOf(step), (int) progress) : 0;
      keep(watch, chunkAt(step), start, endOf(step));
    }
    return watch.resumeAt != Entities.NONE;
  }

  /** The matches of a chunk that is not fresh are held already. */
  private void keep(ChangeWatch into, TableChunk chunk, int from, int end) {
    boolean unheld = fresh.get(chunk.number());
    for (int row = from; unheld || into.resumeAt == Entities.NONE; row++) {
      row = nextMatch(chunk, row, end);
      if (row == end) {
        return;
      }
      into.keep(chunk.entity(row));
      into.resumeAt = into.resumeAt == Entities.NONE ? chunk.entity(row) : into.resumeAt;
    }
  }

  private boolean mayHaveChanges(ChangeWatch changes, TableChunk chunk) {
    if (changes.isFresh(chunk)) {
      fresh.set(chunk.number());
      return true;
    }
    return changes.waitingChunks.holdsAny(chunk);
  }

  boolean testsRows(TableChunk chunk) {
    return terms.testsRows || (watch != null && !fresh.get(chunk.number()));
  }

  private boolean admits(TableChunk chunk, int row) {
    return (!terms.testsSparse || terms.admitsSparse(chunk, row))
        && (watch == null || watch.admits(chunk, row, fresh.get(chunk.number())));
  }

  private void dropChunksWithoutMatches() {
    long resume = watch == null ? EntityIndex.NOWHERE : store.index().locate(watch.resumeAt);
    int kept = 0;
    for (int i = 0; i < chunks.size(); i++) {
      TableChunk chunk = chunks.get(i);
      boolean resumes =
          resume != EntityIndex.NOWHERE && EntityIndex.chunkNumber(resume) == chunk.number();
      int start = resumes ? EntityIndex.row(resume) : 0;
      boolean matches = nextMatch(chunk, start, chunk.size()) < chunk.size();
      if (matches && resumes) {
        firstChunk = kept;
        firstRow = start;
      }
      if (matches || nextMatch(chunk, 0, start) < start) {
        chunks.set(kept++, chunk);
        if (watch != null) {
          selected.set(chunk.number());
        }
      }
    }
    chunks.truncate(kept);
  }

  /**
   * The rows that have a rare sparse component, as one bit a row. A query then costs what that
   * component's entities do, and still visits them in the order of tables and rows.
   */
  private static final class Candidates {
    /** Marking a row costs about as much as testing this many. */
    private static final int RARITY = 4;

    private final EntityStore store;
    private final BitSet rows = new BitSet();

    /** Saves each chunk without candidates a search through all the bits after it. */
    private final BitSet chunkNumbers = new BitSet();

    /** For each chunk number, the bit of its first row, or -1. */
    private int[] firstBits = {};

    private boolean active;

    Candidates(EntityStore store) {
      this.store = store;
    }

    /** Marks the rows of the rarest required type, if that is worth it. */
    void mark(StoredType[] required, SelectedChunks chunks) {
      SparseSet rarest = null;
      for (StoredType type : required) {
        SparseSet set = type.sparse();
        rarest = set != null && (rarest == null || set.size() < rarest.size()) ? set : rarest;
      }
      int total = 0;
      for (int i = 0; rarest != null && i < chunks.size(); i++) {
        total += chunks.get(i).size();
      }
      active = rarest != null && rarest.size() < total / RARITY;
      if (rarest != null && active) {
        numberRows(chunks);
        for (int row = rarest.nextRow(0); row >= 0; row = rarest.nextRow(row + 1)) {
          long location = store.index().locate(rarest.entity(row));
          int number = store.index().chunk(location).number();
          int firstBit = firstBits[number];
          if (firstBit >= 0) {
            chunkNumbers.set(number);
            rows.set(firstBit + EntityIndex.row(location));
          }
        }
      }
    }

    /**
     * Returns the first row from {@code row} on that may match, which may be past the chunk's end.
     */
    int next(TableChunk chunk, int row) {
      if (!active) {
        return row;
      }
      int firstBit = firstBits[chunk.number()];
      int bit = chunkNumbers.get(chunk.number()) ? rows.nextSetBit(firstBit + row) : -1;
      return bit < 0 ? Integer.MAX_VALUE : bit - firstBit;
    }

    private void numberRows(SelectedChunks chunks) {
      if (firstBits.length < store.chunks().numberLimit()) {
        firstBits = new int[store.chunks().numberLimit()];
      }
      Arrays.fill(firstBits, -1);
      rows.clear();
      chunkNumbers.clear();
      int bit = 0;
      for (int i = 0; i < chunks.size(); i++) {
        firstBits[chunks.get(i).number()] = bit;
        bit += chunks.get(i).size();
      }
    }
  }
}
