package dev.gatun.memory.table;

import dev.gatun.error.MemoryError;
import dev.gatun.memory.Limits;
import dev.gatun.memory.block.SlabAllocator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have one set of components. Rows are dense: every chunk but the last is full.
 *
 * <p>Only {@link #reserve} can fail. The other changes use the room that it made.
 */
public class Table {
  private final ChunkPool pool;
  private final ColumnGroup[] groups;
  private final int[] firstColumns;
  private final int[] strides;

  /** Open addressing from a group's id to its place plus one, as ids run into the thousands. */
  private final int[] places;

  private final boolean padded;

  /** Those in use, then spares. */
  private TableChunk[] chunks = new TableChunk[1];

  private int chunksInUse;
  private int chunksHeld;
  private long capacity;
  private long heldBytes;
  private int size;

  public Table(ChunkPool pool, List<ColumnGroup> groups) {
    this.pool = pool;
    this.groups = groups.toArray(ColumnGroup[]::new);
    this.firstColumns = new int[groups.size()];
    this.strides = new int[1 + groups.stream().mapToInt(ColumnGroup::columnCount).sum()];
    this.places = new int[4 * Integer.highestOneBit(Math.max(1, groups.size()))];
    int column = 0;
    strides[column++] = Long.BYTES;
    for (int place = 0; place < firstColumns.length; place++) {
      ColumnGroup group = groups.get(place);
      firstColumns[place] = column;
      for (int i = 0; i < group.columnCount(); i++) {
        strides[column++] = group.stride(i);
      }
      int probe = group.id();
      while (places[probe & (places.length - 1)] != 0) {
        probe++;
      }
      places[probe & (places.length - 1)] = place + 1;
    }
    long rowBytes = Arrays.stream(strides).asLongStream().sum() - Long.BYTES;
    if (rowBytes > Limits.ROW_BYTES
        || ChunkShape.totalBytes(strides, 1) > SlabAllocator.LARGEST_BLOCK) {
      throw MemoryError.LIMIT_EXCEEDED.exception(
          "An entity with %s bytes in %s columns is too large; the limit is %s bytes. Use sparse storage, or several entities."
              .formatted(rowBytes, strides.length, Limits.ROW_BYTES));
    }
    this.padded = groups.stream().anyMatch(ColumnGroup::isPadded);
  }

  public final int size() {
    return size;
  }

  public final int chunkCount() {
    return chunksInUse;
  }

  public final TableChunk chunk(int index) {
    return chunks[index];
  }

  public final int groupCount() {
    return groups.length;
  }

  public final ColumnGroup group(int place) {
    return groups[place];
  }

  /** Returns the place in this table of the group with this id, or -1. */
  public final int placeOf(int groupId) {
    for (int probe = groupId; ; probe++) {
      int place = places[probe & (places.length - 1)] - 1;
      if (place < 0 || groups[place].id() == groupId) {
        return place;
      }
    }
  }

  public final int firstColumn(int place) {
    return firstColumns[place];
  }

  public final int columnCount() {
    return strides.length;
  }

  public final int stride(int column) {
    return strides[column];
  }

  /** Returns the bytes of one row, its entity included. */
  public final long rowBytes() {
    return Arrays.stream(strides).asLongStream().sum();
  }

  /** Returns whether one more row needs no {@link #reserve}. */
  public final boolean hasRoom() {
    return capacity > size;
  }

  /** Makes room for more rows. A failure leaves the table as it was. */
  public final void reserve(int rows) {
    if (capacity - size < rows) {
      grow(rows);
    }
  }

  /** Returns the chunk in which the next row goes, at its current {@code size()}. */
  public final TableChunk tail() {
    if (chunksInUse > 0) {
      TableChunk last = chunks[chunksInUse - 1];
      if (last.size() < last.capacity()) {
        return last;
      }
    }
    return chunks[chunksInUse];
  }

  /** Adds rows that fit in the {@link #tail()}, and returns the first. The caller fills them. */
  public final int append(TableChunk tail, int rows) {
    int first = tail.size();
    if (first == 0) {
      chunksInUse++;
      pool.version++;
    }
    tail.resize(first + rows);
    size += rows;
    return first;
  }

  /** Returns the chunk with the last row. The table must not be empty. */
  public final TableChunk last() {
    return chunks[chunksInUse - 1];
  }

  /** Drops rows at the end of the {@link #last()} chunk. The caller updates the entity index. */
  public final void drop(TableChunk last, int rows) {
    last.resize(last.size() - rows);
    size -= rows;
    if (last.size() == 0) {
      chunksInUse--;
      pool.version++;
      releaseSpares(1);
    }
  }

  /** Visits the entities, but for the first {@code skipped}. */
  public final void forEachEntity(int skipped, LongConsumer action) {
    for (int i = 0; i < chunksInUse; i++) {
      TableChunk chunk = chunks[i];
      for (int row = skipped; row < chunk.size(); row++) {
        action.accept(chunk.entity(row));
      }
      skipped = Math.max(0, skipped - chunk.size());
    }
  }

  /** Drops the rows after the first {@code rows}. The caller updates the entity index. */
  public final void truncate(int rows) {
    while (size > rows) {
      drop(last(), Math.min(last().size(), size - rows));
    }
    releaseSpares(1);
  }

  /** Frees unused chunks. Keeping one stops a table from churning at a chunk's edge. */
  public final void releaseSpares(int keep) {
    while (chunksHeld > chunksInUse + keep) {
      TableChunk spare = chunks[--chunksHeld];
      capacity -= spare.capacity();
      heldBytes -= spare.shape().blockBytes;
      pool.free(spare);
    }
  }

  /**
   * Returns chunks with so many rows that are not yet part of the table, so that a load can fill
   * them and still fail. Pass them to {@link #adopt} or {@link #discard}.
   */
  public final List<TableChunk> draft(int rows, boolean zeroed) {
    List<TableChunk> draft = new ArrayList<>();
    try {
      for (long bytes = 0; rows > 0; bytes += draft.getLast().shape().blockBytes) {
        TableChunk chunk =
            pool.allocate(
                this, shapeAfter(draft.isEmpty() ? null : draft.getLast(), bytes), zeroed);
        draft.add(chunk);
        chunk.resize(Math.min(rows, chunk.capacity()));
        rows -= chunk.size();
      }
    } catch (RuntimeException e) {
      discard(draft);
      throw e;
    }
    return draft;
  }

  public final void discard(List<TableChunk> draft) {
    draft.forEach(pool::free);
  }

  /** Replaces all rows with a draft's. The caller updates the entity index. */
  public final void adopt(List<TableChunk> draft) {
    truncate(0);
    releaseSpares(0);
    chunks = draft.toArray(new TableChunk[Math.max(1, draft.size())]);
    chunksInUse = draft.size();
    pool.version++;
    chunksHeld = draft.size();
    for (TableChunk chunk : draft) {
      size += chunk.size();
      capacity += chunk.capacity();
      heldBytes += chunk.shape().blockBytes;
    }
  }

  private ChunkShape shapeAfter(@Nullable TableChunk last, long tableBytes) {
    return last == null ? ChunkShape.first(strides) : last.shape().next(strides, tableBytes);
  }

  private void grow(int rows) {
    int sparesBefore = chunksHeld - chunksInUse;
    try {
      while (capacity - size < rows) {
        ChunkShape shape = shapeAfter(chunksHeld == 0 ? null : chunks[chunksHeld - 1], heldBytes);
        if (chunksHeld == chunks.length) {
          chunks = Arrays.copyOf(chunks, 2 * chunksHeld);
        }
        // A new row has all of its fields written, so only padding could show what was there.
        chunks[chunksHeld] = pool.allocate(this, shape, padded);
        chunksHeld++;
        capacity += shape.capacity;
        heldBytes += shape.blockBytes;
      }
    } catch (RuntimeException e) {
      releaseSpares(sparesBefore);
      throw e;
    }
  }
}
