package dev.gatun.internal.schedule.edge;

import java.util.Arrays;

/** The groups laid end to end, which gives each edge its position, and cut into batches. */
public final class Groups {
  /** The number of groups whose edges may run at the same time. */
  public static final int LIMIT = 128;

  /** The group after those, whose edges may share ends and run one by one. */
  public static final int SERIAL = LIMIT;

  /** The most edges of a batch. They and their ends fit in the first cache. */
  static final int BATCH = 256;

  /** For each edge of {@link EdgeList}, its position. What does not run is at {@link #size()}. */
  int[] positions = {};

  /** For each position, its edge. */
  int[] edgeAt = {};

  /** For each end and position, the end's number in {@link EdgeList#endRows}. */
  final int[][] ends;

  private final EdgeList edges;
  private final Colouring colouring;
  private final int[] starts = new int[SERIAL + 2];
  private final int[] firstBatches = new int[SERIAL + 2];
  private int[] batchStarts = {0};

  Groups(EdgeList edges, EdgeShape shape) {
    this.edges = edges;
    this.colouring = new Colouring(edges, shape);
    this.ends = new int[shape.endCount()][0];
  }

  /** Returns the number of edges that run. */
  public int size() {
    return starts[SERIAL + 1];
  }

  /** Returns the number of edges in a group. */
  public int size(int group) {
    return starts[group + 1] - starts[group];
  }

  /** Returns the number of edges before the serial group. */
  public int grouped() {
    return starts[SERIAL];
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

  /** Returns a batch's first position. It ends where the next batch starts. */
  int start(int batch) {
    return batchStarts[batch];
  }

  /** Groups the edges anew, each group in the order of rows. {@link #place} must follow. */
  void build() {
    int room = edges.ends[0].length + 1;
    if (positions.length < room) {
      Arrays.setAll(ends, _ -> new int[room]);
      edgeAt = new int[room];
      positions = new int[room];
    }
    colouring.colour(positions);
    for (int group = 0; group <= SERIAL; group++) {
      starts[group + 1] = starts[group] + colouring.sizes[group];
    }
    int most = size() / BATCH + SERIAL + 2;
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
    batchStarts[batch] = size();
  }

  /**
   * Orders each group by where its ends are, unless it is nearly in that order. If it returns true,
   * {@link #place} must follow.
   */
  boolean sort() {
    boolean shuffled = colouring.isShuffled();
    if (shuffled) {
      colouring.rankByEnd(positions, edgeAt);
    }
    return shuffled;
  }

  /**
   * Turns the ranks of a range of edges into positions. Several threads may do so at once.
   *
   * @param gathered whether only the serial group will need {@link #edgeAt}
   */
  void place(int from, int to, boolean gathered) {
    int[] places = positions;
    for (int edge = from; edge < to; edge++) {
      int group = colouring.groupOf(edge);
      int position = starts[group] + (group == Colouring.NONE ? 0 : places[edge]);
      places[edge] = position;
      if (!gathered || group == SERIAL) {
        edgeAt[position] = edge;
      }
    }
    for (int end = 0; end < ends.length; end++) {
      int[] byEdge = edges.ends[end];
      int[] byPosition = ends[end];
      for (int edge = from; edge < to; edge++) {
        byPosition[places[edge]] = byEdge[edge];
      }
    }
  }
}
