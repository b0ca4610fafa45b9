package dev.gatun.internal.command;

import dev.gatun.internal.storage.EntityStore;
import dev.gatun.memory.Entities;
import dev.gatun.memory.table.EntityIndex;
import dev.gatun.memory.table.Table;
import dev.gatun.memory.table.TableChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Entities that are to be despawned, of which any may be dead or named twice. They come in random
 * order, and a bit for each row sorts them into one that gives long batches.
 */
public final class WaitingDespawns {
  /** So few are not worth a walk over their tables. */
  private static final int FEW = 8;

  private static final long[] NO_ROWS = {};

  private final EntityStore store;
  private long[] entities = new long[16];
  private int size;

  /** For each slot, the latest of its entities that was added. */
  private long[] bySlot = {};

  /** A bit for each slot that has one, which unlike those stay in the cache. */
  private long[] slots = {};

  private final List<Table> tables = new ArrayList<>();

  /** By the number of a chunk: the bits of its rows, and whether any is set. */
  private long[][] rows = {};

  private boolean[] marked = {};

  public WaitingDespawns(EntityStore store) {
    this.store = store;
  }

  public boolean contains(long entity) {
    int slot = Entities.index(entity);
    return slot < bySlot.length && (slots[slot >> 6] & 1L << slot) != 0 && bySlot[slot] == entity;
  }

  /** Returns false, and adds nothing, for what cannot be an entity of this world. */
  public boolean add(long entity) {
    int slot = Entities.index(entity);
    if ((slot >= bySlot.length || size == entities.length) && !grow(slot)) {
      return false;
    }
    bySlot[slot] = (slots[slot >> 6] & 1L << slot) == 0 ? entity : Math.max(bySlot[slot], entity);
    slots[slot >> 6] |= 1L << slot;
    entities[size++] = entity;
    return true;
  }

  int size() {
    return size;
  }

  /**
   * Forgets them, and returns them at the start of an array. Each table's last rows come first, so
   * none of them fills the hole of another. Those that are dead, or will be, come last.
   */
  long[] take() {
    for (int i = 0; i < size; i++) {
      slots[Entities.index(entities[i]) >> 6] = 0;
    }
    if (size >= FEW) {
      int dead = mark();
      System.arraycopy(entities, 0, entities, size - dead, dead);
      for (int i = 0, end = 0; i < tables.size(); i++) {
        for (int place = tables.get(i).chunkCount() - 1; place >= 0; place--) {
          end = list(tables.get(i).chunk(place), end);
        }
      }
      tables.clear();
    }
    size = 0;
    return entities;
  }

  /** Sets the bits, moves the entities that get none to the front, and counts those. */
  private int mark() {
    EntityIndex index = store.index();
    int dead = 0;
    for (int i = 0; i < size; i++) {
      long location = index.locate(entities[i]);
      int chunk = EntityIndex.chunkNumber(location);
      int row = EntityIndex.row(location);
      if (location != EntityIndex.NOWHERE && (chunk >= marked.length || !marked[chunk])) {
        prepare(index.chunk(location));
      }
      if (location == EntityIndex.NOWHERE || (rows[chunk][row >> 6] & 1L << row) != 0) {
        entities[dead++] = entities[i];
      } else {
        rows[chunk][row >> 6] |= 1L << row;
      }
    }
    return dead;
  }

  private int list(TableChunk chunk, int end) {
    if (chunk.number() >= marked.length || !marked[chunk.number()]) {
      return end;
    }
    long[] words = rows[chunk.number()];
    for (int word = (chunk.size() - 1) >> 6; word >= 0; word--) {
      for (long bits = Long.reverse(words[word]); bits != 0; bits &= bits - 1) {
        entities[end++] =
            chunk.entity(Long.SIZE * word + Long.SIZE - 1 - Long.numberOfTrailingZeros(bits));
      }
      words[word] = 0;
    }
    marked[chunk.number()] = false;
    return end;
  }

  private void prepare(TableChunk chunk) {
    int number = chunk.number();
    if (number >= marked.length) {
      int known = rows.length;
      rows = Arrays.copyOf(rows, 2 * number + 1);
      Arrays.fill(rows, known, rows.length, NO_ROWS);
      marked = Arrays.copyOf(marked, rows.length);
    }
    if (rows[number].length * Long.SIZE < chunk.capacity()) {
      rows[number] = new long[Math.ceilDiv(chunk.capacity(), Long.SIZE)];
    }
    if (!tables.contains(chunk.table())) {
      tables.add(chunk.table());
    }
    marked[number] = true;
  }

  private boolean grow(int slot) {
    long most = (long) store.index().slotCount() + store.index().room();
    if (slot >= most) {
      return false;
    }
    if (slot >= bySlot.length) {
      bySlot = Arrays.copyOf(bySlot, (int) Math.min(most, 2L * slot + 1));
      slots = Arrays.copyOf(slots, (bySlot.length >> 6) + 1);
    }
    if (size == entities.length) {
      entities = Arrays.copyOf(entities, 2 * size);
    }
    return true;
  }
}
