package dev.gatun.internal.schedule.edge;

import dev.gatun.internal.schedule.edge.EdgeShape.Role;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Colours edges greedily: in the order of rows, each joins the first group in which nothing
 * conflicts with it. The groups are then laid end to end, which gives each edge its position, and
 * are cut into batches.
 */
public final class Groups {
  /** The number of groups whose edges may run at the same time. */
  public static final int LIMIT = 128;

  /** The group after those, whose edges may share ends and run one by one. */
  public static final int SERIAL = LIMIT;

  /** The most edges of a batch. They and their ends fit in the first cache. */
  static final int BATCH = 256;

  private static final int SKIPPED = SERIAL + 1;

  /** For each position, the edge's own row and those of its ends, as in {@link EdgeList}. */
  int[] own = {};

  final int[][] ends;

  private final EdgeList edges;
  private final int[] writers;
  private final int[] readers;
  private final int[] starts = new int[SKIPPED + 2];
  private final int[] firstBatches = new int[SKIPPED + 1];
  private final int[] next = new int[SKIPPED + 1];
  private byte[] groups = {};
  private int[] batchStarts = {0};

  /** For each row, a bit for each of 32 groups that writes it or reads it. Zero between rounds. */
  private int[] written = {};

  private int[] read = {};

  Groups(EdgeList edges, EdgeShape shape) {
    this.edges = edges;
    this.ends = new int[shape.endCount()][0];
    this.writers = endsThat(Role.WRITES, shape);
    this.readers = endsThat(Role.READS, shape);
  }

  /** Returns the number of edges in a group. */
  public int size(int group) {
    return starts[group + 1] - starts[group];
  }

  /** Returns how many groups before the serial one have edges. They are the first ones. */
  public int count() {
    int count = 0;
    while (count < LIMIT && size(count) > 0) {
      count++;
    }
    return count;
  }

  /** Returns a group's first batch. It ends where the next group starts. */
  public int firstBatch(int group) {
    return firstBatches[group];
  }

  public int batchCount() {
    return firstBatches[SERIAL + 1];
  }

  /** Returns the number of edges that run. */
  public int positions() {
    return starts[SERIAL + 1];
  }

  /** Returns a batch's first position. It ends where the next batch starts. */
  int start(int batch) {
    return batchStarts[batch];
  }

  /** Groups the edges anew. Within a group they are in the order of their rows. */
  void build() {
    int count = edges.count();
    if (groups.length < count) {
      groups = new byte[edges.own.length];
      own = new int[groups.length];
      Arrays.setAll(ends, _ -> new int[groups.length]);
    }
    int rows = edges.endRows.limit();
    if (written.length < rows) {
      written = new int[rows + rows / 8];
      read = readers.length > 0 ? new int[written.length] : read;
    }
    Arrays.fill(groups, 0, count, (byte) 0);
    Arrays.fill(next, 0);
    for (int edge = 0; edges.skipped() > 0 && edge < count; edge++) {
      groups[edge] = (byte) (edges.isSkipped(edge) ? SKIPPED : 0);
    }
    next[0] = count - edges.skipped();
    for (int first = 0; first < LIMIT && next[first] > 0; first += Integer.SIZE) {
      next[first] = 0;
      if (writers.length == 2 && readers.length == 0) {
        colourPairs(first, edges.ends[writers[0]], edges.ends[writers[1]], count);
      } else {
        colour(first, count);
      }
      clearMasks(count, rows);
    }
    next[SKIPPED] = edges.skipped();
    for (int group = 0; group <= SKIPPED; group++) {
      starts[group + 1] = starts[group] + next[group];
    }
    deal(edges.own, own, count);
    for (int end = 0; end < ends.length; end++) {
      deal(edges.ends[end], ends[end], count);
    }
    cutBatches();
  }

  /**
   * Puts each group but the serial one in the order of one end's rows, so that a batch's ends lie
   * together. It takes time for each of those rows.
   */
  void sortByEnd() {
    int count = edges.count();
    int[] keys = edges.ends[writers.length > 0 ? writers[0] : 0];
    // The masks are free between builds, and so is the array that the order ends up in.
    int[] places = written;
    int rows = edges.endRows.limit();
    for (int edge = 0; edge < count; edge++) {
      if (groups[edge] >= 0) {
        places[keys[edge]]++;
      }
    }
    int total = 0;
    for (int row = 0; row < rows; row++) {
      int here = places[row];
      places[row] = total;
      total += here;
    }
    int[] byKey = ends[0];
    for (int edge = 0; edge < count; edge++) {
      if (groups[edge] >= 0) {
        byKey[places[keys[edge]]++] = edge;
      }
    }
    Arrays.fill(places, 0, rows, 0);
    System.arraycopy(starts, 0, next, 0, next.length);
    for (int i = 0; i < total; i++) {
      own[next[groups[byKey[i]]]++] = byKey[i];
    }
    for (int position = 0; position < total; position++) {
      int edge = own[position];
      own[position] = edges.own[edge];
      for (int end = 0; end < ends.length; end++) {
        ends[end][position] = edges.ends[end][edge];
      }
    }
  }

  private static int[] endsThat(Role role, EdgeShape shape) {
    return IntStream.range(0, shape.endCount()).filter(end -> shape.roles[end] == role).toArray();
  }

  /**
   * Tries the edges that wait in the group {@code first} on the 32 groups from there. Those that
   * fit in none then wait in the group after these.
   */
  private void colour(int first, int count) {
    for (int edge = 0; edge < count; edge++) {
      if (groups[edge] != first) {
        continue;
      }
      int group = SERIAL;
      if (!meetsItself(edge)) {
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
        group = first + Integer.numberOfTrailingZeros(bit);
      }
      groups[edge] = (byte) group;
      next[group]++;
    }
  }

  /** Does what {@link #colour} does, for the usual edge that writes two ends. */
  private void colourPairs(int first, int[] as, int[] bs, int count) {
    int[] masks = written;
    byte[] colours = groups;
    int[] sizes = next;
    for (int edge = 0; edge < count; edge++) {
      if (colours[edge] != first) {
        continue;
      }
      int a = as[edge];
      int b = bs[edge];
      int group = SERIAL;
      if (a != b) {
        int ofA = masks[a];
        int ofB = masks[b];
        int bit = Integer.lowestOneBit(~(ofA | ofB));
        masks[a] = ofA | bit;
        masks[b] = ofB | bit;
        group = first + Integer.numberOfTrailingZeros(bit);
      }
      colours[edge] = (byte) group;
      sizes[group]++;
    }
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

  private void clearMasks(int count, int rows) {
    clear(written, writers, count, rows);
    clear(read, readers, count, rows);
  }

  private void clear(int[] masks, int[] users, int count, int rows) {
    if (users.length > 0 && count >= rows / 16) {
      Arrays.fill(masks, 0, rows, 0);
      return;
    }
    for (int end : users) {
      for (int edge = 0; edge < count; edge++) {
        masks[Math.max(0, edges.ends[end][edge])] = 0;
      }
    }
  }

  private void deal(int[] byEdge, int[] byPosition, int count) {
    int[] places = next;
    byte[] colours = groups;
    System.arraycopy(starts, 0, places, 0, places.length);
    for (int edge = 0; edge < count; edge++) {
      byPosition[places[colours[edge] & 0xFF]++] = byEdge[edge];
    }
  }

  private void cutBatches() {
    int most = positions() / BATCH + SERIAL + 2;
    if (batchStarts.length < most) {
      batchStarts = new int[most + most / 8];
    }
    int batch = 0;
    for (int group = 0; group <= SERIAL; group++) {
      for (int position = starts[group]; position < starts[group + 1]; position += BATCH) {
        batchStarts[batch++] = position;
      }
      firstBatches[group + 1] = batch;
    }
    batchStarts[batch] = positions();
  }
}
