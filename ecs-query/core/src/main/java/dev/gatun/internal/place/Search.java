package dev.gatun.internal.place;

import dev.gatun.space.Neighborhood;
import dev.gatun.space.Space;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;

/** One thread's list of the cells around a cell, with which it visits them without allocating. */
final class Search implements IntBinaryOperator {
  private static final long[] TAKEN = {};
  private static final ThreadLocal<Search> OF_THREAD = ThreadLocal.withInitial(Search::new);

  private int[] cells = new int[32];
  private int size;
  private int centre;
  private long[] spare = TAKEN;

  static Search around(Space space, int cell, Neighborhood neighborhood) {
    Search search = OF_THREAD.get();
    search.size = 0;
    search.centre = cell;
    var _ = space.sumOverRuns(cell, neighborhood, search);
    return search;
  }

  /** Lists a run of cells. */
  @Override
  public int applyAsInt(int from, int to) {
    if (cells.length < size + to - from) {
      cells = Arrays.copyOf(cells, 2 * (size + to - from));
    }
    for (int cell = from; cell < to; cell++) {
      cells[size] = cell;
      size += cell == centre ? 0 : 1;
    }
    return 0;
  }

  /** Fills an array with the entities of the cells, and returns it. */
  long[] list(Occupancy occupancy, long[] entities) {
    for (int i = 0, end = 0; i < size; i++) {
      end = occupancy.list(cells[i], entities, end);
    }
    return entities;
  }

  /** The action may search too, so the array is taken away meanwhile. */
  void forEach(Occupancy occupancy, int count, LongConsumer action) {
    long[] entities = list(occupancy, spare.length >= count ? spare : new long[2 * count]);
    spare = TAKEN;
    for (int i = 0; i < count; i++) {
      action.accept(entities[i]);
    }
    spare = entities;
  }

  /** Draws a cell by how many entities it has, or one of those that have none. */
  int draw(Tally tally, boolean empty, RandomGenerator random) {
    int total = 0;
    for (int i = 0; i < size; i++) {
      total += weight(tally.get(cells[i]), empty);
    }
    if (total == 0) {
      return Space.NONE;
    }
    int place = -1;
    for (int rank = random.nextInt(total); rank >= 0; ) {
      rank -= weight(tally.get(cells[++place]), empty);
    }
    return cells[place];
  }

  private static int weight(int count, boolean empty) {
    return empty ? 1 - Integer.signum(count) : count;
  }
}
