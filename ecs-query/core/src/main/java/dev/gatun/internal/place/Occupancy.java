package dev.gatun.internal.place;

import dev.gatun.internal.value.Lots;
import dev.gatun.memory.Entities;
import dev.gatun.space.Space;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The entities of each cell, in doubly linked lists. The order of a list depends on history, so no
 * answer may show it. An entity's node is its slot plus one, and node zero absorbs the writes that
 * would need a branch.
 */
final class Occupancy {
  /** Stands for any group. */
  static final int ANY = -1;

  /** Up to so many cells for each node, clearing all cells beats visiting the nodes. */
  private static final int DENSE = 64;

  /** Null if the places do not suit them. */
  final @Nullable Tiles tiles;

  private final int cells;
  private final int capacity;
  private final int[] first;
  private final Tally all;
  private final Tally[] byGroup;

  /** Zero for a node that is in no cell. */
  private long[] entities = new long[1];

  private int[] cellOf = new int[1];
  private int[] groupOf = new int[1];
  private int[] next = new int[1];
  private int[] previous = new int[1];

  /** Filled on demand, perhaps by one of several reading threads, and then kept up to date. */
  private final EmptyCells empty;

  private volatile boolean knowsEmpty;

  Occupancy(Space space, int capacity, int groups) {
    this.tiles = Tiles.suit(space, capacity) ? new Tiles(space, groups) : null;
    this.cells = space.cells();
    this.capacity = capacity;
    this.first = new int[cells];
    this.all = Tally.of(cells, capacity);
    this.byGroup = new Tally[groups];
    this.empty = new EmptyCells(cells);
    Arrays.setAll(byGroup, _ -> Tally.of(cells, capacity));
  }

  /** Returns about how many bytes of heap its cells take. */
  static long bytesOf(int cells, int capacity, int groups) {
    return (long) cells * Integer.BYTES
        + (groups + 1L) * (capacity == 1 ? 5L * cells / 8 : 4L * cells);
  }

  /** Makes room for entities in so many slots. */
  void reserve(int slots) {
    if (slots >= entities.length) {
      int length = (int) Math.min(Integer.MAX_VALUE, slots + slots / 2L + 1);
      cellOf = Arrays.copyOf(cellOf, length);
      groupOf = Arrays.copyOf(groupOf, length);
      next = Arrays.copyOf(next, length);
      previous = Arrays.copyOf(previous, length);
      entities = Arrays.copyOf(entities, length);
    }
  }

  Tally tally(int group) {
    return group == ANY ? all : byGroup[group];
  }

  int cellOf(long entity) {
    int node = Entities.index(entity) + 1;
    return entity != Entities.NONE && node > 0 && node < entities.length && entities[node] == entity
        ? cellOf[node]
        : Space.NONE;
  }

  /** Puts entities that are nowhere in their cells, and returns how many came before a misfit. */
  int addAll(long[] some, int[] inCells, int[] groups, int count) {
    boolean bounded = capacity < entities.length;
    for (int i = 0; i < count; i++) {
      int cell = inCells[i];
      if (cell >= 0 && cell < cells && !(bounded && all.get(cell) >= capacity)) {
        add(some[i], cell, groups[i]);
      } else if (cell != Space.NONE) {
        return i;
      }
    }
    return count;
  }

  /** Moves an entity from its cell to one that has room. */
  void move(long entity, int cell) {
    removeSlot(Entities.index(entity));
    add(entity, cell, groupOf[Entities.index(entity) + 1]);
  }

  private void add(long entity, int cell, int group) {
    int node = Entities.index(entity) + 1;
    int head = first[cell];
    first[cell] = node;
    next[node] = head;
    previous[head] = node;
    previous[node] = 0;
    entities[node] = entity;
    cellOf[node] = cell;
    groupOf[node] = group;
    count(cell, group, 1);
    if (knowsEmpty && head == 0) {
      empty.occupy(cell, 1);
    }
  }

  /** Takes out whichever entity has a slot, if it is in a cell. */
  void removeSlot(int slot) {
    int node = slot + 1;
    if (node >= entities.length || entities[node] == Entities.NONE) {
      return;
    }
    int cell = cellOf[node];
    entities[node] = Entities.NONE;
    previous[next[node]] = previous[node];
    next[previous[node]] = next[node];
    first[cell] = previous[node] == 0 ? next[node] : first[cell];
    count(cell, groupOf[node], -1);
    if (knowsEmpty && first[cell] == 0) {
      empty.occupy(cell, -1);
    }
  }

  void clear() {
    knowsEmpty = false;
    if (cells / DENSE > entities.length) {
      for (int slot = 0; slot + 1 < entities.length; slot++) {
        removeSlot(slot);
      }
      return;
    }
    Arrays.fill(first, 0);
    Arrays.fill(entities, Entities.NONE);
    all.clear();
    for (Tally tally : byGroup) {
      tally.clear();
    }
    if (tiles != null) {
      tiles.clear();
    }
  }

  /** Returns the entity with the least id in a cell. */
  long least(int cell) {
    long least = entities[first[cell]];
    for (int node = first[cell]; node != 0; node = next[node]) {
      least = Math.min(least, entities[node]);
    }
    return least;
  }

  /** Puts a cell's entities in an array, in the order of their ids, and returns where they end. */
  int list(int cell, long[] into, int start) {
    int end = start;
    for (int node = first[cell]; node != 0; node = next[node]) {
      into[end++] = entities[node];
    }
    if (end - start > 1) {
      Arrays.sort(into, start, end);
    }
    return end;
  }

  /** Gives each entity of a cell a lot from one draw and its id, and returns the luckiest. */
  long pick(int cell, int group, long except, RandomGenerator random) {
    int head = first[cell];
    if (head == 0) {
      return Entities.NONE;
    } else if (next[head] == 0) {
      return isAmong(head, group, except) ? entities[head] : Entities.NONE;
    }
    long draw = random.nextLong();
    long luckiest = Entities.NONE;
    long best = Long.MIN_VALUE;
    for (int node = head; node != 0; node = next[node]) {
      long lot = Lots.of(draw, entities[node]);
      if (lot >= best && isAmong(node, group, except)) {
        best = lot;
        luckiest = entities[node];
      }
    }
    return luckiest;
  }

  EmptyCells empty() {
    if (!knowsEmpty) {
      findEmpty();
    }
    return empty;
  }

  private synchronized void findEmpty() {
    if (!knowsEmpty) {
      empty.clear();
      for (int node = 1; node < entities.length; node++) {
        if (entities[node] != Entities.NONE && previous[node] == 0) {
          empty.occupy(cellOf[node], 1);
        }
      }
      knowsEmpty = true;
    }
  }

  private boolean isAmong(int node, int group, long except) {
    return entities[node] != except && (group == ANY || groupOf[node] == group);
  }

  private void count(int cell, int group, int change) {
    all.add(cell, change);
    if (byGroup.length > 0) {
      byGroup[group].add(cell, change);
    }
    if (tiles != null) {
      tiles.toggle(cell, group);
    }
  }
}
