package dev.gatun.internal.schedule.argument;

import static dev.gatun.internal.schedule.argument.SumReduction.PARTIALS;

import java.util.Arrays;

/**
 * What one thread adds to a sum in parts of chunks. The numbers wait here, because a partial sum
 * takes them in the order of rows, and another thread may still have earlier rows.
 *
 * <p>They lie in layers, each laid out as the partial sums are. A place that got no number holds
 * zero, which changes no sum.
 */
final class SumLog {
  private final int layer;
  private final int[] depths = new int[PARTIALS];
  private double[] numbers = {};
  private int used;

  /** For each part, in order: its chunk and first row, and where its layers end. */
  private long[] places = new long[8];

  private int[] ends = new int[8];
  private int parts;
  private int replayed;

  SumLog(int fields) {
    layer = fields * PARTIALS;
  }

  double[] numbers() {
    return numbers;
  }

  /** Returns a free place in {@link #numbers} for the next number of a partial sum. */
  int reserve(int partial) {
    int start = startOf(parts) + layer * depths[partial]++;
    if (start == used) {
      used += layer;
      if (numbers.length < used) {
        numbers = Arrays.copyOf(numbers, 2 * used);
      }
    }
    return start + partial;
  }

  void endPart(int chunk, int firstRow) {
    if (parts == ends.length) {
      places = Arrays.copyOf(places, 2 * parts);
      ends = Arrays.copyOf(ends, 2 * parts);
    }
    places[parts] = (long) chunk << Integer.SIZE | firstRow;
    ends[parts++] = used;
    Arrays.fill(depths, 0);
  }

  /** Returns a number that orders the next part among those of all logs, or the largest one. */
  long nextPlace() {
    return replayed < parts ? places[replayed] : Long.MAX_VALUE;
  }

  /** Returns the chunk of the next part, or a number that is no chunk's. */
  int nextChunk() {
    return (int) (nextPlace() >>> Integer.SIZE);
  }

  /** Adds the next part to partial sums. */
  void replay(double[] partials, int first) {
    for (int start = startOf(replayed); start < ends[replayed]; start += layer) {
      for (int i = 0; i < layer; i++) {
        partials[first + i] += numbers[start + i];
      }
    }
    replayed++;
  }

  void clear() {
    Arrays.fill(numbers, 0, Math.min(used, numbers.length), 0);
    Arrays.fill(depths, 0);
    used = 0;
    parts = 0;
    replayed = 0;
  }

  private int startOf(int part) {
    return part == 0 ? 0 : ends[part - 1];
  }
}
