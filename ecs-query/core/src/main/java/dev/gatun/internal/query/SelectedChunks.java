package dev.gatun.internal.query;

import dev.gatun.internal.storage.EntityTable;
import dev.gatun.internal.storage.StoredType;
import dev.gatun.internal.value.ComponentCursor;
import dev.gatun.internal.value.RowPointer;
import dev.gatun.memory.table.SparseSet;
import dev.gatun.memory.table.TableChunk;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A query's chunks, each with the places of the query's components in its table. Most runs select
 * what the last one did, so an entry is only written when it differs, and a small table costs a run
 * no search and no GC barrier.
 */
final class SelectedChunks {
  private final StoredType[] accessed;
  private final StoredType[] written;
  private final boolean alike;
  private final int width;
  private TableChunk[] chunks = {};

  private MemorySegment[] memories = {};

  /** For each chunk, where each column of the accessed types starts. */
  private long[] starts = {};

  /** For each chunk, the place of each written type, which is negative if the table lacks it. */
  private int[] places = {};

  private int size;

  SelectedChunks(Terms terms) {
    accessed = terms.accessed;
    written = terms.written;
    int total = 0;
    boolean always = true;
    for (StoredType type : accessed) {
      always &= type.sparse() == null && Arrays.asList(terms.required).contains(type);
      total += always ? type.group().columnCount() : 0;
    }
    alike = always;
    width = always ? total : 0;
  }

  int size() {
    return size;
  }

  TableChunk get(int index) {
    return chunks[index];
  }

  /** Returns whether every table that matches has all of the accessed types. */
  boolean areAlike() {
    return alike;
  }

  /** Prepares the accessed types' cursors for {@link #point}, if the chunks {@link #areAlike}. */
  void prepare(ComponentCursor[] cursors) {
    for (int type = 0, first = 0; type < cursors.length; type++) {
      cursors[type].firstColumn(first);
      first += accessed[type].group().columnCount();
    }
  }

  void point(RowPointer pointer, int index) {
    pointer.jumpTo(chunks, memories, starts, width, index);
  }

  /** Sets an entry, or adds one right after the last that was set. Then call {@link #truncate}. */
  @SuppressWarnings("ReferenceEquality")
  void set(int index, TableChunk chunk) {
    if (index >= chunks.length || chunks[index] != chunk) {
      replace(index, chunk);
    }
  }

  /** Makes the first few entries all that there are. */
  void truncate(int count) {
    if (count < size) {
      Arrays.fill(chunks, count, size, null);
      Arrays.fill(memories, count, size, null);
    }
    size = count;
  }

  /** Counts what the query writes as written, in all of the chunks. */
  void markWritten(long stamp) {
    for (int type = 0; size > 0 && type < written.length; type++) {
      SparseSet sparse = written[type].sparse();
      if (sparse != null) {
        sparse.markWritten(stamp);
        continue;
      }
      for (int index = 0; index < size; index++) {
        int place = places[index * written.length + type];
        if (place >= 0) {
          chunks[index].markWritten(place, stamp);
        }
      }
    }
  }

  private void replace(int index, TableChunk chunk) {
    if (index == chunks.length) {
      int capacity = Math.max(4, 2 * index);
      places = Arrays.copyOf(places, capacity * written.length);
      starts = Arrays.copyOf(starts, capacity * width);
      memories = Arrays.copyOf(memories, capacity);
      chunks = Arrays.copyOf(chunks, capacity);
    }
    EntityTable table = EntityTable.of(chunk);
    for (int type = 0, next = index * width; alike && type < accessed.length; type++) {
      int count = accessed[type].group().columnCount();
      System.arraycopy(chunk.offsets(), table.firstColumnOf(accessed[type]), starts, next, count);
      next += count;
    }
    for (int type = 0; type < written.length; type++) {
      places[index * written.length + type] = table.placeOf(written[type].id());
    }
    memories[index] = chunk.memory();
    chunks[index] = chunk;
  }
}
