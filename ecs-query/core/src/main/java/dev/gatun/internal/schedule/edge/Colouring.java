package dev.gatun.internal.schedule.edge;

import static dev.gatun.internal.schedule.edge.Groups.LIMIT;
import static dev.gatun.internal.schedule.edge.Groups.SERIAL;

import dev.gatun.internal.schedule.edge.EdgeShape.Role;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Colours edges greedily: in the order of rows, each joins the first group without a conflict. */
final class Colouring {
  /** The group of a number that is no edge, or whose edge is skipped. */
  static final int NONE = SERIAL + 1;

  /** Rows this close are still in the cache. */
  private static final int NEAR_ROWS = 64;

  /** The number of edges in each group. */
  final int[] sizes = new int[NONE + 1];

  private final EdgeList edges;
  private final int[] writers;
  private final int[] readers;
  private byte[] groups = {};

  /** For each row, a bit for each of 32 groups that writes it or reads it. */
  private int[] written = {};

  private int[] read = {};

  Colouring(EdgeList edges, EdgeShape shape) {
    this.edges = edges;
    this.writers = endsThat(Role.WRITES, shape);
    this.readers = endsThat(Role.READS, shape);
  }

  int groupOf(int edge) {
    return groups[edge] & 0xFF;
  }

  /** Colours all edges, and gives each its rank within its group. */
  void colour(int[] ranks) {
    int rows = edges.endRows.limit();
    if (groups.length < edges.limit()) {
      groups = new byte[ranks.length];
    }
    if (written.length < rows) {
      read = readers.length > 0 ? new int[rows + rows / 8] : read;
      written = new int[rows + rows / 8];
    }
    boolean pairs = writers.length == 2 && edges.ends.length == 2;
    boolean anyLeft = true;
    for (int first = 0; anyLeft && first < LIMIT; first += Integer.SIZE) {
      clear(written);
      clear(read);
      anyLeft = pairs ? colourPairs(first) : colour(first);
    }
    // In a loop of its own: the processor would hold each mask's load until a count is stored.
    Arrays.fill(sizes, 0);
    for (int edge = 0, limit = edges.limit(); edge < limit; edge++) {
      ranks[edge] = sizes[groupOf(edge)]++;
    }
  }

  /** Returns whether the order of rows often leads back to earlier ends, so that sorting helps. */
  boolean isShuffled() {
    int[] keys = sortKeys();
    int backwards = 0;
    for (int edge = 1; edge < edges.limit(); edge++) {
      backwards += (keys[edge] + NEAR_ROWS - keys[edge - 1]) >>> 31;
    }
    return backwards > (edges.limit() - sizes[NONE]) / 32;
  }

  /**
   * Ranks the edges of each group but the serial one by the row of one end, so that the ends of a
   * batch lie together. It takes time for each of those rows.
   *
   * @param spare has room for all grouped edges
   */
  void rankByEnd(int[] ranks, int[] spare) {
    int[] keys = sortKeys();
    int[] places = written;
    int rows = edges.endRows.limit();
    Arrays.fill(places, 0, rows, 0);
    for (int edge = 0; edge < edges.limit(); edge++) {
      if (groupOf(edge) < SERIAL) {
        places[keys[edge]]++;
      }
    }
    int total = 0;
    for (int row = 0; row < rows; row++) {
      int here = places[row];
      places[row] = total;
      total += here;
    }
    for (int edge = 0, serial = 0; edge < edges.limit(); edge++) {
      if (groupOf(edge) < SERIAL) {
        spare[places[keys[edge]]++] = edge;
      } else if (groupOf(edge) == SERIAL) {
        ranks[edge] = serial++;
      }
    }
    Arrays.fill(sizes, 0, SERIAL, 0);
    for (int i = 0; i < total; i++) {
      ranks[spare[i]] = sizes[groupOf(spare[i])]++;
    }
  }

  private int[] sortKeys() {
    return edges.ends[writers.length > 0 ? writers[0] : 0];
  }

  private static int[] endsThat(Role role, EdgeShape shape) {
    return IntStream.range(0, shape.endCount()).filter(end -> shape.roles[end] == role).toArray();
  }

  /**
   * Tries the edges that wait in the group {@code first} on the 32 groups from there. Those that
   * fit in none then wait in the group after these. Returns whether there are any.
   */
  private boolean colour(int first) {
    int offsets = 0;
    for (int edge = 0, limit = edges.limit(); edge < limit; edge++) {
      if (first != 0 && groups[edge] != first) {
        continue;
      }
      int group = edges.runs(edge) ? SERIAL : NONE;
      if (group == SERIAL && !meetsItself(edge)) {
        int offset = claim(edge);
        offsets |= offset;
        group = first + offset;
      }
      groups[edge] = (byte) group;
    }
    return offsets >= Integer.SIZE;
  }

  /** Returns the first of the 32 groups that has room for the edge, or else 32. */
  private int claim(int edge) {
    int taken = 0;
    for (int end : writers) {
      int row = edges.ends[end][edge];
      taken |= written[row] | (readers.length > 0 ? read[row] : 0);
    }
    for (int end : readers) {
      taken |= written[edges.ends[end][edge]];
    }
    int bit = Integer.lowestOneBit(~taken);
    for (int end : writers) {
      written[edges.ends[end][edge]] |= bit;
    }
    for (int end : readers) {
      read[edges.ends[end][edge]] |= bit;
    }
    return Integer.numberOfTrailingZeros(bit);
  }

  /** Does what {@link #colour(int)} does, for the usual edge that writes its two ends. */
  private boolean colourPairs(int first) {
    int[] as = edges.ends[0];
    int[] bs = edges.ends[1];
    int[] masks = written;
    byte[] colours = groups;
    int offsets = 0;
    for (int edge = 0, limit = edges.limit(); edge < limit; edge++) {
      if (first != 0 && colours[edge] != first) {
        continue;
      }
      int a = as[edge];
      int b = bs[edge];
      int group = (a | b) < 0 ? NONE : SERIAL;
      if ((a | b) >= 0 && a != b) {
        int ofA = masks[a];
        int ofB = masks[b];
        int bit = Integer.lowestOneBit(~(ofA | ofB));
        masks[a] = ofA | bit;
        masks[b] = ofB | bit;
        int offset = Integer.numberOfTrailingZeros(bit);
        offsets |= offset;
        group = first + offset;
      }
      colours[edge] = (byte) group;
    }
    return offsets >= Integer.SIZE;
  }

  /** Returns whether one end would have to see what the edge writes at another. */
  private boolean meetsItself(int edge) {
    for (int i = 0; i < writers.length; i++) {
      int row = edges.ends[writers[i]][edge];
      for (int j = 0; j < i; j++) {
        if (edges.ends[writers[j]][edge] == row) {
          return true;
        }
      }
      for (int end : readers) {
        if (edges.ends[end][edge] == row) {
          return true;
        }
      }
    }
    return false;
  }

  /** Clears the masks of all ends, which also brings them into the cache. */
  private void clear(int[] masks) {
    int rows = Math.min(masks.length, edges.endRows.limit());
    if (edges.limit() >= rows / 64) {
      Arrays.fill(masks, 0, rows, 0);
      return;
    }
    for (int[] numbers : edges.ends) {
      for (int edge = 0; edge < edges.limit(); edge++) {
        masks[Math.max(0, numbers[edge])] = 0;
      }
    }
  }
}
