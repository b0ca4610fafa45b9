package dev.gatun.internal.command;

import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Entities that are to be despawned, while no row moves. They come in random order, and a bit for
 * each row sorts them into one that gives long batches.
 */
public final class WaitingDespawns {
  /** So few are not worth a walk over their tables. */
  private static final int FEW = 8;

  private static final long[] NO_ROWS = {};

  private final EntityIndex index;
  private final List<Table> tables = new ArrayList<>();

  /** After {@link #take}, the living ones and the row of each. */
  long[] entities = new long[16];

  int[] rows = {};
  private int size;

  /** How many of them have their bits. */
  private int marked;

  /** Those that were dead, or were named again. */
  final List<Long> dead = new ArrayList<>();

  /** By the number of a chunk: the bits of its rows, which are none unless one is set. */
  private long[][] marks = {};

  /** The same arrays, kept for the next time. */
  private long[][] spares = {};

  public WaitingDespawns(EntityIndex index) {
    this.index = index;
  }

  /** Only notes it, as looking many up in one loop takes less time. */
  public void add(long entity) {
    if (size == entities.length) {
      entities = Arrays.copyOf(entities, 2 * size);
    }
    entities[size++] = entity;
  }

  /** Returns whether any is yet to be looked up, for which it must exist. */
  public boolean hasNew() {
    return marked < size;
  }

  public boolean contains(long entity) {
    mark();
    long location = size == 0 ? EntityIndex.NOWHERE : index.locate(entity);
    long[] words = location == EntityIndex.NOWHERE ? NO_ROWS : marksAt(location);
    int row = EntityIndex.row(location);
    return row >> 6 < words.length && (words[row >> 6] & 1L << row) != 0;
  }

  /**
   * Forgets them, as observers may ask again, and returns how many are in the arrays. Each table's
   * last rows come first, so that none fills the hole of another.
   */
  int take() {
    mark();
    if (rows.length < size) {
      rows = new int[entities.length];
    }
    if (size < FEW) {
      for (int i = 0; i < size; i++) {
        long location = index.locate(entities[i]);
        rows[i] = EntityIndex.row(location);
        spares[EntityIndex.chunkNumber(location)][rows[i] >> 6] = 0;
        marks[EntityIndex.chunkNumber(location)] = NO_ROWS;
      }
    } else {
      for (int i = 0, end = 0; i < tables.size(); i++) {
        for (int place = tables.get(i).chunkCount() - 1; place >= 0; place--) {
          end = list(tables.get(i).chunk(place), end);
        }
      }
    }
    tables.clear();
    int count = size;
    marked = 0;
    size = 0;
    return count;
  }

  private void mark() {
    long[] all = entities;
    int kept = marked;
    for (int i = kept, end = size; i < end; i++) {
      long location = index.locate(all[i]);
      int row = EntityIndex.row(location);
      long[] words = marksAt(location);
      if (location != EntityIndex.NOWHERE && row >> 6 >= words.length) {
        words = startMarks(index.chunk(location));
      }
      if (location == EntityIndex.NOWHERE || (words[row >> 6] & 1L << row) != 0) {
        dead.add(all[i]);
      } else {
        words[row >> 6] |= 1L << row;
        all[kept++] = all[i];
      }
    }
    marked = kept;
    size = kept;
  }

  private long[] marksAt(long location) {
    int chunk = EntityIndex.chunkNumber(location);
    return chunk < marks.length ? marks[chunk] : NO_ROWS;
  }

  private int list(TableChunk chunk, int start) {
    if (chunk.number() >= marks.length) {
      return start;
    }
    long[] words = marks[chunk.number()];
    marks[chunk.number()] = NO_ROWS;
    int[] found = rows;
    int end = start;
    for (int word = Math.min(words.length - 1, (chunk.size() - 1) >> 6); word >= 0; word--) {
      for (long bits = Long.reverse(words[word]); bits != 0; bits &= bits - 1) {
        found[end++] = Long.SIZE * word + Long.SIZE - 1 - Long.numberOfTrailingZeros(bits);
      }
      words[word] = 0;
    }
    for (int i = start; i < end; i++) {
      entities[i] = chunk.entity(found[i]);
    }
    return end;
  }

  private long[] startMarks(TableChunk chunk) {
    int number = chunk.number();
    if (number >= marks.length) {
      int known = marks.length;
      marks = Arrays.copyOf(marks, 2 * number + 1);
      spares = Arrays.copyOf(spares, marks.length);
      Arrays.fill(marks, known, marks.length, NO_ROWS);
      Arrays.fill(spares, known, marks.length, NO_ROWS);
    }
    if (spares[number].length * Long.SIZE < chunk.capacity()) {
      spares[number] = new long[Math.ceilDiv(chunk.capacity(), Long.SIZE)];
    }
    if (!tables.contains(chunk.table())) {
      tables.add(chunk.table());
    }
    marks[number] = spares[number];
    return marks[number];
  }
}
