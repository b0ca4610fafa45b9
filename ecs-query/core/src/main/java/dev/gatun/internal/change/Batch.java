package dev.gatun.internal.change;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.memory.bits.Segments;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Some entities that undergo one change, of which any may be dead or named twice. A call changes
 * the first of them by column, with the result that an {@link Editor} would have one by one, and
 * returns how many. That is none where a listener must hear of each, or where they lie apart. Only
 * the first may allocate or be refused, so a call that throws has failed for that one.
 */
public final class Batch {
  /** Long enough for the processor to read ahead in a column, and short enough to stay cached. */
  public static final int CAPACITY = 1024;

  final long[] entities = new long[CAPACITY];

  /** Where each entity was at its turn. */
  final int[] rows = new int[CAPACITY];

  /** The entity that took each of those rows. */
  final long[] fillers = new long[CAPACITY];

  int size;
  private boolean hasRows;

  private final EntityStore store;
  private final Editor editor;
  private final Bundle plan;

  public Batch(EntityStore store, Editor editor) {
    this.store = store;
    this.editor = editor;
    this.plan = new Bundle(store.types());
  }

  /** Makes it two entities or longer, and returns the array in which the caller names them. */
  public long[] resize(int count) {
    size = count;
    hasRows = false;
    return entities;
  }

  /** Says where the entities probably are, from a place of an array on. */
  public void suggestRows(int[] likely, int first) {
    System.arraycopy(likely, first, rows, 0, size);
    hasRows = true;
  }

  /** Takes what a {@link Bundle} takes for a type. Packed values give each entity its own. */
  public int put(StoredType type, @Nullable Object value) {
    TableChunk from = BulkEditor.worksByColumn(type, value) ? firstChunk() : null;
    if (from == null || type.isArchetypeTag()) {
      return 0;
    }
    Transition transition = editor.plan(entities[0], plan.clear().add(type, value)).transition();
    if (!transition.moves() || transition.isWatched()) {
      return 0;
    }
    transition.reserve(plan.makeDefaults(), 1);
    transition.moveBatch(from, this);
    TableChunk to = transition.target().last();
    transition.writeRows(plan, to, to.size() - size, size);
    return size;
  }

  public int despawn() {
    TableChunk from = firstChunk();
    if (from == null) {
      return 0;
    }
    Transition exit = editor.transitions.outOf(from.table());
    for (int i = 0; !store.listeners().isEmpty() && i < size; i++) {
      if ((i == 0 && exit.isWatched())
          || !store.isAlive(entities[i])
          || editor.isHeardOutsideTables(entities[i])) {
        size = i;
      }
    }
    if (size > 0) {
      exit.reserveRow().moveBatch(from, this);
    }
    return size;
  }

  /**
   * Does the part of a move that decides where rows go, on the entity column alone. The index may
   * be out of date meanwhile, so it only suggests a row. It cuts the batch to those that left.
   */
  int takeOut(TableChunk from, int most, TableChunk last) {
    MemorySegment column = Segments.pin(from.memory());
    MemorySegment ends = Segments.pin(last.memory());
    int lastRow = last.size() - 1;
    int left = from.size();
    int shrinking = from.equals(last) ? 1 : 0;
    int count = 0;
    for (int end = hasRows ? most : 0; count < end; count++, left -= shrinking) {
      int row = rows[count];
      if (row >= left || Segments.getLong(column, row * 8L) != entities[count]) {
        break;
      }
      fillers[count] = Segments.getLong(ends, (lastRow - count) * 8L);
      Segments.setLong(column, row * 8L, fillers[count]);
    }
    while (count < most) {
      int row = EntityIndex.row(store.index().locate(entities[count]));
      // Systems name rows in order, and those that filled holes are then in the opposite order.
      int step = count > 0 && row < rows[count - 1] ? -1 : 1;
      int start = count;
      for (; count < most && row >= 0 && row < left; count++, row += step, left -= shrinking) {
        if (Segments.getLong(column, row * 8L) != entities[count]) {
          break;
        }
        long filler = Segments.getLong(ends, (lastRow - count) * 8L);
        Segments.setLong(column, row * 8L, filler);
        rows[count] = row;
        fillers[count] = filler;
      }
      if (count == start) {
        break;
      }
    }
    size = count;
    return count;
  }

  /** Returns the chunk of the first two entities, if they are alive and share one. */
  private @Nullable TableChunk firstChunk() {
    long first = store.index().locate(entities[0]);
    long second = store.index().locate(entities[1]);
    boolean together =
        first != EntityIndex.NOWHERE
            && second != EntityIndex.NOWHERE
            && EntityIndex.chunkNumber(first) == EntityIndex.chunkNumber(second);
    return together ? store.index().chunk(first) : null;
  }
}
